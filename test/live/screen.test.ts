import { decode } from "fast-png";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser, openPage } from "./browser.fixture.ts";
import { eventually, serve } from "./product.fixture.ts";

let server;
let browser;
beforeAll(async () => {
  [server, browser] = await Promise.all([serve(), launchBrowser()]);
});
afterAll(() => Promise.all([browser.close(), server.stop()]));

/** Whether the top left corner of the page has the variety of a picture, and is not one flat colour. */
async function showsPicture(page) {
  const { data } = decode(await page.screenshot({ clip: { x: 0, y: 0, width: 60, height: 200 } }));
  return new Set(data).size > 40;
}

test.each([
  ["basic", []],
  ["full", ["finish", "occlusion"]],
])(
  "%s quality downloads only its own effects, and draws again after losing WebGL",
  async (quality, chunks) => {
    const fetched = [];
    const page = await openPage(
      browser,
      `${server.url}/play/brawl?room=${quality}&name=Ana&quality=${quality}`,
      (page) =>
        page.on("request", (request) =>
          fetched.push(...(/\/(finish|occlusion)-/.exec(request.url())?.slice(1) ?? [])),
        ),
    );
    await page.waitForFunction(() => document.querySelector(".brawl-hud"));
    await page.evaluate(() => {
      const canvas = document.querySelector(".brawl-canvas");
      globalThis.loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    });
    await eventually(() => showsPicture(page)).toBe(true);
    await page.evaluate(() => loser.loseContext());
    await eventually(() => showsPicture(page)).toBe(false);
    await page.evaluate(() => loser.restoreContext());
    await eventually(() => showsPicture(page)).toBe(true);
    expect(fetched).toEqual(chunks);
  },
);

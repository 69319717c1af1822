import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser, openPage } from "./browser.fixture.ts";
import { measureDownload } from "./download.fixture.ts";
import { eventually, sharedServer, soakTest } from "./product.fixture.ts";

const server = sharedServer();
let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

/** Whether the canvas has the variety of a picture. It can be read only in the frame that drew it. */
function showsPicture(page) {
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const brush = new OffscreenCanvas(32, 18).getContext("2d");
    brush.drawImage(document.querySelector(".brawl-canvas"), 0, 0, 32, 18);
    return new Set(brush.getImageData(0, 0, 32, 18).data).size > 100;
  });
}

test.each([["basic", []], ...(process.env.SOAK ? [["full", ["finish", "occlusion"]]] : [])])(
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
      { draws: true },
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
    await eventually(() => fetched).toEqual(chunks);
  },
);

soakTest(
  "the dearest way into a first online match takes under 1.5 MB",
  async () => {
    const way = { from: "title", stage: "foundry", quality: "full" };
    const files = await measureDownload(browser, server.url, way);
    expect(files.map(({ path }) => path).join()).toMatch(/foundry\/model.*glb/);
    expect(files.reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThan(1_500_000);
  },
  120_000,
);

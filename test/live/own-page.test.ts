// A maker's own Vite page and renderer, on their own HTTP server and on another origin.
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser, openPage } from "./browser.fixture.ts";
import { eventually, program, serve, soakTest } from "./product.fixture.ts";

let [browser, own] = [];
beforeAll(async () => {
  const args = ["--import", "tsx", "examples/own-page/server.ts"];
  [browser, own] = await Promise.all([launchBrowser(), program(args, { PORT: 0 })]);
});
afterAll(() => Promise.all([browser?.close(), own?.stop()]));

const statusOn = (page) => page.getByRole("status").textContent();
const ownX = (page) =>
  page.evaluate(() => Number(document.querySelector("[stroke=black]")?.getAttribute("cx")));

async function playsOn(page) {
  await eventually(() => statusOn(page)).toBe("2 are playing, over WebRTC.");
  const from = await ownX(page);
  await page.keyboard.down("ArrowRight");
  await eventually(() => ownX(page)).toBeGreaterThan(from + 3);
  await page.keyboard.up("ArrowRight");
  return from;
}

test("it plays on the maker's own server, and keeps its seat through a reload", async () => {
  const page = await openPage(browser, own.url);
  const from = await playsOn(page);
  await page.reload();
  await eventually(() => ownX(page)).toBeGreaterThan(from + 2);
  expect(await statusOn(page)).toMatch(/^2 are playing/);
  expect(await page.evaluate(() => document.styleSheets.length)).toBe(0);
});

soakTest(
  "it plays on a server of another origin that allows it, and not for a page that is not allowed",
  async () => {
    const server = await serve(["--game", "examples/tag", "--allow-origin", own.url]);
    onTestFinished(() => server.stop());
    const stranger = own.url.replace("127.0.0.1", "localhost");
    const origins = [own.url, stranger, server.url];
    const open = (url) => openPage(browser, `${url}/?server=${server.url}`, undefined, { origins });
    await playsOn(await open(own.url));
    const refused = await open(stranger);
    await eventually(() => statusOn(refused)).toContain("--allow-origin");
  },
);

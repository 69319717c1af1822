import { join } from "node:path";
import { withContent } from "trifulca/testing";
import { build } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import brawl from "../../games/brawl/rules/index.ts";
import { folderAssets } from "../../src/server/folder-assets.ts";
import { TestWorld } from "../../src/testing/test-world.ts";
import { launchBrowser } from "./browser.fixture.ts";
import { ROOT } from "./product.fixture.ts";
import { mathHashes } from "./replay.fixture.ts";

let browser;
let page;
beforeAll(async () => {
  const [{ output }] = await build({
    configFile: false,
    logLevel: "silent",
    resolve: { alias: { trifulca: join(ROOT, "src/index.ts") } },
    build: {
      write: false,
      lib: { entry: join(ROOT, "test/live/replay.fixture.ts"), formats: ["iife"], name: "bundle" },
    },
  });
  browser = await launchBrowser();
  page = await browser.newPage();
  await page.addScriptTag({ content: output[0].code });
});
afterAll(() => browser.close());

test("a match recorded in Node has the same hash at every tick in Chromium", async () => {
  const folder = join(ROOT, "games/brawl/content");
  const match = new TestWorld(await withContent(brawl, folder), 11);
  for (const name of "abcdef") match.join(name, true);
  const [log, hashes] = [[], []];
  while (!match.result) {
    log.push(match.step());
    hashes.push(match.simulation.state.hash("all"));
  }
  const assets = await folderAssets(folder);
  const files = {};
  for (const path of assets.paths) files[path] = path.endsWith(".json") ? await assets.text(path) : "";

  expect(log.length).toBeGreaterThan(2000);
  expect(
    await page.evaluate(
      (text) => bundle.replay(JSON.parse(text)),
      JSON.stringify({ files, seed: [11, 0], log }),
    ),
  ).toEqual(hashes);
});

test("the engine's mathematics gives the same bits in Chromium", async () => {
  const sorted = (hashes) => Object.fromEntries(hashes);
  expect(sorted(await page.evaluate(() => bundle.mathHashes()))).toEqual(sorted(mathHashes()));
});

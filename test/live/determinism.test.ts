import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser } from "./browser.fixture.ts";
import { mathHashes } from "./replay.fixture.ts";
import { openRulesPage, recordMatch } from "./rules-page.fixture.ts";

let browser;
let page;
beforeAll(async () => {
  browser = await launchBrowser();
  page = await openRulesPage(browser);
});
afterAll(() => browser.close());

test.each(process.env.SOAK ? ["skyruin", "foundry", "harbour"] : ["harbour"])(
  "a match on %s recorded in Node has the same hash at every tick in Chromium",
  async (stage) => {
    const picks = ["ember", "basalt", "pip", "vela"].map((fighter) => ({ fighter, level: "hard" }));
    const { recording, hashes } = await recordMatch(11, { stage, lives: 1 }, picks);
    expect(hashes.length).toBeGreaterThan(1000);
    expect(await page.evaluate((text) => bundle.replay(text), recording)).toEqual(hashes);
  },
);

test("the engine's mathematics gives the same bits in Chromium", async () => {
  const sorted = (hashes) => Object.fromEntries(hashes);
  expect(sorted(await page.evaluate(() => bundle.mathHashes()))).toEqual(sorted(mathHashes()));
});

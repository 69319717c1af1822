import { afterAll, beforeAll, expect } from "vitest";
import { launchBrowser, openPage, reachTick } from "./browser.fixture.ts";
import { eventually, sharedServer, soakTest } from "./product.fixture.ts";
import { button, openHistory, region, watchReplay } from "./site.fixture.ts";

const server = sharedServer(["--game", "test/games/stroll"]);
let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const PHONE = { viewport: { width: 360, height: 700 } };
const timesOn = (page) => page.evaluate(() => globalThis.bestTimes("park"));

/** Resolves to the results' heading, and what they say of the player's best. */
async function stroll(page, query) {
  await page.goto(`${server.url}/play/stroll?${query}`);
  await reachTick(page, 5);
  await page.keyboard.down("KeyG");
  const best = page.locator(".tf-best:not(:empty)");
  await best.waitFor();
  await page.keyboard.up("KeyG");
  return [await page.getByRole("heading").textContent(), await best.textContent()];
}

soakTest(
  "a co-op time goes from the results to the view, the leaderboard, the player's page and the replay",
  async () => {
    const page = await openPage(browser, server.url, undefined, PHONE);
    expect(await stroll(page, "room=A&name=Ana&set.seconds=41")).toEqual([
      "Finished in 0:41.20",
      "Your best time alone!",
    ]);
    expect(await stroll(page, "room=B&set.seconds=50")).toEqual([
      "Finished in 0:50.20",
      "Your best alone is 0:41.20.",
    ]);
    expect((await stroll(page, "room=C&set.seconds=60&seats=2"))[1]).toBe("Your best time in a team!");
    expect((await stroll(page, "room=D&set.seconds=2&bots=1"))[1]).toMatch(/computer players sets no best/);
    expect((await stroll(page, "offline=1&set.seconds=30"))[1]).toBe("Your best time alone!");
    expect(await timesOn(page)).toEqual({
      alone: { top: [{ rank: 1, ticks: 2472, names: ["Ana"], players: 1 }], ownTicks: 1812 },
      team: { top: [{ rank: 1, ticks: 3612, names: ["Ana"], players: 2 }], ownTicks: 3612 },
    });

    await page.route("**/api/**", (route) => route.abort());
    expect((await timesOn(page)).alone).toEqual({ top: [], ownTicks: 1812 });
    await page.unrouteAll();
    await page.evaluate(() => localStorage.setItem("trifulca/times/stroll/alone/park", '"damaged"'));
    expect((await timesOn(page)).alone.ownTicks).toBe(2472);

    const rows = await openHistory(page, "Ana");
    expect(await rows.last().textContent()).toMatch(/^FinishedStrollRound the park in 0:41\.20/);
    await region(page, "Best times in Stroll").getByRole("link", { name: "Round the park" }).click();
    const alone = page.getByRole("table", { name: "Alone" }).locator("tbody tr");
    await eventually(() => alone.allTextContents()).toEqual([expect.stringMatching(/^1Ana You.*0:41\.20/)]);
    expect(await button(page, "Round the park").getAttribute("aria-pressed")).toBe("true");
    expect(await region(page, "Ranking").count()).toBe(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await watchReplay(alone);
    await page.getByRole("heading", { name: "Finished in 0:41.20" }).waitFor();
  },
);

import { afterAll, beforeAll, expect } from "vitest";
import { launchBrowser, openPage, reachTick } from "./browser.fixture.ts";
import { eventually, sharedServer, soakTest } from "./product.fixture.ts";

const server = sharedServer();
let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const FIGHT_TICK = 190;
const RULES = "quality=basic&set.stage=skyruin&set.lives=1&set.crates=false";
const play = (query, prepare?) => openPage(browser, `${server.url}/play/brawl?${RULES}&${query}`, prepare);
const heading = (page) => page.locator(".tf-panel h1").textContent({ timeout: 90_000 });

function damageOn(page, seat) {
  return page.evaluate((seat) => {
    const { world } = trifulca.guest.match;
    const Fighter = world.schema.components.find(({ name }) => name === "fighter");
    return world.get(world.player(seat).entity, Fighter).damage;
  }, seat);
}

/** Ember, in the first seat, throws fireballs until one hits the fighter whom she faces. */
async function burnSeatOne(page) {
  await eventually(() =>
    page.keyboard.press("KeyL", { delay: 40 }).then(() => damageOn(page, 1)),
  ).toBeGreaterThan(0);
}

async function hold(page, ...keys) {
  for (const key of keys) await page.keyboard.down(key);
}

soakTest("two pages with two players each fight to the end, and agree on it", async () => {
  const ana = await play("room=four&name=Ana&seats=2&pick.fighter=ember,basalt");
  await reachTick(ana, 1);
  const ben = await play("room=four&name=Ben&seats=2&pick.fighter=pip,vela");
  await Promise.all([reachTick(ana, FIGHT_TICK), reachTick(ben, FIGHT_TICK)]);
  await burnSeatOne(ana);
  await eventually(() => damageOn(ben, 1)).toBeGreaterThan(0);

  // All but Ben's second player run off the nearer edge.
  await Promise.all([hold(ana, "ArrowLeft", "KeyD"), hold(ben, "ArrowLeft")]);
  expect(await Promise.all([heading(ana), heading(ben)])).toEqual(["Ben (2) wins", "Ben (2) wins"]);
  const ending = (page) =>
    page.evaluate(() => [trifulca.guest.match.world.state.hash("shared"), trifulca.guest.counts.desyncs]);
  await eventually(async () => [await ending(ana), await ending(ben)]).toSatisfy(
    ([a, b]) => a[0] === b[0] && a[1] + b[1] === 0,
  );
});

soakTest("three on one page fight to the end offline, on a keyboard and a gamepad", async () => {
  const page = await play("offline=1&name=Cai&seats=3&pick.fighter=ember,pip,vela", (page) =>
    page.addInitScript(() => {
      globalThis.pad = { index: 0, id: "Acme", axes: [0, 0, 0, 0], buttons: [] };
      navigator.getGamepads = () => [pad];
    }),
  );
  await reachTick(page, FIGHT_TICK);
  await page.context().setOffline(true);
  await burnSeatOne(page);
  await hold(page, "KeyD");
  await page.evaluate(() => pad.axes.fill(-1, 0, 1));
  expect(await heading(page)).toBe("Cai wins");
});

soakTest("players whose keys are alike share a row of the key help", async () => {
  const page = await play("offline=1&name=Cai&seats=4", (page) =>
    page.addInitScript(() => {
      const pads = [0, 1, 2].map((index) => ({ index, id: "Acme", axes: [0, 0, 0, 0], buttons: [] }));
      navigator.getGamepads = () => pads;
    }),
  );
  await reachTick(page, 1);
  const headings = await page.locator(".tf-hint .tf-keys b").allTextContents();
  expect(headings.map((names) => names.split(", ").length).sort()).toEqual([1, 3]);
});

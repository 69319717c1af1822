import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser, openPage, reachTick } from "./browser.fixture.ts";
import { eventually, sharedServer, soakTest } from "./product.fixture.ts";

const server = sharedServer();
let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

async function gather(query, options?) {
  const url = `${server.url}/play/brawl?setup=1&quality=basic&link=ws&${query}`;
  const page = await openPage(browser, url, undefined, { viewport: { width: 800, height: 400 }, ...options });
  await page.getByText("Choose your fighter").waitFor({ timeout: 60_000 });
  return page;
}
const named = (page, name) => page.getByRole("button", { name, exact: true });

async function type(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("two pick on one keyboard, the mouse picks the rest, and the match is what they chose", async () => {
  const page = await gather("room=COUCH&name=Ana");
  await type(page, "KeyF");
  await page.getByRole("listitem").getByText("Keyboard, left").waitFor();
  await type(page, "ArrowRight", "ArrowRight", "KeyA");
  for (const name of [
    "Add a computer",
    "Fighter of Computer: Random",
    "Basalt",
    "Level of Computer: Normal",
  ]) {
    await named(page, name).click();
  }
  for (const name of ["Stage and rules", "Sky Ruin", "Timed"]) await named(page, name).click();
  await named(page, "More minutes").click();
  expect(await named(page, "More lives").count()).toBe(0);
  await type(page, "Escape", "KeyF", "Enter");

  await reachTick(page, 1);
  const match = await page.evaluate(() => {
    const { world } = trifulca.guest.match;
    const read = (entity, name) =>
      world.get(
        entity,
        world.schema.components.find((each) => each.name === name),
      );
    const { mode, minutes } = read(world.root, "rules");
    return {
      rules: [read(world.root, "match").stage, mode, minutes],
      fighters: world.players.map(({ entity }) => read(entity, "fighter").kind),
      level: read(world.player(2).entity, "picks").level,
    };
  });
  expect(match).toEqual({
    rules: ["skyruin", "timed", 3],
    fighters: ["ember", "vela", "basalt"],
    level: "hard",
  });
}, 120_000);

soakTest(
  "a guest picks by touch and only reads the rules, and the leader plays by gamepad",
  async () => {
    const leader = await gather("room=AFAR&name=<b>Ana</b>");
    const guest = await gather("room=AFAR&name=Ben", {
      viewport: { width: 360, height: 700 },
      hasTouch: true,
    });
    await named(guest, "Pip").tap();
    await named(leader, "Fighter of Ben: Pip").waitFor();
    expect(await named(leader, "Fighter of Ben: Pip").isDisabled()).toBe(true);
    expect(await named(guest, "Add a computer").count()).toBe(0);
    await named(guest, "Stage and rules").tap();
    await guest.getByText("<b>Ana</b> chooses the stage").waitFor();
    expect(await named(guest, "Timed").isDisabled()).toBe(true);

    const [SOUTH, RIGHT] = [0, 15];
    await leader.evaluate(
      async (presses) => {
        const pad = { index: 0, id: "Acme", axes: [0, 0, 0, 0], buttons: [] };
        const states = presses.flatMap((button) => [Object.assign([], { [button]: { pressed: true } }), []]);
        await new Promise((resolve) => {
          navigator.getGamepads = () => {
            if (states.length === 0) resolve(undefined);
            return [{ ...pad, buttons: states.shift() ?? [] }];
          };
        });
      },
      [RIGHT, SOUTH],
    );
    const seats = () =>
      guest.evaluate(() => trifulca.guest.room.seats.map(({ picks, ready }) => [picks.fighter, ready]));
    await eventually(seats).toEqual([
      ["basalt", true],
      ["pip", false],
    ]);
  },
  120_000,
);

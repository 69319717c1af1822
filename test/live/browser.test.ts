import { afterAll, beforeAll, expect, test } from "vitest";
import { bodyOn, launchBrowser, openPage, reachTick } from "./browser.fixture.ts";
import { eventually, requestSeats, serve, sharedServer, soakTest } from "./product.fixture.ts";

const server = sharedServer();
let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const play = (query, prepare) =>
  openPage(browser, `${server.url}/play/brawl?quality=basic&${query}`, prepare);
const heading = (page) => page.locator(".tf-panel h1").textContent({ timeout: 90_000 });
const FIGHT_TICK = 180;

test("two pages at 150 ms answer a press at once, finish a match, agree on the winner, and play again", async () => {
  const ana = await play("room=duel&name=Ana&rtt=150");
  await ana.getByText("Waiting for a player").waitFor();
  const ben = await play(`room=duel&name=${encodeURIComponent("<b>Ben</b>")}&rtt=150`);
  await Promise.all([reachTick(ana, FIGHT_TICK), reachTick(ben, FIGHT_TICK)]);

  // The world is read after each of the page's own updates, and its history names the tick that first moved.
  await ana.evaluate(() => {
    const { guest } = trifulca;
    const { world, prediction, receiver } = guest.match;
    const body = world.schema.components.findIndex(({ name }) => name === "body");
    const xOf = (state) => state.table(body).words[state.table(body).stride];
    const update = guest.update.bind(guest);
    const restingX = xOf(world.state);
    let [pressed, sampledAt] = [false, undefined];
    addEventListener("keydown", () => {
      pressed = true;
    });
    guest.update = (nowMs) => {
      const before = world.tick;
      // On a busy machine the page stalls. The press waits for fresh snapshots, and nothing comes between it and its ticks.
      const isFirst = pressed && sampledAt === undefined;
      if (isFirst && guest.match.clock.heardTick(nowMs) - receiver.newest.tick > 6) return;
      update(nowMs);
      if (isFirst && world.tick > before) {
        sampledAt = world.tick;
        while (world.tick < sampledAt + 2 && !guest.match.waiting) update(performance.now());
      }
      if (globalThis.measured || xOf(world.state) === restingX) return;
      let movedAt = world.tick;
      while (xOf(prediction.history.at(movedAt - 1)) !== restingX) movedAt--;
      const { rttMs } = guest.session.active.flight.quality;
      globalThis.measured = {
        ticks: movedAt - sampledAt + 1,
        confirmed: xOf(receiver.newest) !== restingX,
        rttMs,
      };
    };
  });
  await ana.keyboard.down("ArrowLeft");
  const measured = await (await ana.waitForFunction(() => globalThis.measured)).jsonValue();
  const inputDelayTicks = 1;
  expect(measured.rttMs).toBeGreaterThan(140);
  expect(measured.ticks).toBeLessThanOrEqual(inputDelayTicks + 1);
  expect(measured.confirmed).toBe(false);

  // Ana keeps running off the edge.
  expect(await Promise.all([heading(ana), heading(ben)])).toEqual(["<b>Ben</b> wins", "<b>Ben</b> wins"]);
  await ana.keyboard.up("ArrowLeft");
  const ending = (page) =>
    page.evaluate(() => [trifulca.guest.match.world.state.hash("shared"), trifulca.guest.counts.desyncs]);
  await eventually(async () => [await ending(ana), await ending(ben)]).toSatisfy(
    ([a, b]) => a[0] === b[0] && a[1] + b[1] === 0,
  );

  await ana.keyboard.press("Enter");
  await ben.getByText("Ana wants a rematch.").waitFor();
  await ben.getByRole("button", { name: "Rematch" }).click();
  for (const page of [ana, ben])
    await page.waitForFunction(() => trifulca.guest.match.number === 2 && trifulca.guest.match.started);
});

test("a waiting room leads to a computer opponent, and a fighter that a gamepad moves", async () => {
  const page = await play("room=alone&name=Cai", (page) =>
    page.addInitScript(() => {
      globalThis.pad = { index: 1, id: "Acme", axes: [0, 0, 0, 0], buttons: [] };
      navigator.getGamepads = () => [null, pad];
    }),
  );
  await page.getByRole("button", { name: "Play the computer" }).click();
  await reachTick(page, 1);
  expect(await page.evaluate(() => trifulca.guest.room.seats.map(({ name }) => name))).toEqual([
    "Cai",
    "Computer",
  ]);
  const { x } = await bodyOn(page, 0);
  await page.evaluate(() => pad.axes.fill(1, 0, 1));
  await eventually(async () => (await bodyOn(page, 0)).x).toBeGreaterThan(x + 1);
});

const alertOn = (page) => page.getByRole("alert").textContent();

test("a full room gets a plain message", async () => {
  await requestSeats(server.url, { room: "packed", names: [..."abcdefgh"] });
  expect(await alertOn(await play("room=packed"))).toBe("Room PACKED is full: it has 8 seats.");
});

test("a page from another version gets a plain message", async () => {
  const newerServer = (page) =>
    page.route("**/api/games/brawl", async (route) => {
      await route.fulfill({ json: { ...(await (await route.fetch()).json()), version: "newer" } });
    });
  expect(await alertOn(await play("room=old", newerServer))).toBe(
    "This page is from another version of the game. Reload it to play.",
  );
});

test("a server out of reach gets a plain message", async () => {
  const page = await play("room=far", (page) =>
    page.route("**/api/**", (route) => route.abort("connectionrefused")),
  );
  expect(await alertOn(page)).toMatch(/^The server at localhost:\d+ is out of reach\./);
});

soakTest("a server that dies mid-match gets a notice", async () => {
  const own = await serve();
  const page = await openPage(browser, `${own.url}/play/brawl?quality=basic&room=doomed&bots=1`);
  await reachTick(page, 10).finally(() => own.stop("SIGKILL"));
  await eventually(() => page.locator(".tf-toast").textContent()).toContain("Reconnecting");
});

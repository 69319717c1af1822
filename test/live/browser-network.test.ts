import { afterAll, beforeAll, expect } from "vitest";
import brawl from "../../games/brawl/rules/index.ts";
import { bodyOn, launchBrowser, linkOn, openPage, reachTick } from "./browser.fixture.ts";
import { nodeClient } from "./node-client.fixture.ts";
import { eventually, serve, sharedServer, soakTest } from "./product.fixture.ts";

const server = sharedServer();
let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const play = (query, prepare) =>
  openPage(browser, `${server.url}/play/brawl?quality=basic&${query}`, prepare);
const tickOn = (page) => page.evaluate(() => trifulca.guest.match.world.tick);

soakTest(
  "a match moves to WebRTC, a reload keeps the seat, and the overlay shows and worsens the link",
  async () => {
    const page = await play("room=again&name=Dee&bots=1&set.mode=timed");
    await eventually(() => linkOn(page)).toBe("rtc");
    await page.reload();
    await reachTick(page, 60);
    const room = await page.evaluate(() => trifulca.guest.room);
    expect([room.match, room.yours, room.seats.map(({ name }) => name)]).toEqual([
      1,
      [0],
      ["Dee", "Computer"],
    ]);

    await page.getByRole("button", { name: /^WebRTC · \d+ ms$/ }).waitFor();
    await page.keyboard.press("F2");
    await page.getByLabel("Add delay").fill("400");
    await page.getByLabel("Add loss").fill("30");
    const shown = async (label) =>
      Number.parseInt(await page.getByLabel(label, { exact: true }).textContent(), 10);
    await eventually(() => shown("Round trip")).toBeGreaterThan(350);
    await eventually(() => shown("Loss")).toBeGreaterThan(15);
    await eventually(() => shown("Rollback depth")).toBeGreaterThan(5);
  },
);

soakTest(
  "a hidden tab stays in the match, and a frozen one catches up without having stalled anyone",
  async () => {
    const other = await nodeClient(server.url, brawl, { room: "hidden" });
    // A hidden tab gets no animation frames, and its own timers all but stop.
    const page = await play("room=hidden&name=Eli", (page) =>
      page.addInitScript(() => {
        const frame = requestAnimationFrame;
        globalThis.requestAnimationFrame = (draw) => (globalThis.hidden ? 0 : frame(draw));
        globalThis.setInterval = () => 0;
      }),
    );
    await reachTick(page, 60);
    await page.evaluate(() => Object.assign(globalThis, { hidden: true }) && undefined);
    const hiddenAt = await tickOn(page);
    await eventually(() => tickOn(page)).toBeGreaterThan(hiddenAt + 240);
    expect(other.guest.room.seats[1].connected).toBe(true);

    const debug = await page.context().newCDPSession(page);
    await debug.send("Debugger.enable");
    await debug.send("Debugger.pause");
    const frozenAt = other.guest.match.world.tick;
    await eventually(() => other.guest.match.world.tick).toBeGreaterThan(frozenAt + 12 * 60);
    expect(other.guest.room.seats[1].connected).toBe(false);
    await debug.send("Debugger.resume");
    await eventually(() => tickOn(page)).toBeGreaterThan(frozenAt + 12 * 60);
    await eventually(() => other.guest.room.seats[1]).toMatchObject({ name: "Eli", connected: true });
  },
);

soakTest("a spectator sees a match under way, and takes no seat", async () => {
  const player = await nodeClient(server.url, brawl, { room: "show", bots: 2 });
  await eventually(() => player.guest.match?.world.tick).toBeGreaterThan(60);
  const page = await play("room=show&watch=1");
  await reachTick(page, 60);
  await page.getByText("You are watching").waitFor({ state: "attached" });
  await eventually(() => [player.guest.room.seats.length, player.guest.room.spectators]).toEqual([3, 1]);
});

soakTest("an offline match runs in a worker, and goes on with the server gone", async () => {
  const own = await serve();
  const page = await openPage(browser, `${own.url}/play/brawl?quality=basic&offline=1`);
  await reachTick(page, 1).finally(() => own.stop("SIGKILL"));
  await reachTick(page, 150);
  expect(await linkOn(page)).toBe("memory");
  const { x } = await bodyOn(page, 0);
  await page.keyboard.down("ArrowRight");
  await eventually(async () => (await bodyOn(page, 0)).x).toBeGreaterThan(x + 1);
});

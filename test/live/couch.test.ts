import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser, openPage, reachTick } from "./browser.fixture.ts";
import { eventually, requestSeats, serve, soakTest } from "./product.fixture.ts";
import { createRoom, enterAsGuest } from "./site.fixture.ts";

let server;
let browser;
beforeAll(async () => {
  [server, browser] = await Promise.all([
    serve(["--game", "examples/tag", "--game", "test/games/hats"]),
    launchBrowser(),
  ]);
});
afterAll(() => Promise.all([browser.close(), server.stop()]));

const play = (query, prepare?, options?) =>
  openPage(browser, `${server.url}/play/tag?${query}`, prepare, options);
const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
const seats = (page, read) =>
  page.evaluate(() => globalThis.trifulca?.guest.room?.seats ?? []).then((all) => all.map(read));
const held = (page) =>
  page.evaluate(() =>
    trifulca.guest.match.world.players
      .filter(({ bot }) => !bot)
      .map(({ input }) => [input.move.x, input.dash]),
  );
const focused = (page) =>
  page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
const tickOn = (page) => page.evaluate(() => trifulca.guest.match.world.tick);

async function type(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

const withPads = (page) =>
  page.addInitScript(() => {
    globalThis.pads = [];
    globalThis.polls = 0;
    navigator.getGamepads = () => {
      polls++;
      return pads;
    };
    globalThis.plug = (index) => {
      pads[index] = { index, id: "Acme", axes: [0, 0, 0, 0], buttons: [] };
    };
  });
const [SOUTH, EAST, START, DOWN] = [0, 1, 9, 13];

async function tap(page, index, button) {
  for (const pressed of [true, false]) {
    const before = await page.evaluate(
      ([index, button, pressed]) => {
        pads[index].buttons[button] = { pressed };
        return polls;
      },
      [index, button, pressed],
    );
    await page.waitForFunction((before) => polls > before + 6, before);
  }
}

test("two share a keyboard from the title on, pick for themselves, and keep their seats over a reload", async () => {
  const page = await play("name=Ana");
  await eventually(() => focused(page)).toBe("Play online");
  await type(page, "Enter");
  await page.getByText("To join, press F").waitFor();
  await type(page, "KeyF");
  await page.getByText("Keyboard, left").waitFor();
  await type(page, "KeyD", "KeyD", "KeyF", "Enter");
  await reachTick(page, 1);
  expect(await seats(page, ({ name, picks }) => [name, picks.shape])).toEqual([
    ["Ana", "circle"],
    ["Ana (2)", "triangle"],
  ]);

  await page.reload();
  await reachTick(page, 1);
  for (const key of ["ArrowLeft", "KeyD", "KeyF"]) await page.keyboard.down(key);
  await eventually(() => held(page)).toEqual([
    [-1, false],
    [1, true],
  ]);
});

test("a friend follows the invitation, sees what the leader sets, and takes the room back to set-up", async () => {
  const ida = await enterAsGuest(browser, server.url, "Ida");
  await createRoom(ida, "Tag");
  const ben = await openPage(
    browser,
    `${await ida.getByLabel("Link to this room").inputValue()}&name=Ben&pick.shape=square`,
  );
  await ida.getByLabel("Seconds").selectOption("10");
  await eventually(() => ben.getByLabel("Seconds").inputValue()).toBe("10");
  expect([
    await ben.getByLabel("Seconds").isDisabled(),
    await ida.getByLabel("Shape, Ben").inputValue(),
  ]).toEqual([true, "Square"]);
  await click(ben, "Ready");
  await ida.getByText("Waiting for Ida.").waitFor();
  await click(ida, "Ready");
  await click(ben, "Set-up");
  await click(ida, "Leave");
  await ida.getByRole("button", { name: "Play offline" }).waitFor();
  await eventually(() => ben.getByLabel("Seconds").isDisabled()).toBe(false);
});

soakTest("an offline game that loads for longer than a connection waits still starts", async () => {
  const page = await play("offline=1&bots=1", (page) =>
    page.context().route("**/offline-*.js", async (route) => {
      await new Promise((resolve) => setTimeout(resolve, 10_500));
      await route.continue();
    }),
  );
  await reachTick(page, 1);
  expect(await seats(page, ({ bot }) => bot)).toEqual([false, true]);
});

test("a gamepad joins, plays, works the menu, and has its seat again after being unplugged", async () => {
  const page = await play("offline=1&setup=1", withPads);
  await click(page, "Ready").then(() => reachTick(page, 1));
  await type(page, "Escape");
  await click(page, "Back to set-up");
  await page.getByText("To join, press").waitFor();
  await page.evaluate(() => plug(0));
  await tap(page, 0, SOUTH);
  await page.getByText("Gamepad 1").waitFor();
  await tap(page, 0, SOUTH);
  await click(page, "Ready");
  await reachTick(page, 1);
  expect(await seats(page, ({ bot }) => bot)).toEqual([false, false]);
  await page.evaluate(() => pads[0].axes.fill(1, 0, 1));
  await eventually(() => held(page)).toEqual([
    [0, false],
    [1, false],
  ]);
  await page.evaluate(() => pads.fill(null));
  await eventually(() => held(page)).toEqual([
    [0, false],
    [0, false],
  ]);
  await page.evaluate(() => plug(2));
  for (const button of [START, DOWN, SOUTH]) await tap(page, 2, button);
  await page.getByRole("dialog", { name: "Settings" }).waitFor();
  for (const button of [EAST, EAST]) await tap(page, 2, button);
  await page.evaluate(() => pads[2].axes.fill(-1, 0, 1));
  await eventually(() => held(page)).toEqual([
    [0, false],
    [-1, false],
  ]);
});

test("two fingers work the stick and a button at once, and only a touch screen shows them", async () => {
  const desktop = await play("offline=1");
  await reachTick(desktop, 1);
  expect(await desktop.locator(".tf-touch").isVisible()).toBe(false);

  const page = await play("offline=1", undefined, { hasTouch: true, isMobile: true });
  await reachTick(page, 1);
  const { x, y } = await page.locator(".tf-touch-button").boundingBox();
  const device = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => device.send("Input.dispatchTouchEvent", { type, touchPoints });
  const finger = { id: 1, x: x + 30, y: y + 30 };
  await touch("touchStart", { id: 0, x: 150, y: 150 }, finger);
  await touch("touchMove", { id: 0, x: 40, y: 150 }, finger);
  await eventually(() => held(page)).toEqual([[-1, true]]);
  await touch("touchEnd");
  await eventually(() => held(page)).toEqual([[0, false]]);
  expect(await page.evaluate(() => [visualViewport.scale, scrollX, scrollY])).toEqual([1, 0, 0]);
});

test("a rebound key and a setting are remembered over a reload", async () => {
  const page = await play("offline=1");
  await reachTick(page, 1);
  await type(page, "Escape", "ArrowDown", "Enter", "ArrowRight", "Escape", "ArrowDown", "Enter");
  await page.getByRole("button", { name: /^Dash/ }).click();
  await type(page, "KeyM");
  await page.reload();
  await reachTick(page, 1);
  await page.keyboard.down("KeyM");
  await eventually(() => held(page)).toEqual([[0, true]]);
  await click(page, "Menu");
  await click(page, "Settings");
  expect(await page.getByLabel("Quality").inputValue()).toBe("Basic");
});

test("the menu stops an offline match, and only lets go of the keys in an online one", async () => {
  const [offline, online] = [await play("offline=1"), await play("room=menu&bots=1")];
  for (const page of [offline, online]) {
    await reachTick(page, 1);
    await page.keyboard.down("ArrowLeft");
    await eventually(() => held(page)).toEqual([[-1, false]]);
    await type(page, "Escape");
  }
  await offline.waitForFunction(() => trifulca.paused);
  const stoppedAt = await tickOn(offline);
  // Longer than a client may be silent before it counts as away.
  await reachTick(online, (await tickOn(online)) + 240);
  expect([await tickOn(offline), await held(online)]).toEqual([stoppedAt, [[0, false]]]);
  const resumedAt = offline.waitForFunction(
    (tick) => trifulca.guest.match.receiver.newest.tick > tick && trifulca.guest.match.receiver.newest.tick,
    stoppedAt + 10,
  );
  await type(offline, "Escape");
  expect(await (await resumedAt).jsonValue()).toBeLessThan(stoppedAt + 200);
});

test("a view draws its own logo and set-up, where each player has their own presses", async () => {
  const page = await openPage(browser, `${server.url}/play/hats`);
  const [view, list] = [page.locator(".tf-view"), page.locator("output").filter({ hasText: "red" })];
  await page.getByText("Mad hats").waitFor();
  await eventually(() => view.getAttribute("title")).toBe("title");
  await type(page, "ArrowDown", "ArrowDown", "Enter");
  await eventually(() => list.textContent()).toBe("red cap, red fez");
  await type(page, "KeyF");
  await eventually(() => list.textContent()).toBe("red cap, red fez, red cap");
  await type(page, "KeyD", "ArrowDown", "Enter");
  await eventually(() => list.textContent()).toBe("red cap, blue fez, blue fez");
  await type(page, "ArrowDown", "Enter");
  await eventually(() => view.getAttribute("title")).toBe("playing");
  expect(await view.textContent()).toBe("move move confirm join move confirm move confirm ");
});

test("a bad choice is refused with a suggestion, by the page and by the server", async () => {
  const page = await play("room=bad&pick.shape=sqare");
  expect(await page.getByRole("alert").textContent()).toContain('did you mean "square"?');
  expect(await requestSeats(server.url, { game: "tag", room: "bad", options: { second: 10 } })).toEqual({
    status: 400,
    error: 'There is no option "second"; did you mean "seconds"?',
  });
});

import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser, openPage, reachTick } from "./browser.fixture.ts";
import { eventually, serve, soakTest } from "./product.fixture.ts";
import {
  accept,
  arriveInRoom,
  button,
  chatOn,
  createRoom,
  enterAsGuest,
  gameCard,
  invite,
  openHistory,
  region,
  say,
  tickets,
  watch,
} from "./site.fixture.ts";

let server;
let browser;
beforeAll(async () => {
  [server, browser] = await Promise.all([
    serve(["--game", "examples/tag"]),
    launchBrowser({ ignoreDefaultArgs: ["--disable-back-forward-cache"] }),
  ]);
});
afterAll(() => Promise.all([browser.close(), server.stop()]));

const PHONE = { viewport: { width: 360, height: 700 }, reducedMotion: "reduce" };
const guest = (name, prepare?) => enterAsGuest(browser, server.url, name, prepare, PHONE);
const visitor = (path = "/") => openPage(browser, server.url + path, undefined, PHONE);
const link = (within, name) => within.getByRole("link", { name, exact: true });
const focused = (page) =>
  page.evaluate(
    () =>
      document.activeElement.ariaLabel ??
      (document.activeElement.labels?.[0] ?? document.activeElement).textContent,
  );
const widthOf = (page) => page.evaluate(() => document.documentElement.scrollWidth);

async function tabTo(page, name) {
  for (let presses = 0; presses < 80 && (await focused(page)) !== name; presses++)
    await page.keyboard.press("Tab");
  expect(await focused(page)).toBe(name);
}

async function submit(form, fields, label) {
  for (const [name, value] of Object.entries(fields))
    await form.getByLabel(name, { exact: true }).fill(value);
  await button(form, label).click();
}

test("two guests meet, chat, invite and play while a third watches, and find the result in their history", async () => {
  const [ANA, LAYLA] = [`<b>A/na</b> "50%?" 🎲`, "ليلى & 'co'"];
  const ana = await guest(ANA);
  const layla = await guest(LAYLA);
  await ana.getByText(`${LAYLA} came in`).waitFor();

  await layla.getByRole("textbox", { name: "Message" }).fill("…");
  await ana.getByText(`${LAYLA} is typing`).waitFor();
  const lines = [
    [LAYLA, "مرحبا! \u202e(1) 👩‍👩‍👧"],
    [ANA, `<img src=x onerror="alert('hi')"> &amp;  ${"w".repeat(200)}`],
  ];
  await say(layla, lines[0][1]);
  await eventually(() => chatOn(ana)).toEqual(lines.slice(0, 1));
  await say(ana, lines[1][1]);
  await eventually(() => chatOn(layla)).toEqual(lines);
  expect(await widthOf(layla)).toBe(360);

  await invite(ana, LAYLA, "Tag", { options: { Seconds: 10 } });
  await tickets(layla).getByText("Seconds: 10").waitFor();
  expect(await accept(layla, ANA)).toBe(await arriveInRoom(ana));
  for (const page of [ana, layla]) await button(page, "Ready").click();
  const third = await visitor();
  await watch(third, LAYLA);
  await reachTick(third, 1);
  await button(ana, "Rematch").waitFor();

  const rows = [await openHistory(ana, ANA), await openHistory(layla, LAYLA)];
  const stories = await Promise.all(rows.map((row) => row.textContent()));
  expect(stories.map((story) => /^(Won|Lost)/.exec(story)?.[0]).sort()).toEqual(["Lost", "Won"]);
  expect(stories).toEqual([
    expect.stringContaining(`Tag with ${LAYLA}`),
    expect.stringContaining(`Tag with ${ANA}`),
  ]);
  expect(await link(rows[0], "Watch the replay").getAttribute("href")).toMatch(/^\/play\/tag\?replay=./);
  const [download] = await Promise.all([
    ana.waitForEvent("download"),
    link(rows[0], "Download the replay").click(),
  ]);
  expect(await download.failure()).toBeNull();

  await link(ana, "Account").click();
  await submit(region(ana, "Keep your name"), { Password: "long enough" }, "Create account");
  await ana.getByText("Signed in as").waitFor();
  await link(ana, `${ANA}: your record`).click();
  await region(ana, "Tag").getByRole("link", { name: "Rank" }).click();
  const ranked = stories[0].startsWith("Won") ? [`${ANA}You`, LAYLA] : [LAYLA, `${ANA}You`];
  await eventually(() => ana.getByRole("rowheader").allTextContents()).toEqual(ranked);
  expect(await widthOf(ana)).toBe(360);
});

soakTest("an invitation is declined, cancelled, and says when its sender is busy or has left", async () => {
  const [cai, dee, eve] = [await guest("Cai"), await guest("Dee"), await guest("Eve")];
  await invite(cai, "Dee", "Tag");
  await button(dee, "Decline Cai's invitation").click();
  await cai.getByText(/Dee.* declined/).waitFor();
  await invite(cai, "Dee", "Tag");
  await eventually(() => dee.title()).toBe("(1) Trifulca");
  await button(cai, "Cancel the invitation to Dee").click();
  await tickets(dee).waitFor({ state: "detached" });

  await invite(cai, "Dee", "Tag");
  await invite(eve, "Dee", "Tag");
  await eve.close();
  await createRoom(cai, "Tag");
  await tickets(dee).getByText("Cai is busy").waitFor();
  await tickets(dee).getByText("Eve has left").waitFor();
  expect(await dee.getByRole("button", { name: "Accept" }).count()).toBe(0);
});

test("a visitor who asks for a quick match is asked for a name, may cancel, and is paired", async () => {
  const fay = await guest("Fay");
  const gus = await visitor();
  await button(gameCard(gus, "Tag"), "Quick match").click();
  await submit(gus.getByRole("dialog"), { "Your name": "FAY" }, "Continue");
  expect(await gus.getByRole("alert").textContent()).toMatch(/name/);
  await submit(gus.getByRole("dialog"), { "Your name": "Gus" }, "Continue");
  await gameCard(fay, "Tag").getByText("1 searching").waitFor();
  await button(gus, "Cancel the search").click();
  await gameCard(fay, "Tag").getByText("1 searching").waitFor({ state: "detached" });

  for (const page of [fay, gus]) await button(gameCard(page, "Tag"), "Quick match").click();
  expect(await arriveInRoom(fay)).toBe(await arriveInRoom(gus));
});

soakTest(
  "a private room is not listed but is joined by its code, and Back returns to a live lobby",
  async () => {
    const [hal, ivy] = [await guest("Hal"), await guest("Ivy")];
    await hal.evaluate(() => Object.assign(globalThis, { isSamePage: true }));
    const code = await createRoom(hal, "Tag", { hidden: true });
    await region(ivy, "Online").getByRole("listitem").filter({ hasText: "HalIn a room of Tag" }).waitFor();
    expect(await region(ivy, "Rooms").textContent()).not.toContain("Hal");
    await button(ivy, "Join by code").click();
    await submit(ivy.getByRole("dialog"), { "Room code or link": "no good" }, "Join");
    expect(await ivy.getByRole("alert").textContent()).toContain("A room code needs");
    await submit(ivy.getByRole("dialog"), { "Room code or link": hal.url() }, "Join");
    expect(await arriveInRoom(ivy)).toBe(code);
    await hal.getByLabel("Shape, Ivy").waitFor();

    // Playwright's locators do not follow a page out of the back-forward cache.
    const session = await hal.context().newCDPSession(hal);
    const read = (expression) =>
      session.send("Runtime.evaluate", { expression }).then(
        ({ result }) => result.value,
        () => undefined,
      );
    await read("history.back()");
    await eventually(() => read("globalThis.isSamePage")).toBe(true);
    await guest("Jo");
    await eventually(() => read("document.querySelector('#people').textContent")).toContain("JoIn the lobby");
    expect(
      await read(
        "document.querySelector('dialog') === null && !document.body.textContent.includes('Opening')",
      ),
    ).toBe(true);
  },
);

test("chat says why it refuses a flood and keeps the line, and a muted player is hidden until unmuted", async () => {
  const [kim, lou] = [await guest("Kim"), await guest("Lou")];
  for (let line = 0; line < 30 && (await kim.getByRole("alert").count()) === 0; line++)
    await say(kim, "spam");
  expect(await kim.getByRole("alert").textContent()).toContain("too fast");
  expect(await kim.getByRole("textbox", { name: "Message" }).inputValue()).toContain("spam");

  const hearsKim = async () => (await chatOn(lou)).some(([name]) => name === "Kim");
  await eventually(hearsKim).toBe(true);
  await button(region(lou, "Online"), "Kim In the lobby").click();
  await button(lou, "Mute").click();
  await lou.reload();
  await lou.getByRole("log").waitFor();
  expect(await hearsKim()).toBe(false);
  await button(lou, "1 muted").click();
  await lou.getByRole("checkbox", { name: "Kim" }).uncheck();
  await eventually(hearsKim).toBe(true);
});

test("an account is made, changes its password, signs out and in, and is deleted", async () => {
  const page = await visitor("/account");
  const [register, signIn] = [region(page, "New here?"), region(page, "Sign in")];
  await submit(register, { Name: "Max", Password: "short" }, "Create account");
  expect(await register.getByRole("alert").textContent()).toContain("A password needs 8");
  await submit(register, { Password: "first password" }, "Create account");
  await submit(
    page,
    { "Current password": "first password", "New password": "second password" },
    "Change password",
  );
  await page.getByText("Your password is changed").waitFor();
  await button(page, "Sign out").click();

  await submit(signIn, { Name: "max", Password: "first password" }, "Sign in");
  expect(await signIn.getByRole("alert").textContent()).toMatch(/password/);
  await submit(signIn, { Password: "second password" }, "Sign in");
  await page.getByRole("heading", { name: "Your move, Max" }).waitFor();

  await link(page, "Account").click();
  await button(page, "Delete account").click();
  await submit(page.getByRole("dialog"), { Password: "second password" }, "Delete for good");
  await register.waitFor();
  await page.goto(`${server.url}/players/Max`);
  expect(await page.getByRole("alert").textContent()).toMatch(/no player|nobody/i);
});

soakTest(
  "the keyboard alone takes a name and invites, and a dialog keeps the focus and gives it back",
  async () => {
    const ned = await guest("Ned");
    const page = await visitor();
    await page.getByLabel("Your name").waitFor();
    await page.keyboard.press("Tab");
    expect(await focused(page)).toBe("Skip to content");
    await page.keyboard.press("Enter");
    await tabTo(page, "Your name");
    await page.keyboard.type("Oda\n");
    await eventually(() => focused(page)).toBe("Your move, Oda");

    await tabTo(page, "Invite Ned");
    await page.keyboard.press("Enter");
    await page.getByRole("dialog", { name: "Invite Ned" }).waitFor();
    for (const key of [...Array(12).fill("Tab"), ...Array(12).fill("Shift+Tab")]) {
      await page.keyboard.press(key);
      expect(await page.locator("dialog :focus").count()).toBe(1);
    }
    await page.keyboard.press("Escape");
    await eventually(() => focused(page)).toBe("Invite Ned");
    await page.keyboard.press("Enter");
    await tabTo(page, "Send invitation");
    await page.keyboard.press("Enter");

    await tickets(ned).waitFor();
    await tabTo(ned, "Accept Oda's invitation");
    // Whatever can be worked has a name for a screen reader to say.
    expect(await ned.locator("body").ariaSnapshot()).not.toMatch(
      /- (button|link|textbox|combobox|region|img|progressbar)(:|$)/m,
    );
    await ned.keyboard.press("Enter");
    expect(await arriveInRoom(ned)).toBe(await arriveInRoom(page));
  },
);

test("a lost connection shows, refuses with a reason, and heals by itself", async () => {
  const sockets = [];
  let isCut = false;
  const page = await guest("Pia", (page) =>
    page.routeWebSocket(/lobby/, (socket) =>
      isCut ? socket.close() : sockets.push(socket, socket.connectToServer()),
    ),
  );
  isCut = true;
  for (const socket of sockets) await socket.close();
  await page.getByText("Connection lost").waitFor();
  await say(page, "Anyone?");
  expect(await page.getByRole("alert").textContent()).toContain("was lost");

  isCut = false;
  await page.getByText("Connection lost").waitFor({ state: "detached" });
  await page.keyboard.press("Enter");
  await eventually(() => chatOn(page)).toContainEqual(["Pia", "Anyone?"]);
});

test("of 2,000 people only a few are drawn, and any can be found without their accents", async () => {
  const people = Array.from({ length: 2000 }, (_, at) => ({
    id: String(at),
    name: `Zoë ${at}`,
    guest: true,
    where: "lobby",
    ratings: {},
  }));
  const welcome = JSON.stringify({ type: "welcome", people, rooms: [], chat: [] });
  const page = await openPage(browser, server.url, (page) =>
    page.routeWebSocket(/lobby/, (socket) => socket.send(welcome)),
  );
  const rows = region(page, "Online").getByRole("listitem");
  await button(page, "More players (1,970)").click();
  await eventually(() => rows.count()).toBe(60);
  await page.getByLabel("Find a player").fill("zoe 1999");
  await eventually(() => rows.locator("bdi").allTextContents()).toEqual(["Zoë 1999"]);
});

test("a game's cover is served as a picture that can run nothing", async () => {
  const page = await visitor();
  const cover = gameCard(page, "Brawl").locator("img");
  await eventually(() => cover.evaluate(({ naturalWidth }) => naturalWidth)).toBeGreaterThan(0);
  const { headers } = await fetch(`${server.url}/games/brawl/cover`);
  expect(headers.get("content-security-policy")).toMatch(/^sandbox;/);
  expect((await fetch(`${server.url}/games/tag/cover`)).status).toBe(404);
});

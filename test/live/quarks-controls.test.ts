import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser, openPage } from "./browser.fixture.ts";
import { eventually, sharedServer, soakTest } from "./product.fixture.ts";
import { heard } from "./quarks.fixture.ts";
import { button } from "./site.fixture.ts";

const server = sharedServer();
let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const open = (query, prepare?, options?) =>
  openPage(
    browser,
    `${server.url}/play/quarks?name=Ada&quality=basic&set.size=3&set.target=5&${query}`,
    prepare,
    options,
  );
const spoken = (page) => eventually(() => heard(page));

test("a phone plays the computer to the end by touch", async () => {
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
  const page = await open("offline=1&bots=1&botpick.level=hard", undefined, phone);
  const free = page.getByRole("grid").getByRole("button", { disabled: false }).first();
  const rematch = button(page, "Rematch");
  for (;;) {
    await free.or(rematch).first().waitFor();
    if (await rematch.isVisible()) break;
    const before = await heard(page);
    await free.tap();
    await spoken(page).not.toBe(before);
  }
  await spoken(page).toMatch(/played [A-C][1-3].*Victory for .*First to 5 particles\.$/);
});

soakTest("two share a keyboard and a gamepad, and hear each move and each refusal", async () => {
  const page = await open("", (page) =>
    page.addInitScript(() => {
      globalThis.pads = [];
      navigator.getGamepads = () => pads;
    }),
  );
  await button(page, "Hot seat").click();
  await spoken(page).toMatch(/to play/);
  const press = async (keys, words) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
    if (words) await spoken(page).toMatch(words);
  };
  await press("ArrowLeft Enter", /played A1\./);
  await press("Enter");
  await page.getByRole("alert").getByText("That cell is your opponent's.").waitFor();
  for (const _round of [1, 2]) {
    await press("ArrowRight Space", /played B1\./);
    await press("KeyA Enter", /played A1\./);
  }
  expect(
    await page.locator(`#${await button(page, "A1").getAttribute("aria-describedby")}`).textContent(),
  ).toMatch(/3 of 3, full$/);

  for (const index of [13, 0, -1]) {
    await page.evaluate(async (index) => {
      const buttons = Array.from({ length: 16 }, (_, each) => ({ pressed: each === index }));
      globalThis.pads = [{ index: 0, id: "pad", axes: [0, 0, 0, 0], buttons }];
      for (const _frame of [1, 2]) await new Promise(requestAnimationFrame);
    }, index);
  }
  await spoken(page).toMatch(/played A2\./);
  await press("ArrowUp Enter", /played A1, which reacted\..* 7.*Victory/);
  await button(page, "Rematch").waitFor();
});

test("online, keys typed into the chat do not play, and an emote and a resignation cross", async () => {
  const page = await open("room=CHAT");
  const other = await openPage(browser, `${server.url}/play/quarks?room=CHAT&name=Bo&quality=basic`);
  await spoken(page).toMatch(/Your turn|to play/);
  await page.keyboard.press("/");
  await page.keyboard.type("was 1 sad");
  await page.keyboard.press("Enter");
  await other.getByText("was 1 sad").first().waitFor({ state: "attached" });
  await button(page, "Bravo!").click();
  expect(await button(page, "Chat").getAttribute("aria-expanded")).toBe("false");
  await other.getByText("Ada: Bravo!").waitFor();
  await button(page, "Resign").click();
  await button(page, "Really resign?").click();
  await spoken(other).toBe("Ada 0, Bo 0. Victory for Bo. Ada resigned.");
});

import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser, openPage, reachTick } from "./browser.fixture.ts";
import { eventually, serve } from "./product.fixture.ts";

const TOKEN = "a-long-enough-secret";

let server;
let browser;
beforeAll(async () => {
  [server, browser] = await Promise.all([
    serve(["--game", "examples/tag", "--operator-token", TOKEN]),
    launchBrowser(),
  ]);
});
afterAll(() => Promise.all([browser.close(), server.stop()]));

test("the operator tunes a match from the console, and no key that is typed there plays", async () => {
  const url = `${server.url}/play/tag?room=TUNE&name=Ana&bots=1&set.seconds=120`;
  const page = await openPage(browser, url, undefined, { viewport: { width: 900, height: 560 } });
  const [log, line] = [
    page.getByRole("region", { name: "Console" }).getByRole("log"),
    page.getByLabel("Command"),
  ];
  const watched = () => page.getByRole("region", { name: "Watched values" }).textContent();
  const enter = async (text) => {
    await page.keyboard.type(text);
    await page.keyboard.press("Enter");
  };
  await reachTick(page, 10);
  await page.keyboard.press("Backquote");
  await line.waitFor();
  await enter("inspect 0");
  await page.keyboard.type("pa");
  await page.keyboard.press("Tab");
  await enter("0.25");
  await log.getByText("works only offline").waitFor();
  expect(await watched()).toContain("pace 0.1\n");

  await enter(`operator ${TOKEN}`);
  await page.keyboard.press("ArrowUp");
  expect(await line.inputValue()).toBe("pace 0.25");
  await enter("");
  await eventually(watched).toContain("pace 0.25\n");
  await enter("entities <b>x</b>");
  expect(await log.textContent()).toContain("> entities <b>x</b>");
  expect(
    `${await log.textContent()} ${await page.evaluate(() => JSON.stringify(localStorage))}`,
  ).not.toContain(TOKEN);

  await enter("inspect 1");
  expect(await watched()).toContain("x -7\n  y 0\n");
  await enter("help");
  await enter("bytes");
  await eventually(watched).toMatch(/runner\n.*\.[xy]\n/);
  await page.keyboard.press("Escape");
  await line.waitFor({ state: "hidden" });
  expect(await page.getByRole("dialog").count()).toBe(0);
});

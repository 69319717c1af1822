import { afterAll, beforeAll, expect, test } from "vitest";
import { TOKEN } from "../../src/server/operator/operator.fixture.ts";
import { launchBrowser, openPage } from "./browser.fixture.ts";
import { eventually, serve } from "./product.fixture.ts";
import { button, enterAsGuest, region } from "./site.fixture.ts";

let server;
let browser;
beforeAll(async () => {
  [server, browser] = await Promise.all([
    serve(["--log-level", "debug"], ["env", `TRIFULCA_OPERATOR_TOKEN=${TOKEN}`]),
    launchBrowser(),
  ]);
});
afterAll(() => Promise.all([browser.close(), server.stop()]));

const PHONE = { viewport: { width: 360, height: 700 }, reducedMotion: "reduce" };

async function signIn(page, token) {
  await page.getByLabel("Operator token", { exact: true }).fill(token);
  await button(page, "Sign in").click();
}

async function confirm(page, opener, submit, reason) {
  await button(page, opener).click();
  await page.getByLabel("Reason").fill(reason);
  await button(page.getByRole("dialog"), submit).click();
}

test("an operator signs in, watches the graphs, kicks, closes, bans and unbans, and the log tells it without secrets", async () => {
  const NAME = "<b>Ana</b>";
  const page = await openPage(browser, `${server.url}/operator`, undefined, PHONE);
  await signIn(page, "not-the-token");
  await page.getByText("That is not the operator's token.").waitFor();
  await signIn(page, TOKEN);
  await region(page, "Nodes").getByText("ready").waitFor();

  const ana = await enterAsGuest(browser, server.url, NAME, undefined, PHONE);
  const room = `${server.url}/play/quarks?room=ONE&name=${encodeURIComponent(NAME)}`;
  await ana.goto(room);
  await page.getByRole("heading", { name: "1 client in 1 room" }).waitFor();
  const headline = (title) => region(page, title).locator("b").textContent();
  await eventually(() => headline("Clients")).toBe("1");
  expect(await headline("Memory")).toMatch(/^\d+ MB$/);
  expect(await region(page, "CPU").locator(".line").first().getAttribute("d")).toMatch(/^M[\d.,\s-]+$/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  await confirm(page, `Kick ${NAME}`, "Kick", "<i>Calm</i> down");
  await ana.getByText("The operator put you out: <i>Calm</i> down").waitFor();
  await ana.goto(room);
  await page.reload();
  await confirm(page, "Close ONE", "Close the room", "Bedtime");
  await ana.getByText("The operator closed this room: Bedtime").waitFor();

  await ana.goto(server.url);
  await region(page, "In the lobby").getByText(NAME).waitFor();
  await confirm(page, `Ban ${NAME}`, "Ban", "Spam");
  await ana.getByText(/You are banned until .* Spam/).waitFor();
  await button(page, `Unban ${NAME}`).click();
  await page.getByText("Nobody is banned").waitFor();
  await ana.reload();
  await region(ana, "Online").getByText("You · ").waitFor();

  await button(page, "Sign out").click();
  await page.reload();
  await button(page, "Sign in").waitFor();

  const { stdout, stderr } = server.output;
  const lines = stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines.filter(({ by }) => by === "127.0.0.1").map(({ msg }) => msg)).toEqual([
    "a wrong operator token was given",
    "the operator kicked a client",
    "the operator closed a room",
    "the operator made a ban",
    "the operator lifted a ban",
  ]);
  const [cookie] = await ana.context().cookies();
  for (const secret of [TOKEN, "not-the-token", cookie.value]) expect(stdout + stderr).not.toContain(secret);
});

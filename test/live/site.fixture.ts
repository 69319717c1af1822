// What a player does on the site, step by step, through the roles and labels that a screen reader meets too.
import { openPage } from "./browser.fixture.ts";

export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const gameCard = (page, title) => page.getByRole("article", { name: title, exact: true });
export const tickets = (page) => region(page, "Invitations and waits");

/** Opens the site in a browser context of its own, and takes a name. The rest is as for `openPage`. */
export async function enterAsGuest(browser, url, name, prepare?, options?) {
  const page = await openPage(browser, url, prepare, options);
  await page.getByLabel("Your name").fill(name);
  await button(page, "Let's play").click();
  await region(page, "Online").getByText("You · ").waitFor();
  return page;
}

/** `options` holds, by each option's label, the label of a value, or true or false for a switch. */
async function setUpMatch(dialog, { options = {}, hidden = false }) {
  for (const [name, value] of Object.entries(options)) {
    if (typeof value === "boolean")
      await dialog.getByRole("checkbox", { name, exact: true }).setChecked(value);
    else await dialog.getByRole("combobox", { name, exact: true }).selectOption({ label: String(value) });
  }
  if (hidden) await dialog.getByRole("radio", { name: "Private" }).check();
}

/** Resolves to the room's code once the page has gone there. */
export async function arriveInRoom(page) {
  await page.waitForURL(/\/play\/.*room=/);
  return new URL(page.url()).searchParams.get("room");
}

export async function createRoom(page, title, match = {}) {
  await button(gameCard(page, title), "New room").click();
  await setUpMatch(page.getByRole("dialog"), match);
  await button(page, "Create room").click();
  return arriveInRoom(page);
}

export async function invite(page, name, title, match = {}) {
  await button(region(page, "Online"), `Invite ${name}`).click();
  await page.getByRole("radio", { name: title, exact: true }).check();
  await setUpMatch(page.getByRole("dialog"), match);
  await button(page, "Send invitation").click();
  await button(page, `Cancel the invitation to ${name}`).waitFor();
}

export async function accept(page, name) {
  await button(page, `Accept ${name}'s invitation`).click();
  return arriveInRoom(page);
}

/** Goes to watch the listed room that this player is in. */
export async function watch(page, name) {
  await region(page, "Rooms")
    .getByRole("listitem")
    .filter({ hasText: name })
    .getByRole("link", { name: "Watch" })
    .click();
  return arriveInRoom(page);
}

export async function say(page, text) {
  await page.getByRole("textbox", { name: "Message" }).fill(text);
  await page.keyboard.press("Enter");
}

/** The lobby's chat, as `[name, text]` for each line. */
export function chatOn(page) {
  return page
    .locator("[role=log] .line")
    .evaluateAll((lines) =>
      lines.map((line) => [...line.querySelectorAll("bdi")].map((bdi) => bdi.textContent)),
    );
}

/** Goes to a player's page, and resolves to the rows of their history, newest first, once it has some. */
export async function openHistory(page, name) {
  const rows = region(page, "History").getByRole("listitem");
  // A result is written just after its match ends.
  for (let tries = 0; tries < 20; tries++) {
    await page.goto(new URL(`/players/${encodeURIComponent(name)}`, page.url()).href);
    await rows.first().or(page.getByText("matches yet")).waitFor();
    if ((await rows.count()) > 0) return rows;
    await page.waitForTimeout(250);
  }
  throw new Error(`${name} has no match in their history`);
}

export async function watchReplay(historyRow) {
  await historyRow.getByRole("link", { name: "Watch the replay" }).click();
  await historyRow.page().waitForURL(/replay=/);
}

// From the front door to the replay, in Chromium.
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser, openPage } from "./browser.fixture.ts";
import { eventually, sharedServer, soakTest } from "./product.fixture.ts";
import { heard, play } from "./quarks.fixture.ts";
import {
  accept,
  arriveInRoom,
  button,
  chatOn,
  enterAsGuest,
  invite,
  openHistory,
  say,
  watch,
  watchReplay,
} from "./site.fixture.ts";

const server = sharedServer();
let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const SMALL = { viewport: { width: 360, height: 640 }, reducedMotion: "reduce" };
const guest = (name) => enterAsGuest(browser, server.url, name, undefined, SMALL);

/** The inviter gets seat 0, which is blue. Resolves to the two pages, with the one that moves first in front. */
async function startMatch([inviter, inviterName], [invited, invitedName]) {
  const options = { "Cells across": 3, "Particles to win": 5, "Turn clock": "None" };
  await invite(inviter, invitedName, "Quarks", { options });
  expect(await accept(invited, inviterName)).toBe(await arriveInRoom(inviter));
  for (const page of [inviter, invited]) await button(page, "Ready").click();
  await eventually(() => heard(inviter)).toMatch(/Your turn|to play/);
  return /Your turn/.test(await heard(inviter)) ? [inviter, invited] : [invited, inviter];
}

/** Which players' colours are painted over a cell. Over an empty one, that can only be a ghost. */
async function coloursOver(page, cell) {
  return page.locator("canvas.q-canvas").evaluate(
    (canvas, { x, y, width, height }) => {
      const { data } = canvas
        .getContext("2d")
        .getImageData(x + width / 8, y + height / 8, width * 0.75, height * 0.75);
      const pixels = { blue: 0, orange: 0 };
      for (let at = 0; at < data.length; at += 4) {
        const blueness = data[at + 2] - data[at];
        if (data[at + 3] > 128 && (blueness > 100 || blueness < -60))
          pixels[blueness > 0 ? "blue" : "orange"]++;
      }
      return Object.keys(pixels).filter((colour) => pixels[colour] > 40);
    },
    await button(page, cell).boundingBox(),
  );
}

const roomChatOn = (page) =>
  page.getByRole("log", { name: "Room chat", includeHidden: true }).locator("p").allTextContents();

test("two guests meet, chat and finish Quarks while a third watches, and then see the result and the replay", async () => {
  const [ANA, LAYLA] = [`<i>Ana</i> "🎲"`, "ليلى & 'co'"];
  const LINE = `<img src=x onerror="alert('hi')"> &amp;  مرحبا 👩‍👩‍👧`;
  const [ana, layla] = [await guest(ANA), await guest(LAYLA)];
  await say(ana, "A game?");
  await eventually(() => chatOn(layla)).toEqual([[ANA, "A game?"]]);
  const [first, second] = await startMatch([ana, ANA], [layla, LAYLA]);
  const third = await openPage(browser, server.url, undefined, SMALL);
  await watch(third, LAYLA);
  await eventually(() => heard(third)).toContain(`${ANA} 0, ${LAYLA} 0.`);
  expect(await third.locator(".q-name").allTextContents()).toEqual([ANA, LAYLA]);

  await button(layla, "Chat").click();
  await layla.keyboard.type("…");
  await ana.getByText("is typing").waitFor();
  await say(layla, LINE);
  await layla.keyboard.press("Escape");
  for (const page of [ana, third]) await eventually(() => roomChatOn(page)).toEqual([`${LAYLA} ${LINE}`]);

  for (const [page, other, colour] of [
    [ana, layla, "blue"],
    [layla, ana, "orange"],
  ]) {
    await button(page, "B2").hover();
    for (const onlooker of [other, third])
      await eventually(() => coloursOver(onlooker, "B2")).toEqual([colour]);
    await page.mouse.move(0, 0);
    await eventually(() => coloursOver(other, "B2")).toEqual([]);
  }

  for (const cell of ["C3", "C3", "C3", "C1"]) {
    await play(first, "A1");
    await play(second, cell);
  }
  await eventually(() => heard(third)).toContain(`played C1. ${ANA} 4, ${LAYLA} 4.`);
  await play(first, "A1");
  const [winner, loser] = first === ana ? [ANA, LAYLA] : [LAYLA, ANA];
  const score = first === ana ? `${ANA} 5, ${LAYLA} 4` : `${ANA} 4, ${LAYLA} 5`;
  const ending = `${winner} played A1. ${score}. Victory for ${winner}. First to 5 particles.`;
  for (const page of [first, second, third]) await eventually(() => heard(page)).toBe(ending);
  for (const page of [first, second]) {
    await button(page, "Lobby").click();
    await page.getByRole("heading", { name: "Your move" }).waitFor();
  }

  const [won, lost] = [await openHistory(first, winner), await openHistory(second, loser)];
  expect(await won.allTextContents()).toEqual([expect.stringContaining(`+138Quarks with ${loser}`)]);
  expect(await won.textContent()).toMatch(/^Won/);
  expect(await lost.allTextContents()).toEqual([expect.stringMatching(/^Lost/)]);
  await watchReplay(lost);
  await button(second, "Pause").click();
  await second.keyboard.press("Home");
  await eventually(() => heard(second)).toContain(`${ANA} 0, ${LAYLA} 0.`);
  await second.getByRole("combobox", { name: "Speed" }).selectOption("8×");
  await button(second, "Play").click();
  await eventually(() => heard(second)).toBe(ending);
});

soakTest("closing a tab forfeits, but only after the grace", async () => {
  const [cai, dee] = [await guest("Cai"), await guest("Dee")];
  const [first] = await startMatch([cai, "Cai"], [dee, "Dee"]);
  await play(first, "B2");
  await eventually(() => heard(cai)).toContain("played B2");
  const closedAtMs = performance.now();
  await dee.close();
  await cai.getByText(/Dee. is away/).waitFor();
  await eventually(() => heard(cai), 60_000).toMatch(/Victory for Cai\. Dee left\.$/);
  // The 30 seconds run from the last packet, which came a little before.
  expect(performance.now() - closedAtMs).toBeGreaterThan(25_000);

  await button(cai, "Lobby").click();
  await cai.getByRole("heading", { name: "Your move" }).waitFor();
  expect(await (await openHistory(cai, "Cai")).allTextContents()).toEqual([expect.stringMatching(/^Won/)]);
  const { matches } = await (await fetch(`${server.url}/api/players/Dee/matches`)).json();
  expect(matches.map(({ players }) => players.find(({ name }) => name === "Dee"))).toMatchObject([
    { outcome: "loss", forfeited: true },
  ]);
});

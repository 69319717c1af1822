import fc from "fast-check";
import { expect, test } from "vitest";
import { pass, testLobby } from "./lobby.fixture.ts";
import { FILL_WAIT_MS, formGroups, ratingRange } from "./pairing.ts";

async function searching(game, ratings) {
  const lobby = await testLobby({ ratings });
  const pages = Object.keys(ratings).map((name) => lobby.open(name));
  for (const page of pages) await page.ask({ type: "search", game });
  return { ...lobby, pages };
}

test("close ratings meet at once, and the one between them in the queue waits", async () => {
  const { pages } = await searching("duel", { Ana: 1000, Ben: 1500, Cy: 1050 });
  const [ana, ben, cy] = pages;
  expect(ana.sentTo).toHaveLength(1);
  expect(cy.sentTo).toEqual(ana.sentTo);
  expect(ben.whereabouts).toEqual({ Ana: "waiting", Ben: "searching", Cy: "waiting" });
});

test("the range widens with the wait, and the searcher is told both", async () => {
  const [ana] = (await searching("duel", { Ana: 1000, Ben: 1400 })).pages;
  await pass(10_000);
  expect(ana.yours.search).toEqual({ game: "duel", rating: 1000, waitedMs: 10_000, range: 300, others: 1 });
  await pass(4000);
  expect(ana.sentTo).toEqual([]);
  await pass(2000);
  expect([ana.sentTo.length, ana.yours.search]).toEqual([1, undefined]);
});

test("after half a minute anyone will do", async () => {
  const [ana] = (await searching("duel", { Ana: 100, Ben: 3000 })).pages;
  await pass(31_000);
  expect(ana.sentTo).toHaveLength(1);
});

test("a search ends when it is stopped, or the user leaves or sits down elsewhere, but not on a reload", async () => {
  const { pages, open, enter } = await searching("duel", { Ana: 0, Ben: 2000, Cy: 4000, Dee: 6000 });
  const [ana, ben, , dee] = pages;
  await ana.ask({ type: "stopSearch" });
  ben.close();
  await enter("Cy", { game: "party", code: "ELSEWHERE" });
  dee.close();
  await pass(2000);
  const reloaded = open("Dee");
  await pass(40_000);
  expect(ana.whereabouts).toEqual({ Ana: "lobby", Cy: "waiting", Dee: "searching" });
  expect(reloaded.yours.search).toMatchObject({ others: 0 });
});

test("a game for four starts at once with four, and after a short wait with fewer", async () => {
  const { pages } = await searching("party", Object.fromEntries([..."ABCDEFG"].map((name) => [name, 1000])));
  const sizes = () => [...pages[0].rooms.values()].map(({ players }) => players.length);
  expect(sizes()).toEqual([4]);
  await pass(FILL_WAIT_MS + 1000);
  expect(sizes()).toEqual([4, 3]);
});

test("groups are disjoint, of a size that plays, within range, and leave no two who would suit", () => {
  const seeker = fc.record({ rating: fc.integer({ min: 600, max: 1800 }), waitedMs: fc.nat(40_000) });
  const suit = (a, b) =>
    [a, b].every(({ waitedMs }) => Math.abs(a.rating - b.rating) <= (ratingRange(waitedMs) ?? Infinity));
  fc.assert(
    fc.property(
      fc.array(seeker, { maxLength: 30, size: "max" }),
      fc.integer({ min: 1, max: 4 }),
      fc.nat(9),
      (list, min, more) => {
        const max = Math.max(2, min + more);
        const seekers = list.map((each, id) => ({ ...each, id }));
        const groups = formGroups(seekers, { min, max });
        const matched = groups.flat();
        expect(new Set(matched).size).toBe(matched.length);
        for (const group of groups) {
          expect(group.length).toBeGreaterThanOrEqual(Math.max(2, min));
          expect(group.length).toBeLessThanOrEqual(max);
          expect(group.every((a) => group.every((b) => suit(a, b)))).toBe(true);
        }
        const left = seekers.filter((each) => !matched.includes(each));
        if (max === 2) expect(left.some((a) => left.some((b) => a !== b && suit(a, b)))).toBe(false);
      },
    ),
  );
});

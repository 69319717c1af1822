import { expect, test } from "vitest";
import { bannerOf, noteOf, summaryOf } from "./announcements.ts";

const running = { startTick: 121, endTick: 0 };

test("the banner counts down, says go, and leaves", () => {
  const banners = Array.from({ length: 300 }, (_, tick) => bannerOf(running, tick + 1));
  expect([...new Set(banners)]).toEqual(["3", "2", "1", "GO!", ""]);
});

test("the end is called, and the call leaves before the results come", () => {
  const ended = { ...running, endTick: 900 };
  expect(bannerOf(ended, 900)).toBe("GAME!");
  expect(bannerOf(ended, 1000)).toBe("");
});

test("only someone who cannot fight gets a note", () => {
  const entrant = (local: boolean, lives: number) => ({ local, score: { lives } });
  expect(noteOf(running, [entrant(true, 1), entrant(false, 0)])).toBe("");
  expect(noteOf(running, [entrant(true, 0), entrant(false, 1)])).toMatch(/out of lives/);
  expect(noteOf(running, [entrant(false, 1)])).toMatch(/next match/);
  expect(noteOf(running, [entrant(false, 1)], false)).toBe("");
});

test("one KO is singular", () => {
  expect(summaryOf({ kos: 1, damageDealt: 80 })).toBe("1 KO · 80% dealt");
});

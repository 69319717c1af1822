import { expect, test } from "vitest";
import { bannerOf, clockTextOf, noteOf, summaryOf, tagTextOf } from "./announcements.ts";

const running = { startTick: 121, endTick: 0, suddenDeathTick: 0 };
const stock = { mode: "stock" };
const timed = { mode: "timed", minutes: 1 };

test("the banner counts down, says go, and leaves", () => {
  const banners = Array.from({ length: 300 }, (_, tick) => bannerOf(running, stock, tick + 1));
  expect([...new Set(banners)]).toEqual(["3", "2", "1", "GO!", ""]);
});

test("the end is called, and the call leaves before the results come", () => {
  const ended = { ...running, endTick: 900 };
  expect(bannerOf(ended, stock, 900)).toBe("GAME!");
  expect(bannerOf(ended, stock, 1000)).toBe("");
});

test("a timed match counts its last seconds aloud, and a tie goes to sudden death", () => {
  const over = running.startTick + 3600;
  const shown = (match, tick) => [clockTextOf(match, timed, tick), bannerOf(match, timed, tick)];
  expect(shown(running, 1)).toEqual(["1:00", "3"]);
  expect(shown(running, over - 301)).toEqual(["0:06", ""]);
  expect(shown(running, over - 300)).toEqual(["0:05", "5"]);
  expect(shown({ ...running, endTick: over }, over)).toEqual(["0:00", "TIME!"]);
  const tied = { ...running, suddenDeathTick: over + 120 };
  expect(shown(tied, over + 60)).toEqual(["0:00", "SUDDEN DEATH"]);
  expect(shown(tied, over + 120)).toEqual(["Sudden death", "GO!"]);
});

test("only someone who cannot fight gets a note", () => {
  const entrant = (local: boolean, lives: number) => ({ local, actor: { score: { lives } } });
  expect(noteOf(running, [entrant(true, 1), entrant(false, 0)])).toBe("");
  expect(noteOf(running, [entrant(true, 0), entrant(false, 1)])).toMatch(/You are out/);
  expect(noteOf(running, [entrant(false, 1)])).toMatch(/next match/);
  expect(noteOf(running, [entrant(false, 1)], false)).toBe("");
});

test("one KO or fall is singular", () => {
  expect(summaryOf({ kos: 1, falls: 2, damageDealt: 80 })).toBe("1 KO · 2 falls · 80% dealt");
  expect(summaryOf({ kos: 0, falls: 1, damageDealt: 0 })).toBe("0 KOs · 1 fall · 0% dealt");
});

test("a tag gives the name, except for computers and those who share this screen", () => {
  const ana = { seat: 1, name: "Ana (2)", local: 2, bot: false };
  const others = [
    { ...ana, local: 0 },
    { ...ana, local: 0, bot: true },
  ];
  expect([ana, ...others].map((one) => tagTextOf(one, true))).toEqual(["P2", "Ana (2)", "CPU"]);
  expect(tagTextOf(ana, false)).toBe("Ana (2)");
});

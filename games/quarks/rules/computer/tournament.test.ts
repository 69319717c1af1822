import { testWorld } from "trifulca/testing";
import { expect, test } from "vitest";
import { LastMove, Turn } from "../components.ts";
import game from "../index.ts";

const SOAK = Boolean(process.env.SOAK);

/** One game between two levels. They change seats with the seed. */
function playOut(level, other, seed, options = {}) {
  const seat = seed % 2;
  const picks = (seat === 0 ? [level, other] : [other, level]).map((each) => ({ level: each }));
  const quarks = testWorld(game, { players: 0, bots: 2, seed, picks, options });
  const { world } = quarks;
  const turn = world.get(world.root, Turn);
  const starter = turn.seat;
  const cells = [];
  while (!quarks.result) {
    quarks.run(1);
    if (turn.moves > cells.length) cells.push(world.get(world.root, LastMove).cell);
  }
  const [[winner]] = quarks.result.places;
  return { won: winner === seat, starterWon: winner === starter, cells, seconds: world.tick / 60 };
}

async function series(level, other, count, options?) {
  const games = [];
  for (let seed = 1; seed <= count; seed++) {
    games.push(playOut(level, other, seed, options));
    // A long series must let the test runner answer its parent.
    await new Promise(setImmediate);
  }
  const mean = (read) => games.reduce((sum, each) => sum + Number(read(each)), 0) / count;
  const figures = {
    won: mean(({ won }) => won),
    starterWon: mean(({ starterWon }) => starterWon),
    moves: mean(({ cells }) => cells.length),
    seconds: Math.round(mean(({ seconds }) => seconds)),
  };
  if (SOAK) console.log(level, other, count, options ?? "", figures);
  return figures;
}

const LONG = { timeout: 1_800_000 };

test("hard beats easy nine times in ten", LONG, async () => {
  expect((await series("hard", "easy", SOAK ? 100 : 4)).won).toBeGreaterThanOrEqual(0.9);
});

test("medium beats easy", async () => {
  expect((await series("medium", "easy", 100)).won).toBeGreaterThanOrEqual(0.8);
});

test.runIf(SOAK)("hard beats medium", LONG, async () => {
  expect((await series("hard", "medium", 100)).won).toBeGreaterThanOrEqual(0.7);
});

test.runIf(SOAK).each([{ steal: true }, { reaction: "plain" }])(
  "hard beats easy with %j",
  LONG,
  async (options) => {
    expect((await series("hard", "easy", 20, options)).won).toBeGreaterThanOrEqual(0.9);
  },
);

test("between equals, starting is no great advantage", LONG, async () => {
  const { starterWon } = await series("medium", "medium", SOAK ? 1000 : 100);
  expect(Math.abs(starterWon - 0.5)).toBeLessThan(0.15);
});

test("a seed always gives the same game, and another seed another", () => {
  const cellsWith = (seed) => playOut("hard", "easy", seed, { size: 3, target: 10 }).cells;
  expect(cellsWith(2)).toEqual(cellsWith(2));
  expect(cellsWith(4)).not.toEqual(cellsWith(2));
});

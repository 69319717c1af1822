import { describe, expect, test } from "vitest";
import { MOVES } from "../actions.ts";
import { delayed, place, playBots, started } from "../brawl.fixture.ts";
import { createBot } from "./bot.ts";

const SEEDS = [1, 2, 3];

describe.each([0, 6])("with input that takes effect %i ticks late", (delayTicks) => {
  test.each([2, 4])("%i bots fight a varied match of one to three minutes", (bots) => {
    const matches = SEEDS.map((seed) => playBots({ bots, delayTicks, seed }));
    const meanSeconds = matches.reduce((sum, { seconds }) => sum + seconds, 0) / matches.length;
    expect(meanSeconds).toBeGreaterThan(55);
    expect(meanSeconds).toBeLessThan(180);

    const percents = matches.flatMap(({ koPercents }) => koPercents);
    const usual = percents.filter((percent) => percent >= 70 && percent <= 150);
    expect(usual.length / percents.length).toBeGreaterThan(0.7);
    expect(matches.reduce((sum, { selfDestructs }) => sum + selfDestructs, 0)).toBeLessThanOrEqual(1);

    expect(matches.flatMap(({ actions }) => [...actions.keys()])).toEqual(expect.arrayContaining([...MOVES]));
    for (const { inputChangesPerSecond, misfits } of matches) {
      expect(inputChangesPerSecond).toBeGreaterThan(8);
      expect(misfits.size).toBe(0);
    }
  });

  test("a bot beats someone who stands still", () => {
    for (const seed of SEEDS) {
      expect(playBots({ bots: 1, idlers: 1, delayTicks, seed }).result?.places).toEqual([[1], [0]]);
    }
  });

  test.each([
    [13, 4],
    [-12, 1],
    [10, -1],
  ])("a bot gets back from (%i, %i)", (x, y) => {
    const scene = started();
    const seat = scene.join("Bot", delayed(createBot(scene.world.random), delayTicks));
    scene.run(150);
    const { body, score } = place(scene, seat, x, y);
    scene.runUntil(() => body.grounded, 300);
    expect(score.falls).toBe(0);
  });
});

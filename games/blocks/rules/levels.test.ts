import { syncTest, testWorld } from "trifulca/testing";
import { describe, expect, test } from "vitest";
import { readRecording } from "../tools/recording.ts";
import recordings from "../tools/recordings.json" with { type: "json" };
import { blocks, partsOf } from "./blocks.fixture.ts";
import { WIDTHS } from "./choices.ts";

const { levels } = blocks.content;

function replay(level, builds, texts) {
  const play = testWorld(blocks, {
    players: texts.length,
    options: { level },
    picks: builds.map((build) => ({ build })),
  });
  const inputs = texts.map(readRecording);
  for (const tick of inputs[0].keys()) {
    for (const [seat, held] of inputs.entries()) play.hold(seat, held[tick]);
    play.run();
  }
  play.run(90);
  expect(play.misfits.size).toBe(0);
  return play;
}

test("there are six levels and then the hub, each with a title and narration", () => {
  expect(levels.map(({ mode }) => mode)).toEqual([...Array(6).fill("race"), "tag"]);
  for (const { title, name, narration, captions } of levels) {
    expect(title).not.toBe(name);
    expect(Math.min(narration.length, captions.length)).toBeGreaterThan(0);
  }
  expect(levels[6].zones).toHaveLength(4);
});

describe.each(levels.slice(0, 6).map(({ name }) => name))("%s", (level) => {
  const results = {};
  const alone = (build) =>
    (results[build] ??= replay(level, [build], [recordings[level].alone[build]]).result);

  test.each(Object.keys(WIDTHS))("is finished alone by a %s block", (build) => {
    expect(alone(build)).toMatchObject({ places: [[0]], together: true, time: { board: level } });
  });

  test("is finished by both of a team at least a tenth sooner", () => {
    const { result } = replay(level, ["slim", "square"], recordings[level].team);
    const best = Math.min(...Object.keys(WIDTHS).map((build) => alone(build).time.ticks));
    expect(result.places).toEqual([[0, 1]]);
    expect(result.time.ticks).toBeLessThan(0.9 * best);
  });

  test("cannot be finished by either half of the team's run alone", () => {
    for (const [seat, build] of ["slim", "square"].entries()) {
      const play = testWorld(blocks, { players: 2, options: { level }, picks: [{ build }, { build }] });
      play.leave(1 - seat);
      for (const held of readRecording(recordings[level].team[seat])) {
        play.hold(seat, held);
        play.run();
      }
      expect(partsOf(play.world, seat).state).not.toBe("home");
    }
  });

  test("is finished by a bot", () => {
    const play = testWorld(blocks, { players: 0, bots: 1, options: { level } });
    play.runUntil(() => play.result, 120 * 60);
    expect(play.result.places).toEqual([[0]]);
  });
});

test.each(levels.map(({ name }) => name))("%s can be rolled back", (level) => {
  expect(
    syncTest(blocks, { ticks: process.env.SOAK ? 5000 : 300, players: 4, options: { level } }),
  ).toMatchObject({
    mismatches: 0,
    misfits: {},
  });
});

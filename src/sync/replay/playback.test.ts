import fc from "fast-check";
import { defineGame, snapshots } from "trifulca";
import { expect, test } from "vitest";
import { nim, Pile, Taken } from "../../../test/nim.fixture.ts";
import { describeWorld, editAtRandom, randomComponents } from "../../../test/random-schema.fixture.ts";
import { Body, runnerOf, Thrown, tagGame } from "../../../test/tag.fixture.ts";
import { TICK_MS } from "../../sim/sync-settings.ts";
import { asLoaded } from "../../testing/content.ts";
import { Playback } from "./playback.ts";
import { record, recordTurns } from "./recording.fixture.ts";
import { Replay } from "./replay.ts";
import { verifyReplay } from "./verify.ts";

const watch = (file, game) => new Playback(new Replay(file), asLoaded(game));
const tag = tagGame();
const xOf = (world) => world.get(runnerOf(world, 0), Body).x;
const xs = [];
const throwTicks = [];
const file = record(tag, {
  afterTick(world) {
    xs[world.tick] = xOf(world);
    for (const [entity] of world.query(Thrown.component)) {
      if (world.state.bornTick(entity & 0xffff) === world.tick) throwTicks.push(world.tick);
    }
  },
});

test("worlds of any schema come back as they were, in play and after any seek, and verify", () => {
  const seeks = fc.array(fc.integer({ min: 1, max: 233 }), { maxLength: 4 });
  fc.assert(
    fc.property(randomComponents, fc.nat(), seeks, (shapes, seed, seeks) => {
      const game = defineGame({
        name: "random",
        players: { min: 1, max: 3 },
        input: {},
        components: shapes.map(({ component }) => component),
        sync: snapshots({ predict: "none" }),
        systems: [
          (world) => (world.tick < 90 || world.tick > 560) && editAtRandom(world, shapes, world.random),
        ],
      });
      const truth = new Map();
      const afterTick = (world) =>
        (world.tick % 3 === 0 || world.tick === 700) && truth.set(world.tick, describeWorld(world, shapes));
      const bytes = record(game, { ticks: 700, seed, afterTick });
      const playback = watch(bytes, game);
      for (const [tick, world] of truth) {
        playback.stepForward();
        if (tick % 5 === 0) expect(describeWorld(playback.frame(0), shapes)).toEqual(world);
      }
      for (const frame of seeks) {
        playback.seek(frame * 3);
        expect(describeWorld(playback.frame(0), shapes)).toEqual(truth.get(frame * 3));
      }
      expect(verifyReplay(new Replay(bytes), asLoaded(game))).toEqual({
        ticks: 700,
        states: 235,
        hashes: 13,
      });
    }),
    { numRuns: process.env.SOAK ? 1000 : 12 },
  );
});

test("between two states, smooth fields lie on the line through them", () => {
  const playback = watch(file, tag);
  const tick = xs.findIndex((x, at) => at % 3 === 0 && at > 600 && x !== xs[at + 3]);
  playback.seek(tick + 0.75);
  const scene = playback.frame(0);
  expect([scene.tick, scene.time, scene.localSeats]).toEqual([tick, tick + 0.75, []]);
  expect(xOf(scene)).toBeCloseTo(0.75 * xs[tick] + 0.25 * xs[tick + 3], 9);
});

test.each([0.25, 1, 8])("at speed %d, each effect shows once, and play stops at the end", (speed) => {
  const playback = watch(file, tag);
  playback.speed = speed;
  let [frames, effects] = [0, 0];
  for (; !playback.paused; frames++) effects += playback.frame(TICK_MS).effects(Thrown).length;
  expect(throwTicks.length).toBeGreaterThan(30);
  expect([effects, frames, playback.time]).toEqual([throwTicks.length, Math.ceil(1299 / speed), 1300]);
  expect(playback.frame(1000).effects(Thrown)).toEqual([]);
  playback.play();
  expect([playback.time, playback.paused]).toEqual([1, false]);
});

test("a seek either way gives a new scene, and only the effects that come after it", () => {
  const playback = watch(file, tag);
  for (const index of [20, 5, 20]) {
    const tick = Math.ceil(throwTicks[index] / 3) * 3;
    const before = playback.frame(0);
    playback.seek(tick);
    const scene = playback.frame(0);
    expect(scene).not.toBe(before);
    expect([...scene.query(Thrown.component)]).not.toEqual([]);
    expect(scene.effects(Thrown)).toEqual([]);
    let effects = 0;
    for (let count = 0; count < 120; count++) effects += playback.frame(TICK_MS).effects(Thrown).length;
    expect(effects).toBe(throwTicks.filter((at) => at > tick && at <= tick + 120).length);
  }
});

test("a paused replay stands still, stays paused through a seek, and steps from state to state", () => {
  const playback = watch(file, tag);
  const after = (act) => {
    act();
    return playback.frame(1000).time;
  };
  expect(after(() => playback.pause())).toBe(1);
  expect(after(() => playback.stepBack())).toBe(1);
  expect(after(() => playback.seek(601))).toBe(601);
  expect([1, 2].map(() => after(() => playback.stepBack()))).toEqual([600, 597]);
  expect([1, 2].map(() => after(() => playback.stepForward()))).toEqual([600, 603]);
  expect(after(() => playback.seek(-5))).toBe(1);
  expect(after(() => playback.seek(1e9))).toBe(1300);
  expect(after(() => playback.stepForward())).toBe(1300);
  expect(after(() => playback.stepBack())).toBe(1299);
});

test("a replay of another game is refused", () => {
  expect(() => watch(file, nim)).toThrow('This is a replay of "tag", not of nim.');
});

// Moves at ticks 101, 102, 103, 603 and 703.
const turns = recordTurns([100, 1, 1, 500, 100]);
const sticksOf = (scene) => scene.get(scene.root, Pile).sticks;

test("every state of a turn-based match is shown, however slow the frames, with its effect once", () => {
  const playback = watch(turns, nim);
  playback.speed = 8;
  const seen = [];
  while (!playback.paused) {
    const scene = playback.frame(500);
    if (scene.effects(Taken).length > 0)
      seen.push([scene.tick, sticksOf(scene), scene.effects(Taken).length]);
  }
  expect(seen).toEqual([101, 102, 103, 603, 703].map((tick, index) => [tick, 20 - index, 1]));
  expect(verifyReplay(new Replay(turns), asLoaded(nim))).toEqual({ ticks: 703, states: 6, hashes: 6 });
});

test("time runs on between turns, and a wait is skipped once the turn has had four seconds", () => {
  const framesToPass = (skipsWaits) => {
    const playback = Object.assign(watch(turns, nim), { skipsWaits });
    playback.seek(103);
    expect(playback.frame(1000)).toMatchObject({ tick: 103, time: expect.closeTo(163) });
    let frames = 60;
    while (playback.frame(TICK_MS).tick === 103) frames++;
    return frames;
  };
  expect(framesToPass(false)).toBeCloseTo(500, -0.5);
  expect(framesToPass(true)).toBeCloseTo(240 + 30, -0.5);
});

test("a step plays one turn out and pauses, and a step back shows the turn before as it ended", () => {
  const playback = watch(turns, nim);
  const settle = () => {
    while (!playback.paused) playback.frame(100);
    return [playback.time, sticksOf(playback.frame(100))];
  };
  playback.seek(102);
  playback.stepForward();
  expect(settle()).toEqual([343, 18]);
  playback.stepForward();
  expect(settle()).toEqual([702, 17]);
  playback.stepBack();
  expect(settle()).toEqual([343, 18]);
  playback.stepForward();
  playback.seek(50);
  expect(settle()).toEqual([50, 21]);
});

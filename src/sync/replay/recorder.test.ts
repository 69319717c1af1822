import { array, bool, component, defineGame, int } from "trifulca";
import { expect, test } from "vitest";
import { Random } from "../../sim/random.ts";
import { Simulation } from "../../sim/simulation.ts";
import { asLoaded } from "../../testing/content.ts";
import { Playback } from "./playback.ts";
import { ReplayRecorder } from "./recorder.ts";
import { Replay } from "./replay.ts";
import { verifyReplay } from "./verify.ts";

function recording(rest = {}) {
  const definition = { name: "game", players: { min: 1, max: 1 }, input: {}, components: [], systems: [] };
  const loaded = asLoaded(defineGame({ ...definition, ...rest }));
  const simulation = new Simulation(loaded);
  const { state } = simulation;
  const pieces = [];
  const start = { ...loaded, version: "1", startedAtMs: 0.5, seed: [1, 2], options: {}, state };
  simulation.start(start.seed);
  const recorder = new ReplayRecorder(start, (piece) => pieces.push(piece));
  return {
    loaded,
    pieces,
    run(ticks) {
      for (let count = 0; count < ticks; count++) {
        simulation.step([]);
        recorder.tick([], state);
      }
    },
    end() {
      recorder.end({ finished: false, ticks: state.tick, participants: [] });
      return new Replay(Buffer.concat(pieces));
    },
  };
}

test("every ten seconds are handed over as they end, so a crash loses no more", () => {
  const { run, pieces } = recording();
  run(1196);
  expect(new Replay(Buffer.concat(pieces)).lastTick).toBe(597);
  run(1);
  expect(new Replay(Buffer.concat(pieces)).lastTick).toBe(1197);
});

test("a match that never ran has an ending and nothing to watch", () => {
  const { end, loaded } = recording();
  const replay = end();
  expect(verifyReplay(replay, loaded)).toEqual({ ticks: 0, states: 0, hashes: 0 });
  expect(() => new Playback(replay, loaded)).toThrow("Nothing of this match was recorded.");
});

test("a tick in which the rules threw is left out", () => {
  const { run, end, loaded } = recording({
    systems: [(world) => world.tick === 11 && world.despawn(world.root)],
  });
  expect(() => run(20)).toThrow("cannot be despawned");
  expect(verifyReplay(end(), loaded)).toEqual({ ticks: 9, states: 4, hashes: 1 });
});

test("an endless match is recorded for four hours", () => {
  const { run, end } = recording();
  run(864_100);
  const { ending, damage } = end();
  expect(damage).toBeUndefined();
  expect(ending).toMatchObject({ ticks: 864_100, lastTick: 864_000, stopped: "too-long" });
});

test("a match of noise is recorded for 16 MB, and that much plays", () => {
  const Noise = component("noise", { words: array(int(-0x80000000, 0x7fffffff), 4096) });
  const random = new Random(1);
  const stir = ({ state, tick }) => {
    const { words } = state.table(0);
    if (tick % 3 === 0) for (let at = 1; at < words.length; at++) words[at] = random.next() * 2 ** 32;
  };
  const setup = (world) => world.add(world.root, Noise({ words: Array(4096).fill(0) }));
  const { run, end, pieces, loaded } = recording({ components: [Noise], setup, systems: [stir] });
  run(3600);
  const replay = end();
  expect(Buffer.concat(pieces).length / 2 ** 20).toSatisfy((size) => size >= 16 && size < 18);
  expect(replay.ending.stopped).toBe("too-large");
  const playback = new Playback(replay, loaded);
  playback.seek(3600);
  expect(playback.frame(0).tick).toBe(replay.lastTick);
});

test("a world that outgrows the format ends the recording, and not the match", () => {
  const Large = component("large", { list: array(bool(), 4096) });
  const grow = (world) => world.tick === 20 && Array.from({ length: 520 }, () => world.spawn(Large()));
  const { run, end, loaded } = recording({ components: [Large], systems: [grow] });
  run(40);
  const replay = end();
  expect(replay.ending).toMatchObject({ ticks: 40, lastTick: 18, stopped: "too-large" });
  expect(verifyReplay(replay, loaded)).toEqual({ ticks: 18, states: 7, hashes: 1 });
});

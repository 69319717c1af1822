/** What recording costs a host, and what a replay costs to store and to seek in. Run with `npm run bench -- replay`. */
import { cpus } from "node:os";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import tag from "../examples/tag/rules.ts";
import brawl from "../games/brawl/rules/index.ts";
import type { LoadedGame } from "../src/sim/game.ts";
import { Playback } from "../src/sync/replay/playback.ts";
import { ReplayRecorder } from "../src/sync/replay/recorder.ts";
import { record } from "../src/sync/replay/recording.fixture.ts";
import { Replay } from "../src/sync/replay/replay.ts";
import { verifyReplay } from "../src/sync/replay/verify.ts";
import { asLoaded, withContent } from "../src/testing/content.ts";
import { TestWorld } from "../src/testing/test-world.ts";

const STAGES = ["skyruin", "foundry", "harbour"];
const FIGHTERS = ["ember", "basalt", "pip", "vela"];
const RECORDERS = 50;
const TICKS_A_MINUTE = 3600;

setFlagsFromString("--expose-gc");
const collect: () => void = runInNewContext("gc");

interface Choices {
  readonly options?: Record<string, string | number>;
  readonly picks?: Record<string, string>[];
}

interface Played {
  file: Uint8Array;
  readonly rulesMs: number[];
  readonly recordingMs: number[];
}

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);
const at = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))] ?? 0;

/** In milliseconds of processor time. */
function timed(into: number[], work: () => void): void {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  into.push((user + system) / 1000);
}

function heldBytes(): number {
  collect();
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** What a recorder holds just before it ends a stretch. */
function recorderBytes(loaded: LoadedGame, { options = {}, picks = [] }: Choices): number {
  const match = new TestWorld(loaded, 1, options);
  const { state } = match.simulation;
  const start = { ...loaded, version: "0", startedAtMs: 0, seed: [1, 0] as const, options, state };
  const recorders: ReplayRecorder[] = [];
  for (let count = 0; count < RECORDERS; count++) recorders.push(new ReplayRecorder(start, () => {}));
  for (let seat = 0; seat < 4; seat++) match.join(`Bot ${seat}`, true, picks[seat]);
  const step = (): void => {
    const records = match.step();
    for (const recorder of recorders) recorder.tick(records, state);
  };
  while (state.tick < 1190) step();
  const held = heldBytes();
  recorders.length = 0;
  const freed = held - heldBytes();
  match.close();
  return freed / RECORDERS;
}

/** Plays a match three times, and keeps each tick's best times, so that other work on the machine counts for less. */
function play(loaded: LoadedGame, seed: number, choices: Choices): Played {
  const played: Played = { file: new Uint8Array(), rulesMs: [], recordingMs: [] };
  for (let round = 0; round < 3; round++) {
    let tick = 0;
    let lastMs = performance.now();
    const lap = (best: number[]): void => {
      const nowMs = performance.now();
      best[tick] = Math.min(best[tick] ?? Number.POSITIVE_INFINITY, nowMs - lastMs);
      lastMs = nowMs;
    };
    const around = (work: () => void): void => {
      lap(played.rulesMs);
      work();
      lap(played.recordingMs);
      tick++;
    };
    played.file = record(loaded, { ...choices, seed, bots: 4, ticks: 3 * TICKS_A_MINUTE, around });
  }
  return played;
}

function measure(loaded: LoadedGame, choicesFor: (seed: number) => Choices): Record<string, number> {
  const matches = [1, 2, 3].map((seed) => play(loaded, seed, choicesFor(seed)));
  const tickMs = matches.flatMap(({ recordingMs }) => recordingMs);
  const files = matches.map(({ file }) => file);
  const replays = files.map((file) => new Replay(file));
  const [seekMs, verifyMs]: [number[], number[]] = [[], []];
  for (const replay of replays) {
    const playback = new Playback(replay, loaded);
    for (let step = 0; step < 50; step++) timed(seekMs, () => playback.seek((step * 977) % playback.endTick));
    timed(verifyMs, () => {
      const { mismatch, damage } = verifyReplay(replay, loaded);
      if (mismatch || damage) throw new Error(`it does not verify: ${JSON.stringify(mismatch ?? damage)}`);
    });
  }
  const minutes = tickMs.length / TICKS_A_MINUTE;
  const stretches = replays.flatMap((replay) => replay.stretches);
  const figures = {
    "rules and bots, µs a tick": (1000 * sum(matches.flatMap(({ rulesMs }) => rulesMs))) / tickMs.length,
    "recording, µs a tick": (1000 * sum(tickMs)) / tickMs.length,
    "  its longest tick": 1000 * at(tickMs, 1),
    "recorder, kB held": recorderBytes(loaded, choicesFor(1)) / 1000,
    "file, kB a minute": sum(files.map(({ length }) => length)) / 1000 / minutes,
    "  of that, states": sum(stretches.map(({ frames }) => frames.length)) / 1000 / minutes,
    "  of that, records": sum(stretches.map(({ records }) => records.length)) / 1000 / minutes,
    "a seek, median ms": at(seekMs, 0.5),
    "verifying, ms a minute": sum(verifyMs) / minutes,
  };
  return Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, Number(value.toFixed(1))]));
}

const columns = {
  brawl: measure(await withContent(brawl, new URL("../games/brawl/content", import.meta.url)), (seed) => ({
    options: { stage: STAGES[seed % STAGES.length] ?? "", mode: "timed", minutes: 2 },
    picks: FIGHTERS.map((fighter) => ({ fighter, level: "hard" })),
  })),
  tag: measure(asLoaded(tag), () => ({})),
};
console.log(`Node ${process.version}, ${cpus()[0]?.model}; four bots, three matches`);
console.table(
  Object.fromEntries(
    Object.keys(columns.brawl).map((name) => [name, { brawl: columns.brawl[name], tag: columns.tag[name] }]),
  ),
);

// format-1.replay is a match of this game. The file must never be made anew: if this fails, old replays have broken.
import { readFileSync } from "node:fs";
import {
  angle,
  array,
  bool,
  component,
  defineGame,
  effect,
  entity,
  fixed,
  int,
  oneOf,
  quaternion,
  string,
  struct,
  tick,
} from "trifulca";
import { expect, test } from "vitest";
import { Playback } from "./playback.ts";
import { Replay } from "./replay.ts";

const MOODS = ["calm", "cross", "glad"];
const Every = component("every", {
  x: fixed(-99, 99, 1 / 64),
  count: int(-1e9, 1e9),
  untilTick: tick(),
  on: bool(),
  mood: oneOf(MOODS),
  word: string(),
  heading: angle(8),
  turn: quaternion(),
  list: array(struct({ n: int(0, 999), mood: oneOf(MOODS) }), 3),
  friend: entity(),
});
const Mark = component("mark", { kind: int(0, 9) });
const Beep = effect("beep", { pitch: int(0, 999) });

const game = defineGame({
  name: "every",
  players: { min: 1, max: 2 },
  input: {},
  components: [Every, Mark],
  effects: [Beep],
  legends: () => [{ component: Mark, field: "kind", names: ["dot", "dash"] }],
  systems: [],
});

/** What the root had at a tick. */
function valuesAt(tick) {
  const second = Math.floor(tick / 60);
  return {
    x: ((tick * tick) % 4000) / 64 - 30,
    count: second % 2 ? 999_999_999 : -tick,
    untilTick: second % 3 ? second * 60 + 45 : 0,
    on: second % 2 === 1,
    mood: MOODS[second % 3],
    word: ["", "é😀", `second ${second}`][second % 3],
    heading: (((tick % 256) - 128) * Math.PI) / 128,
    turn: second % 2 ? { x: 0.6, y: 0, z: 0, w: 0.8 } : { x: 0, y: 1, z: 0, w: 0 },
    list: Array.from({ length: second % 4 }, (_, at) => ({ n: second + at, mood: MOODS[at] })),
  };
}

/** What the host recorded at a tick after the first. */
function recordsAt(tick) {
  if (tick % 100 === 0) return [{ type: "input", seat: 0, words: [tick / 100, -3] }];
  const values = { third: tick / 3, half: -tick / 2, list: [true, false, null, `at ${tick}`] };
  return tick % 155 === 0 ? [{ type: "game", name: "note", values }] : [];
}

const replay = new Replay(readFileSync(new URL("format-1.replay", import.meta.url)));

test("a replay of format 1 still opens", () => {
  expect(replay.damage).toBeUndefined();
  expect(replay.header).toMatchObject({ game: "every", version: "first", seed: [1, 0], turnBased: false });
  expect(replay.ending).toMatchObject({ ticks: 660, players: [{ name: "Bot 1", outcome: "abandoned" }] });
  const steps = [...replay.steps()];
  expect(steps[0].records).toMatchObject([{ type: "join", seat: 0, name: "Bot 1", bot: true }]);
  expect(steps.slice(1)).toEqual(
    Array.from({ length: 659 }, (_, at) => ({ tick: at + 2, records: recordsAt(at + 2) })),
  );
});

test("it still shows what was played", () => {
  const playback = new Playback(replay, { game, content: undefined });
  const pitches = [];
  for (let tick = 3; tick <= 660; tick += 3) {
    playback.stepForward();
    const scene = playback.frame(0);
    const { turn, heading, ...exact } = valuesAt(tick);
    const [[mark, { kind }]] = scene.query(Mark);
    const { entity: friend } = scene.player(0);
    expect(scene.get(scene.root, Every).toJSON()).toEqual({
      ...exact,
      friend,
      heading: expect.closeTo(heading, 9),
      turn: Object.fromEntries(Object.entries(turn).map(([part, value]) => [part, expect.closeTo(value, 2)])),
    });
    // Its legend had the two names the other way round.
    expect([kind, scene.parent(mark), scene.owner(mark).seat]).toEqual([1, friend, 0]);
    pitches.push(...scene.effects(Beep).map(({ pitch }) => pitch));
  }
  expect(pitches).toEqual([200, 400, 600]);
});

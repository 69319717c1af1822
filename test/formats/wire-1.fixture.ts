// The game of which wire-1.json is a recording. Neither may ever be changed.
import {
  angle,
  array,
  bool,
  component,
  defineGame,
  fixed,
  int,
  oneOf,
  snapshots,
  string,
  tick,
} from "trifulca";

export const Every = component("every", {
  x: fixed(-99, 99, 1 / 64),
  count: int(-1e9, 1e9),
  untilTick: tick(),
  on: bool(),
  mood: oneOf(["calm", "cross"]),
  word: string(),
  heading: angle(8),
  list: array(int(0, 999), 3),
});

export function valuesAt(tick) {
  const step = Math.floor(tick / 10);
  return {
    x: ((tick * tick) % 4000) / 64 - 30,
    count: step % 2 ? 999_999_999 : -tick,
    untilTick: step * 10 + 45,
    on: step % 2 === 1,
    mood: step % 3 ? "calm" : "cross",
    word: ["", "é😀", `step ${step}`][step % 3],
    heading: 0,
    list: Array.from({ length: step % 4 }, (_, at) => step + at),
  };
}

export const game = defineGame({
  name: "every",
  players: { min: 1, max: 2 },
  input: {},
  components: [Every],
  sync: snapshots({ predict: "none", rate: 20 }),
  systems: [
    (world) => {
      world.add(world.root, Every(valuesAt(world.tick)));
      const [, oldest] = world.query(Every);
      if (world.tick % 12 === 0) world.spawn(Every(valuesAt(world.tick)));
      if (oldest && world.tick % 30 === 0) world.despawn(oldest[0]);
    },
  ],
});

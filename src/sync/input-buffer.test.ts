import { expect, test } from "vitest";
import { InputBuffer } from "./input-buffer.ts";

/** Each arrival is [the host's next tick, the stamp, the value]. Returns the changes as [tick, value]. */
function applied(arrivals, { silentFrom = 999, silentTo = 999 } = {}) {
  const announced = new Map();
  const buffer = new InputBuffer(0, [0], ({ tick, words }) => announced.set(tick, words[0]));
  const changes = [];
  for (let tick = 100; tick < 250; tick++) {
    if (tick < silentFrom || tick >= silentTo) buffer.hear(tick);
    for (const [at, stamp, value] of arrivals) if (at === tick) buffer.add(stamp, [value], tick);
    const words = buffer.take(tick)?.words;
    if (words) changes.push([tick, words[0]]);
  }
  expect([...announced]).toEqual(changes);
  return changes.map((change) => change.join(":")).join(" ");
}

test.each([
  [
    "an input on time is applied at its tick",
    [
      [100, 102, 1],
      [104, 105, 0],
    ],
    "102:1 105:0",
  ],
  [
    "a repeat changes nothing",
    [
      [100, 102, 1],
      [101, 103, 0],
      [106, 102, 1],
      [106, 103, 0],
    ],
    "102:1 103:0",
  ],
  [
    "a late press and its release shift together",
    [
      [107, 102, 1],
      [107, 105, 0],
    ],
    "107:1 110:0",
  ],
  [
    "a release that is on time follows its late press",
    [
      [107, 102, 1],
      [108, 109, 0],
    ],
    "107:1 114:0",
  ],
  [
    "the shift wears off",
    [
      [107, 102, 1],
      [120, 121, 0],
    ],
    "107:1 121:0",
  ],
  [
    "a tap over twelve ticks late is not played",
    [
      [120, 102, 1],
      [120, 105, 0],
    ],
    "120:0",
  ],
  ["a hold over twelve ticks late starts now", [[120, 102, 1]], "120:1"],
  [
    "an input over a second early is dropped",
    [
      [100, 161, 1],
      [101, 103, 1],
    ],
    "103:1",
  ],
])("%s", (_, arrivals, expected) => {
  expect(applied(arrivals)).toBe(expected);
});

test("half a second of silence lets go, and the next packet takes hold again", () => {
  expect(applied([[100, 101, 1]], { silentFrom: 111, silentTo: 200 })).toBe("101:1 141:0 200:1");
});

test("restarting again and again cannot push changes ever further ahead", () => {
  const ticks = [];
  const buffer = new InputBuffer(0, [0], ({ tick }) => ticks.push(tick));
  for (let round = 0; round < 4; round++) {
    buffer.restart(100);
    for (let stamp = 89; stamp <= 160; stamp++) buffer.add(stamp, [stamp % 2], 100);
  }
  expect(Math.max(...ticks)).toBe(172);
});

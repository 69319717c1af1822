import fc from "fast-check";
import { expect, test } from "vitest";
import * as math from "./math.ts";
import { Random } from "./random.ts";

const within = (min, max) => fc.double({ min, max, noNaN: true });
const even = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((value) => value / 1000);

test.each([
  ["sin", [even(-1000, 1000)]],
  ["cos", [even(-1000, 1000)]],
  ["atan2", [even(-100, 100), even(-100, 100)]],
  ["exp", [even(-700, 700)]],
  ["log", [within(1e-300, 1e300)]],
  ["pow", [even(0.001, 50), even(-20, 20)]],
])("%s agrees with the built-in one to eleven digits", (name, inputs) => {
  fc.assert(
    fc.property(...inputs, (...values) => {
      const expected = Math[name](...values);
      expect(Math.abs({ ...math }[name](...values) - expected)).toBeLessThan(
        1e-11 * Math.max(1, Math.abs(expected)),
      );
    }),
    { numRuns: 2000 },
  );
});

test("quarter turns and whole powers are exact", () => {
  expect([math.sin(Math.PI), math.cos(Math.PI), math.cos(Math.PI / 2), math.pow(-2, 5)]).toEqual([
    0, -1, 0, -32,
  ]);
});

test("the first draws of successive ticks are evenly spread, and unrelated", () => {
  const random = new Random(0);
  const pairs = Array(64).fill(0);
  let last = 0;
  for (let tick = 0; tick < 64_000; tick++) {
    random.restart(1, 0, tick);
    const next = random.int(0, 7);
    pairs[last * 8 + next]++;
    last = next;
  }
  // With 63 degrees of freedom, chance passes 103 once in a thousand.
  expect(pairs.reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0)).toBeLessThan(103);
});

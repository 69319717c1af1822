import fc from "fast-check";
import { angle, array, entity, fixed, int, oneOf, quaternion, stick, string, struct } from "trifulca";
import { expect, test } from "vitest";
import { dot, slerp } from "./rotation.ts";

function stored(field, value) {
  const misfits = [];
  const store = {
    words: new Int32Array(field.lanes.length),
    texts: [],
    misfit: (name) => misfits.push(name),
  };
  field.write(store, 0, value, "it");
  return { value: field.read(store, 0), misfit: misfits.length > 0 };
}

test.each([
  ["rounds to its step", fixed(-1, 1, 0.01), 0.0712, 0.07, false],
  ["rounds a half away from zero", fixed(-8, 8, 1), -2.5, -3, false],
  ["is clamped", fixed(-1, 1, 0.01), 5, 1, true],
  ["is not a number", fixed(2, 3, 0.5), Number.NaN, 2, true],
  ["is infinite", int(-5, 5), Number.NEGATIVE_INFINITY, -5, true],
  ["wraps round", angle(8), 2.5 * Math.PI, Math.PI / 2, false],
  ["is no choice", oneOf(["a", "b"]), "c", "a", true],
  ["is too long, and is not cut inside an emoji", string(3), "ab😀", "ab", true],
  ["has too many items", array(int(1, 9), 2), [1, 2, 3], [1, 2], true],
  [
    "holds strings",
    array(struct({ s: string() }), 2),
    [{ s: "x" }, { s: "" }],
    [{ s: "x" }, { s: "" }],
    false,
  ],
  ["is off the stick's rim", stick(), { x: -2, y: 0.51 }, { x: -1, y: 0.5 }, true],
  ["is no entity", entity(), -1, 0, true],
  ["is no rotation", quaternion(), { x: 0, y: 0, z: 0, w: 0 }, { x: 0, y: 0, z: 0, w: 1 }, true],
])("a value that %s", (_, field, given, value, misfit) => {
  expect(stored(field, given)).toEqual({ value, misfit });
});

test.each([
  [() => fixed(0, 1e9, 0.001), "does not fit in 32 bits"],
  [() => fixed(1, 0, 1), "needs min < max"],
  [() => int(0, 0.5), "needs whole numbers"],
  [() => oneOf(["a", "a"]), "each only once"],
  [() => string(100_000), "a length from 1 to 256"],
  [() => struct({ x: int }), "struct.x is not a field"],
])("a field that cannot work is refused: %#", (declare, message) => {
  expect(declare).toThrow(message);
});

const part = fc.integer({ min: -1000, max: 1000 });
const rotation = fc
  .record({ x: part, y: part, z: part, w: part })
  .filter((q) => dot(q, q) > 0)
  .map((q) =>
    Object.fromEntries(Object.entries(q).map(([key, value]) => [key, value / Math.sqrt(dot(q, q))])),
  );
const turnBetween = (a, b) => 2 * Math.acos(Math.min(1, Math.abs(dot(a, b))));

test("a stored rotation is within a fifth of a degree", () => {
  fc.assert(fc.property(rotation, (q) => turnBetween(q, stored(quaternion(), q).value) < 0.0035));
});

test("slerp turns at an even rate, the short way", () => {
  fc.assert(
    fc.property(rotation, rotation, fc.nat(100), (a, b, percent) => {
      const expected = (turnBetween(a, b) * percent) / 100;
      expect(Math.abs(turnBetween(a, slerp(a, b, percent / 100)) - expected)).toBeLessThan(1e-4);
    }),
  );
});

test("an angle is blended across its wrap", () => {
  const [[, motion]] = angle(8).motions;
  const out = Float64Array.of(-126);
  motion.blend(out, 0, Int32Array.of(126), 0, 0.25);
  expect(out[0]).toBe(-127);
});

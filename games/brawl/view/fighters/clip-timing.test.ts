import { expect, test } from "vitest";
import { clipSeconds, clipWeight } from "./clip-timing.ts";

test("past its end, a loop wraps and any other clip holds its last pose", () => {
  expect(clipSeconds(45, 0.5, true)).toBeCloseTo(0.25);
  expect(clipSeconds(45, 0.5, false)).toBe(0.5);
});

test("a loop of one pose has a time", () => {
  expect(clipSeconds(45, 0, true)).toBe(0);
});

test("a hit shows at once, though hitlag holds the clip at its start", () => {
  expect(clipWeight("hurt", 0)).toBe(1);
  expect(clipWeight("tumble", 0)).toBe(1);
});

test("an attack has faded in after two ticks, and a return to idle takes longer", () => {
  expect(clipWeight("jab", 1)).toBe(0.5);
  expect(clipWeight("jab", 2)).toBe(1);
  expect(clipWeight("idle", 2)).toBeLessThan(0.5);
});

import { expect, test } from "vitest";
import { Spring } from "./spring.ts";

function path(framesPerSecond: number): number[] {
  const spring = new Spring();
  return Array.from({ length: framesPerSecond }, () => spring.glide(10, 6, 1 / framesPerSecond));
}

test("it is at the same place after half a second at 10 and at 240 frames a second", () => {
  expect(path(10)[4]).toBeCloseTo(path(240)[119], 9);
});

test("it arrives without overshooting", () => {
  const values = path(60);
  expect(Math.max(...values)).toBeLessThanOrEqual(10);
  expect(values.at(-1)).toBeGreaterThan(9.8);
});

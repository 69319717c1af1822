import fc from "fast-check";
import { expect, test } from "vitest";
import { anyShape, between } from "./geometry.fixture.ts";
import { boxShape, Solids, segmentShape, shapePenetration, sweepShape } from "./index.ts";
import { block } from "./play.fixture.ts";

const box = boxShape(1, 1);
const tiles = Array.from({ length: 10 }, (_, i) => block(i, -1, i + 1, 0, i));

test("a ray down the seam between two tiles hits", () => {
  expect(new Solids(tiles).raycast(3, 2, 0, -4)?.distance).toBeCloseTo(2);
});

test("a ray reports the solid, the point and the normal", () => {
  const hit = new Solids(tiles).raycast(4.5, 2, 2, -4);
  expect(hit).toMatchObject({ solid: { tag: 5 }, normalX: 0, normalY: 1 });
  expect(hit?.pointX).toBeCloseTo(5.5);
  expect(new Solids().raycast(0, 0, 1, 1)).toBeUndefined();
});

test("a shape that rounding left slightly sunk sweeps over seams", () => {
  expect(new Solids(tiles).sweep(box, 0.5, 0.498, 8, 0)).toBeUndefined();
});

test("a one-way solid stops only what comes from above", () => {
  const solids = new Solids([{ shape: segmentShape(-1, 0, 1, 0), oneWay: true }]);
  expect(solids.raycast(0, 1, 0, -2)).toBeDefined();
  expect(solids.raycast(0, -1, 0, 2)).toBeUndefined();
  expect(solids.sweep(box, -3, 0, 6, 0)).toBeUndefined();
  expect(solids.raycast(0, 1, 0, -2, { dropThrough: true })).toBeUndefined();
});

test("moving solids can be moved, filtered and cleared", () => {
  const solids = new Solids();
  const near = solids.addMoving(box, 2, 0, 1);
  solids.addMoving(box, 4, 0, 2);
  expect(solids.raycast(0, 0, 9, 0)?.solid).toBe(near);
  expect(solids.raycast(0, 0, 9, 0, { ignore: near })?.solid?.tag).toBe(2);
  expect(solids.raycast(0, 0, 9, 0, { accept: ({ tag }) => tag === 2 })?.solid?.tag).toBe(2);
  near.y = 5;
  expect(solids.raycast(0, 0, 9, 0)?.solid?.tag).toBe(2);
  solids.clearMoving();
  expect(solids.raycast(0, 0, 9, 0)).toBeUndefined();
});

test("numbers that are not finite are refused", () => {
  expect(() => new Solids([{ shape: box, x: Number.NaN, tag: 7 }])).toThrow(/tagged 7 is at \(NaN, 0\)/);
  expect(() => new Solids().raycast(0, 0, Infinity, 0)).toThrow(/must be finite/);
});

test("the broad phase finds what testing every solid finds", () => {
  const at = between(-20, 20);
  const level = fc.array(fc.record({ shape: anyShape, x: at, y: at }), { minLength: 20, maxLength: 60 });
  const point = segmentShape(0, 0, 0, 0);
  fc.assert(
    fc.property(level, at, at, at, at, (all, x, y, dx, dy) => {
      const solids = new Solids(all.map((solid, tag) => ({ ...solid, tag })));
      const big = boxShape(6, 6);
      const inside = all.flatMap((s, tag) =>
        (shapePenetration(big, x, y, s.shape, s.x, s.y)?.depth ?? 0) > 3 / 1024 ? [tag] : [],
      );
      expect(new Set(solids.overlapping(big, x, y).map(({ tag }) => tag))).toEqual(new Set(inside));
      const time = Math.min(...all.map((s) => sweepShape(point, x, y, dx, dy, s.shape, s.x, s.y)?.time ?? 1));
      if (time > 0) expect(solids.raycast(x, y, dx, dy)?.time ?? 1).toBeLessThanOrEqual(time + 1e-6);
    }),
    { numRuns: 200 },
  );
});

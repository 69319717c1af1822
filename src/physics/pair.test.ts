import fc from "fast-check";
import { expect, test } from "vitest";
import { anyShape, between, referenceGap } from "./geometry.fixture.ts";
import {
  boxShape,
  circleShape,
  ShapeHit,
  segmentShape,
  shapePenetration,
  shapesOverlap,
  sweepShape,
} from "./index.ts";

const runs = { numRuns: Number(process.env.RUNS ?? 1000) };
const box = boxShape(1, 1);

test("boxes that touch do not overlap, and slide along each other", () => {
  expect(shapesOverlap(box, 0, 1, box, 0, 0)).toBe(false);
  expect(sweepShape(box, -3, 1, 6, 0, box, 0, 0)).toBeUndefined();
  expect(sweepShape(box, 0, 1, 0, 1, box, 0, 0)).toBeUndefined();
  expect(sweepShape(box, 0, 1, 0, 0, box, 0, 0)).toBeUndefined();
  expect(sweepShape(box, 0, 1, 0, -1, box, 0, 0)).toMatchObject({ time: 0, normalY: 1 });
});

test("a sweep fills the given hit with time, normal and the middle of the contact", () => {
  const out = new ShapeHit();
  expect(sweepShape(box, -3, 0.5, 4, 0, box, 0, 0, out)).toBe(out);
  expect(out).toMatchObject({ time: 0.5, distance: 2, normalX: -1, normalY: 0, pointX: -0.5, pointY: 0.25 });
});

test("a sweep that starts inside hits at once", () => {
  expect(sweepShape(box, 0.75, 0, 5, 0, box, 0, 0)).toMatchObject({ time: 0, depth: 0.25, normalX: 1 });
});

test("circles in the same place part upwards", () => {
  const ball = circleShape(1);
  expect(shapePenetration(ball, 2, 2, ball, 2, 2)).toMatchObject({ depth: 2, normalX: 0, normalY: 1 });
});

test("a point hits a line", () => {
  const hit = sweepShape(segmentShape(0, 0, 0, 0), 0, 1, 0, -2, segmentShape(-1, 0, 1, 0), 0, 0);
  expect(hit?.time).toBeCloseTo(0.5);
});

test("penetration agrees with brute force, and its push parts the shapes", () => {
  fc.assert(
    fc.property(anyShape, anyShape, between(-3, 3), between(-3, 3), (a, b, x, y) => {
      const hit = shapePenetration(a, x, y, b, 0, 0);
      expect(hit?.depth ?? 0).toBeCloseTo(Math.max(0, -referenceGap(a, x, y, b, 0, 0)), 6);
      if (!hit) return;
      expect(referenceGap(a, x + hit.normalX * hit.depth, y + hit.normalY * hit.depth, b, 0, 0)).toBeCloseTo(
        0,
        6,
      );
    }),
    runs,
  );
});

test("a sweep agrees with sampling its path", () => {
  const place = fc.tuple(between(-7, 7), between(-7, 7));
  const point = segmentShape(0, 0, 0, 0);
  fc.assert(
    fc.property(anyShape, anyShape, place, place, (a, b, [x, y], [toX, toY]) => {
      const gapAt = (time: number): number =>
        referenceGap(a, x + (toX - x) * time, y + (toY - y) * time, b, 0, 0);
      fc.pre(gapAt(0) > 1e-6);
      const hit = sweepShape(a, x, y, toX - x, toY - y, b, 0, 0);
      const gaps = Array.from({ length: 41 }, (_, i) => gapAt((i / 40) * (hit?.time ?? 1)));
      expect(Math.min(...gaps)).toBeGreaterThan(-1e-6);
      if (!hit) return;
      expect(gapAt(hit.time)).toBeCloseTo(0, 6);
      const backX = x + (toX - x) * hit.time + hit.normalX;
      const backY = y + (toY - y) * hit.time + hit.normalY;
      expect(referenceGap(a, backX, backY, b, 0, 0)).toBeCloseTo(1, 5);
      expect(referenceGap(point, hit.pointX, hit.pointY, b, 0, 0)).toBeCloseTo(0, 4);
    }),
    runs,
  );
});

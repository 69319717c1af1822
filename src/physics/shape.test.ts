import { expect, test } from "vitest";
import { boxShape, capsuleShape, circleShape, mirrorShape, polygonShape, segmentShape } from "./index.ts";

const polygon = (...flat: number[]) =>
  polygonShape(Array.from({ length: flat.length / 2 }, (_, i) => [flat[2 * i] ?? 0, flat[2 * i + 1] ?? 0]));

test("a capsule's height includes its caps", () => {
  expect(capsuleShape(0.5, 2)).toMatchObject({ minX: -0.5, maxX: 0.5, minY: -1, maxY: 1, thickness: 1 });
  expect(capsuleShape(0.5, 1).corners).toHaveLength(1);
});

test("either winding gives the same polygon", () => {
  expect(polygon(0, 1, 2, 0, 0, 0)).toEqual(polygon(0, 0, 2, 0, 0, 1));
});

test("repeated points and points along a side are dropped", () => {
  expect(polygon(0, 0, 1, 0, 2, 0, 2, 0, 2, 2, 0, 0).corners).toHaveLength(3);
});

test("a mirrored shape reaches the other way", () => {
  expect(mirrorShape(polygon(0, 0, 2, 0, 0, 1))).toEqual(polygon(0, 1, -2, 0, 0, 0));
});

test.each([
  [() => boxShape(0, 1), /boxShape: width is 0/],
  [() => circleShape(Number.NaN), /circleShape: radius is NaN/],
  [() => capsuleShape(1, 1), /must be at least 2/],
  [() => segmentShape(0, 0, Infinity, 0), /point 1 is \(Infinity, 0\)/],
  [() => segmentShape(0, 0, 1, 0, -1), /radius is -1/],
  [() => polygon(), /needs three points/],
  [() => polygon(0, 0, 1, 1, 2, 2), /not in a line/],
  [() => polygon(0, 0, 4, 0, 1, 1, 0, 4), /concave or crosses itself at \(1, 1\)/],
  [() => polygon(0, 0, 1, 1, 1, 0, 0, 1), /crosses itself/],
  [() => polygon(0, 10, -6, -8, 10, 3, -10, 3, 6, -8), /crosses itself/],
  [() => polygon(0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1), /crosses itself/],
])("bad geometry is refused with its cause (%#)", (make, message) => {
  expect(make).toThrow(message);
});

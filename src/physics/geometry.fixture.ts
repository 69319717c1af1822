import fc from "fast-check";
import {
  boxShape,
  type ConvexShape,
  capsuleShape,
  circleShape,
  polygonShape,
  segmentShape,
} from "./index.ts";

type Vertex = { readonly x: number; readonly y: number };

/** Evenly spread, unlike `fc.double`, and often on a quarter so that sides line up exactly. */
export function between(min: number, max: number): fc.Arbitrary<number> {
  const even = fc.noBias(fc.integer({ min: 0, max: 999_983 })).map((n) => min + ((max - min) * n) / 999_983);
  const quarter = even.map((value) => Math.min(max, Math.max(min, Math.round(value * 4) / 4)));
  return fc.oneof({ arbitrary: even, weight: 3 }, quarter);
}

const anyPolygon = fc
  .tuple(
    fc.uniqueArray(fc.integer({ min: 0, max: 11 }), { minLength: 3, maxLength: 7 }),
    between(0, 7),
    between(1, 3),
    fc.constantFrom(0, 0, 0.2),
  )
  .map(([hours, turn, size, radius]) => {
    const angles = hours.sort((a, b) => a - b).map((hour) => turn + (hour * Math.PI) / 6);
    return polygonShape(
      angles.map((angle) => [size * Math.cos(angle), size * Math.sin(angle)]),
      radius,
    );
  });

export const anyCharacter: fc.Arbitrary<ConvexShape> = fc.oneof(
  fc.tuple(between(0.2, 2), between(0.2, 2)).map(([width, height]) => boxShape(width, height)),
  fc
    .tuple(between(0.1, 0.7), between(0, 1.5))
    .map(([radius, rest]) => capsuleShape(radius, 2 * radius + rest)),
);

export const anyBody: fc.Arbitrary<ConvexShape> = fc.oneof(
  anyCharacter,
  between(0.05, 1).map(circleShape),
  anyPolygon,
);

export const anyShape: fc.Arbitrary<ConvexShape> = fc.oneof(
  anyBody,
  anyPolygon,
  fc
    .tuple(between(-3, 3), between(-3, 3), between(-3, 3), between(-3, 3), fc.constantFrom(0, 0.3))
    .map((values) => segmentShape(...values)),
);

/** The signed distance between two shapes, by brute force and sharing no code with the engine. */
export function referenceGap(
  a: ConvexShape,
  ax: number,
  ay: number,
  b: ConvexShape,
  bx: number,
  by: number,
): number {
  const first = a.corners.map(({ x, y }) => ({ x: x + ax, y: y + ay }));
  const second = b.corners.map(({ x, y }) => ({ x: x + bx, y: y + by }));
  // It is the best separation along any axis, and the best axis is a side's normal or joins two corners.
  const axes: Vertex[] = [{ x: 1, y: 0 }];
  for (const corners of [first, second]) {
    for (const [index, to] of corners.entries()) {
      const from = corners.at(index - 1) ?? to;
      axes.push({ x: to.y - from.y, y: from.x - to.x });
    }
  }
  for (const p of first) for (const q of second) axes.push({ x: p.x - q.x, y: p.y - q.y });
  let best = -Infinity;
  for (const axis of axes) {
    const length = Math.hypot(axis.x, axis.y);
    if (length === 0) continue;
    const project = ({ x, y }: Vertex): number => (x * axis.x + y * axis.y) / length;
    const p = first.map(project);
    const q = second.map(project);
    best = Math.max(best, Math.min(...p) - Math.max(...q), Math.min(...q) - Math.max(...p));
  }
  return best - a.radius - b.radius;
}

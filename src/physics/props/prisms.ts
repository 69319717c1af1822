/** Draws flat shapes out in z, as the clouds of points whose hulls a rigid-body engine takes. */
import type { Corner } from "../outline.ts";
import type { ConvexShape } from "../shape.ts";
import { cellsOf } from "../terrain/cells.ts";
import { GRID } from "../terrain/ring.ts";
import type { Vertex } from "../vertex.ts";

/** The hull of anything thinner is unreliable, and no prop can get into the gap that it leaves. */
const THINNEST = 0.004;
/** A line is given this much body. */
const LINE_RADIUS = 0.02;
const SLANT = Math.SQRT1_2;
// biome-ignore format: one turn
const AROUND: readonly Vertex[] = [[1, 0], [SLANT, SLANT], [0, 1], [-SLANT, SLANT], [-1, 0], [-SLANT, -SLANT], [0, -1], [SLANT, -SLANT]];

function cornersOf({ corners, radius }: ConvexShape): readonly Corner[] {
  if (radius === 0 && corners.length >= 3) return corners;
  const reach = Math.max(radius, LINE_RADIUS);
  return corners.flatMap(({ x, y }) => AROUND.map(([dx, dy]) => ({ x: x + dx * reach, y: y + dy * reach })));
}

/** Convex parts of an outline, which may be concave and in either winding. */
export function partsOf(points: readonly Vertex[]): ConvexShape[] {
  const ring = points.map(([x, y]) => ({ x: Math.round(x * GRID), y: Math.round(y * GRID) }));
  return cellsOf([ring], 0, []).map(({ shape }) => shape);
}

export function hullsOf(parts: readonly ConvexShape[], back: number, front: number): Float32Array[] {
  return parts
    .filter(({ corners, radius, thickness }) => corners.length < 3 || radius > 0 || thickness >= THINNEST)
    .map((part) => new Float32Array(cornersOf(part).flatMap(({ x, y }) => [x, y, back, x, y, front])));
}

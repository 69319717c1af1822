/** Measurements of closed outlines in the play plane. */
import type { TerrainRegion, Vertex } from "trifulca/terrain";

export type Outline = readonly Vertex[];

/** Wraps round at either end. */
export function cornerOf<Corner>(ring: readonly Corner[], index: number): Corner {
  const corner = ring[(index + ring.length) % ring.length];
  if (corner === undefined) throw new RangeError("An outline needs at least one point");
  return corner;
}

/** Where an outline meets the upright line at x (`axis` 0), as heights, or the level line at y (1), as xs. */
export function crossings(outline: Outline, axis: 0 | 1, at: number): number[] {
  const other = axis === 0 ? 1 : 0;
  return outline.flatMap((from, index) => {
    const to = cornerOf(outline, index + 1);
    if (from[axis] <= at === to[axis] <= at) return [];
    return from[other] + ((to[other] - from[other]) * (at - from[axis])) / (to[axis] - from[axis]);
  });
}

export function covers(regions: readonly TerrainRegion[], [x, y]: Vertex): boolean {
  const encloses = (outline: Outline): boolean =>
    crossings(outline, 0, x).filter((at) => at > y).length % 2 === 1;
  return regions.some(({ outline, holes }) => encloses(outline) && !holes.some(encloses));
}

/** The distance from a point to an outline's nearest edge. */
export function gapTo(outline: Outline, [x, y]: Vertex): number {
  const gaps = outline.map(([fromX, fromY], index) => {
    const [toX, toY] = cornerOf(outline, index + 1);
    const [alongX, alongY] = [toX - fromX, toY - fromY];
    const share = ((x - fromX) * alongX + (y - fromY) * alongY) / (alongX * alongX + alongY * alongY || 1);
    const nearest = Math.min(1, Math.max(0, share));
    return Math.hypot(x - fromX - alongX * nearest, y - fromY - alongY * nearest);
  });
  return Math.min(...gaps);
}

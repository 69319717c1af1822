/** Flat areas in whole millimetres, on which Clipper is exact. */
import {
  Clipper,
  EndType,
  FillRule,
  JoinType,
  type Path64,
  type Point64,
  PointInPolygonResult,
  type Rect64,
} from "clipper2-ts";
import type { Vertex } from "trifulca/terrain";

export const MM = 1000;

/** Outlines run anticlockwise, and holes clockwise. */
export type Area = Path64[];

/** A ring of an area, and the one that lies next around it. */
export interface Ring {
  readonly path: Path64;
  readonly isHole: boolean;
  readonly bounds: Rect64;
  parent?: Ring | undefined;
}

export function corner(x: number, y: number): Point64 {
  return { x: Math.round(x * MM), y: Math.round(y * MM) };
}

export function inMetres(path: Path64): Vertex[] {
  return path.map(({ x, y }) => [x / MM, y / MM]);
}

export function rectangle(left: number, bottom: number, right: number, top: number): Area {
  return [[corner(left, bottom), corner(right, bottom), corner(right, top), corner(left, top)]];
}

export const merged = (area: Area): Area => Clipper.union(area, FillRule.NonZero);
export const shared = (area: Area, other: Area): Area => Clipper.intersect(area, other, FillRule.NonZero);
export const without = (area: Area, other: Area): Area => Clipper.difference(area, other, FillRule.NonZero);

/** Corners stay sharp. It shrinks by a negative amount. */
export function grown(area: Area, millimetres: number): Area {
  return Clipper.inflatePaths(area, millimetres, JoinType.Miter, EndType.Polygon, 4);
}

/** The longer side of the box around a path, in millimetres. */
export function extentOf(path: Path64): number {
  const { left, right, top, bottom } = Clipper.getBounds(path);
  return Math.max(right - left, bottom - top);
}

/** The innermost of `ringsOf` around a point, other than `except`. */
export function ringAround(rings: readonly Ring[], point: Point64, except?: Ring): Ring | undefined {
  for (let index = except ? rings.indexOf(except) + 1 : 0; index < rings.length; index++) {
    const ring = rings[index];
    if (!ring) continue;
    const { left, right, top, bottom } = ring.bounds;
    if (point.x < left || point.x > right || point.y < top || point.y > bottom) continue;
    if (Clipper.pointInPolygon(point, ring.path) !== PointInPolygonResult.IsOutside) return ring;
  }
  return undefined;
}

/** Rings may touch, so a corner that lies on the other one says nothing. */
function liesOutside({ path }: Ring, other: Ring): boolean {
  for (const point of path) {
    const place = Clipper.pointInPolygon(point, other.path);
    if (place !== PointInPolygonResult.IsOn) return place === PointInPolygonResult.IsOutside;
  }
  return false;
}

function parentOf(rings: readonly Ring[], ring: Ring): Ring | undefined {
  const [first] = ring.path;
  if (!first) return undefined;
  let around = ringAround(rings, first, ring);
  while (around && liesOutside(ring, around)) around = ringAround(rings, first, around);
  return around;
}

/** Smallest first. */
export function ringsOf(area: Area): Ring[] {
  const rings = area
    .map((path) => ({ path, size: Clipper.area(path) }))
    .sort((a, b) => Math.abs(a.size) - Math.abs(b.size))
    .map(({ path, size }): Ring => ({ path, isHole: size < 0, bounds: Clipper.getBounds(path) }));
  for (const ring of rings) ring.parent = parentOf(rings, ring);
  return rings;
}

import type { Point } from "./cells.ts";
import type { Sides } from "./split-screen.ts";
import type { SplitView } from "./views.ts";

const TOUCHING_PIXELS = 1e-6;

/** How far a point is inside the side of a clockwise polygon that starts at `index`. */
function depth(polygon: readonly Point[], index: number, { x, y }: Point): number {
  const from = polygon[index];
  const to = polygon[(index + 1) % polygon.length];
  if (!from || !to) return Infinity;
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (length < TOUCHING_PIXELS) return Infinity;
  return ((to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x)) / length;
}

/** Whether a pixel is in a view's region, or on its edge. */
export function regionHolds({ polygons }: SplitView, pixel: Point): boolean {
  return polygons.some((polygon) =>
    polygon.every((_, index) => depth(polygon, index, pixel) > -TOUCHING_PIXELS),
  );
}

/** The part of a convex polygon where `inside` is not negative. */
function trim(polygon: readonly Point[], inside: (point: Point) => number): Point[] {
  return polygon.flatMap((from, index) => {
    const to = polygon[(index + 1) % polygon.length] ?? from;
    const start = inside(from);
    const end = inside(to);
    const kept = start >= 0 ? [from] : [];
    if (start >= 0 === end >= 0) return kept;
    const share = start / (start - end);
    return [...kept, { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }];
  });
}

function nearestOnSide(from: Point, to: Point, { x, y }: Point): Point {
  const wide = to.x - from.x;
  const high = to.y - from.y;
  const along = ((x - from.x) * wide + (y - from.y) * high) / (wide * wide + high * high || 1);
  const share = Math.max(0, Math.min(1, along));
  return { x: from.x + wide * share, y: from.y + high * share };
}

/**
 * Where a marker belongs for something that would be drawn at `pixel`, outside a view's region: the nearest place
 * that is `inset` pixels inside the region and inside `free`, a rectangle of the screen. There is none if it does
 * not fit.
 */
export function markerPlace(
  { polygons }: SplitView,
  pixel: Point,
  inset: number,
  free: Sides,
): Point | undefined {
  let best: Point | undefined;
  let least = Infinity;
  for (const polygon of polygons) {
    let room = trim(polygon, ({ x }) => x - free.left - inset);
    room = trim(room, ({ x }) => free.right - inset - x);
    room = trim(room, ({ y }) => y - free.top - inset);
    room = trim(room, ({ y }) => free.bottom - inset - y);
    for (const [index] of polygon.entries()) {
      room = trim(room, (point) => Math.min(depth(polygon, index, point), Number.MAX_SAFE_INTEGER) - inset);
    }
    for (const [index, from] of room.entries()) {
      const place = nearestOnSide(from, room[(index + 1) % room.length] ?? from, pixel);
      const away = Math.hypot(place.x - pixel.x, place.y - pixel.y);
      if (away >= least) continue;
      least = away;
      best = place;
    }
  }
  return best;
}

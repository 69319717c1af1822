import type { ShapeHit } from "../hit.ts";
import { shapesOverlap, sweepShape } from "../pair.ts";
import { boxShape, type ConvexShape, capsuleShape } from "../shape.ts";
import type { Solid } from "../solid.ts";
import type { Region } from "./region.ts";
import { cornerAt, GRID, turn } from "./ring.ts";

/** A corner to hang from. A body 1 m wide and 1.8 m tall fits beside it, with its top at `y`. */
export interface Ledge {
  readonly x: number;
  readonly y: number;
  /** -1 if the drop is to the left, 1 if to the right. */
  readonly side: -1 | 1;
}

/** The mover's default. */
const WALKABLE_SLOPE = 1.2;
const BODY_WIDTH = 1;
const BODY_HEIGHT = 1.8;
/** The space beside a ledge: a body's height above it for the climb, and a little more below. */
const DROP = 2;
const SHAFT = boxShape(BODY_WIDTH, DROP + BODY_HEIGHT);
const STANDING = capsuleShape(BODY_WIDTH / 2, BODY_HEIGHT);
/** How high a round foot stands over a corner from which the ground climbs as steeply as it may. */
const FOOT_LIFT = 0.3;
/** A wall may bulge out this far below its corner. The ledge then moves out with it. */
const BULGE = 0.25;
/** Of two ledges this close on one side, only the higher counts. */
const SPACING = 0.5;

function blocked(solids: readonly Solid[], body: ConvexShape, x: number, y: number): boolean {
  return solids.some(
    ({ shape }) =>
      shape.maxX > x + body.minX &&
      shape.minX < x + body.maxX &&
      shape.maxY > y + body.minY &&
      shapesOverlap(body, x, y, shape, 0, 0),
  );
}

function ledgeAt(x: number, y: number, side: -1 | 1, all: readonly Solid[]): Ledge | undefined {
  const reach = BODY_WIDTH + BULGE;
  const solids = all.filter(
    ({ shape }) =>
      shape.maxX > x - reach &&
      shape.minX < x + reach &&
      shape.maxY > y - DROP &&
      shape.minY < y + FOOT_LIFT + BODY_HEIGHT,
  );
  const shaftX = x + side * (BULGE + BODY_WIDTH / 2);
  const shaftY = y + (BODY_HEIGHT - DROP) / 2;
  if (blocked(solids, SHAFT, shaftX, shaftY)) return undefined;
  let free = 1;
  for (const { shape } of solids) {
    free = Math.min(free, sweepShape(SHAFT, shaftX, shaftY, -side * BULGE, 0, shape, 0, 0)?.time ?? 1);
  }
  const ledge = { x: x + (side * Math.round(BULGE * (1 - free) * GRID)) / GRID, y, side };
  return bearsBody(solids, ledge) ? ledge : undefined;
}

/** Whether a body that is lowered over the ledge comes to stand there. */
function bearsBody(solids: readonly Solid[], { x, y }: Ledge): boolean {
  const middle = y + FOOT_LIFT + BODY_HEIGHT / 2;
  if (blocked(solids, STANDING, x, middle)) return false;
  let first: ShapeHit | undefined;
  for (const { shape } of solids) {
    const hit = sweepShape(STANDING, x, middle, 0, -2 * FOOT_LIFT, shape, 0, 0);
    if (hit && hit.time < (first?.time ?? Infinity)) first = hit;
  }
  // A mover grazes corners, which makes them a little steeper to it.
  return first !== undefined && Math.abs(first.normalX) < 0.95 * WALKABLE_SLOPE * first.normalY;
}

/** Every corner where walkable ground ends over a drop, from left to right. */
export function ledgesOf(regions: readonly Region[], solids: readonly Solid[]): Ledge[] {
  const found: Ledge[] = [];
  for (const ring of regions.flatMap(({ patch }) => patch)) {
    for (let index = 0; index < ring.length; index++) {
      const corner = cornerAt(ring, index);
      const before = cornerAt(ring, index - 1);
      const after = cornerAt(ring, index + 1);
      // Ground runs from right to left, since the material is on an edge's left.
      const groundBefore = Math.abs(corner.y - before.y) <= WALKABLE_SLOPE * (before.x - corner.x);
      const groundAfter = Math.abs(after.y - corner.y) <= WALKABLE_SLOPE * (corner.x - after.x);
      if (groundBefore === groundAfter || turn(before, corner, after) <= 0) continue;
      const ledge = ledgeAt(corner.x / GRID, corner.y / GRID, groundBefore ? -1 : 1, solids);
      if (ledge) found.push(ledge);
    }
  }
  const kept: Ledge[] = [];
  for (const ledge of found.sort((a, b) => b.y - a.y)) {
    const crowds = ({ x, y, side }: Ledge): boolean =>
      side === ledge.side && Math.abs(x - ledge.x) < SPACING && y - ledge.y < SPACING;
    if (!kept.some(crowds)) kept.push(ledge);
  }
  return kept.sort((a, b) => a.x - b.x);
}

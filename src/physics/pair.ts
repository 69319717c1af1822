import { locate, ShapeHit } from "./hit.ts";
import { obstacle } from "./obstacle.ts";
import type { ConvexShape } from "./shape.ts";
import { NOISE } from "./tolerance.ts";

/** Whether `a` at (ax, ay) overlaps `b` at (bx, by). Shapes that only touch do not overlap. */
export function shapesOverlap(
  a: ConvexShape,
  ax: number,
  ay: number,
  b: ConvexShape,
  bx: number,
  by: number,
): boolean {
  const x = ax - bx;
  const y = ay - by;
  if (x + a.maxX <= b.minX || x + a.minX >= b.maxX || y + a.maxY <= b.minY || y + a.minY >= b.maxY)
    return false;
  obstacle.load(a, b);
  obstacle.x = x;
  obstacle.y = y;
  obstacle.measure();
  return obstacle.distance < -NOISE;
}

/** The shortest push (`depth` along the normal) that takes `a` out of `b`, or undefined if they do not overlap. */
export function shapePenetration(
  a: ConvexShape,
  ax: number,
  ay: number,
  b: ConvexShape,
  bx: number,
  by: number,
  out?: ShapeHit,
): ShapeHit | undefined {
  if (!shapesOverlap(a, ax, ay, b, bx, by)) return undefined;
  const hit = report(out);
  hit.depth = -obstacle.distance;
  return locate(hit, a, ax, ay, b, bx, by);
}

/**
 * Where `a`, moving from (ax, ay) by (dx, dy), first meets `b`; exact at any speed. Shapes that start
 * overlapped hit at time 0 with a `depth`. Sliding along `b` or leaving it is no hit. If both move,
 * pass the difference of their motions.
 */
export function sweepShape(
  a: ConvexShape,
  ax: number,
  ay: number,
  dx: number,
  dy: number,
  b: ConvexShape,
  bx: number,
  by: number,
  out?: ShapeHit,
): ShapeHit | undefined {
  const length = Math.sqrt(dx * dx + dy * dy);
  obstacle.load(a, b);
  obstacle.x = ax - bx;
  obstacle.y = ay - by;
  obstacle.measure();
  if (obstacle.distance < -NOISE) return shapePenetration(a, ax, ay, b, bx, by, out);
  if (!(dx * obstacle.normalX + dy * obstacle.normalY < -1e-12 * length)) return undefined;
  obstacle.directionX = dx / length;
  obstacle.directionY = dy / length;
  obstacle.margin = a.thickness + b.thickness > NOISE ? 0 : NOISE;
  if (!obstacle.enter() || obstacle.distance > length) return undefined;
  const hit = report(out);
  hit.distance = obstacle.distance;
  hit.time = obstacle.distance / length;
  return locate(hit, a, ax + dx * hit.time, ay + dy * hit.time, b, bx, by);
}

function report(hit: ShapeHit = new ShapeHit()): ShapeHit {
  hit.time = 0;
  hit.distance = 0;
  hit.depth = 0;
  hit.normalX = obstacle.normalX;
  hit.normalY = obstacle.normalY;
  hit.solid = undefined;
  return hit;
}

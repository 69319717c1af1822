import type { ConvexShape } from "./shape.ts";
import type { Solid } from "./solid.ts";

/** What a query found. Pass one as a query's `out` to have it filled in place of a new one. */
export class ShapeHit {
  /** The fraction of the motion done at first contact, from 0 to 1. */
  time = 0;
  /** The length of that part of the motion. */
  distance = 0;
  /** How far the shapes overlap; moving the first by `depth` along the normal parts them. */
  depth = 0;
  /** The unit normal, pointing at the first (moving) shape. */
  normalX = 0;
  normalY = 0;
  /** Where they touch: the middle of the contact, if two flat sides meet. */
  pointX = 0;
  pointY = 0;
  /** The solid that was hit. Undefined for queries between two shapes. */
  solid: Solid | undefined = undefined;
}

/** The part of a shape that reaches furthest in a direction: a corner, or a whole side. */
class Front {
  reach = 0;
  from = 0;
  to = 0;

  /** Looks along the hit's normal (`sign` 1) or against it (-1). `from` and `to` run across it. */
  find(shape: ConvexShape, { normalX, normalY }: ShapeHit, sign: number): void {
    this.reach = -Infinity;
    for (const { x, y } of shape.corners) {
      const reach = sign * (x * normalX + y * normalY) + shape.radius;
      const across = y * normalX - x * normalY;
      if (reach > this.reach + 1e-6) {
        this.reach = reach;
        this.from = across;
        this.to = across;
      } else if (reach > this.reach - 1e-6) {
        this.from = Math.min(this.from, across);
        this.to = Math.max(this.to, across);
      }
    }
  }
}

const frontA = new Front();
const frontB = new Front();

/** Fills in the point of a hit whose normal is known, midway between the two surfaces. */
export function locate(
  hit: ShapeHit,
  a: ConvexShape,
  ax: number,
  ay: number,
  b: ConvexShape,
  bx: number,
  by: number,
): ShapeHit {
  const { normalX, normalY } = hit;
  frontA.find(a, hit, -1);
  frontB.find(b, hit, 1);
  const acrossA = ay * normalX - ax * normalY;
  const acrossB = by * normalX - bx * normalY;
  const from = Math.max(acrossA + frontA.from, acrossB + frontB.from);
  const to = Math.min(acrossA + frontA.to, acrossB + frontB.to);
  const across = (from + to) / 2;
  const along = ((ax + bx) * normalX + (ay + by) * normalY - frontA.reach + frontB.reach) / 2;
  hit.pointX = along * normalX - across * normalY;
  hit.pointY = along * normalY + across * normalX;
  return hit;
}

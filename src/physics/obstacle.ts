import { type ConvexShape, OPPOSITE, OUTLINE } from "./shape.ts";
import { NOISE } from "./tolerance.ts";

/** A side of the obstacle. Its outward normal is (alongY, -alongX). */
class Face {
  x = 0;
  y = 0;
  alongX = 0;
  alongY = 0;
  length = 0;
  /** How far this face recedes when the moving shape's sides recede by 1. */
  mitre = 1;
  /** Itself, at the end of the pool. */
  next: Face = this;
}

/**
 * A fixed shape as a moving shape's origin meets it: their Minkowski difference, which is again a convex
 * polygon with a radius. Every question about two shapes becomes one about a point or a ray, and has a
 * closed-form answer: no iteration, and nothing for a fast body to skip over.
 *
 * Inputs and results are fields because V8 boxes fractional arguments and return values on the heap.
 * Call `load`, set the inputs, then call `measure` or `enter`.
 */
export class Obstacle {
  /** In: the moving shape's position less the fixed shape's. */
  x = 0;
  y = 0;
  /** In, for `enter`: the unit direction of travel. */
  directionX = 0;
  directionY = 0;
  /** In, for `enter`: how much to grow the moving shape first. Negative shrinks it. */
  margin = 0;

  /** Out: the gap (negative in an overlap) from `measure`, or the way travelled from `enter`. */
  distance = 0;
  /** Out: the unit normal, pointing at the moving shape. */
  normalX = 0;
  normalY = 0;
  /** Out: whether the normal belongs to a corner and not to a flat face. */
  onCorner = false;
  /** Out: how many times a negative margin counts there, if the obstacle has no radius. */
  mitre = 1;

  /** Out, from `load`: the two shapes' radii together. */
  radius = 0;

  private readonly first: Face = new Face();
  /** One past the last face in use. */
  private end: Face = this.first;

  load(moving: ConvexShape, fixed: ConvexShape): void {
    let a = moving[OPPOSITE].first;
    let b = fixed[OUTLINE].first;
    let x = moving[OPPOSITE].x + fixed[OUTLINE].x;
    let y = moving[OPPOSITE].y + fixed[OUTLINE].y;
    let face = this.first;
    // Two circles leave no sides at all: one face of no length stands for their centre.
    do {
      const side = a && (!b || a.heading < b.heading) ? a : b;
      const limit = side ? side.heading + NOISE : 0;
      const corner = a ?? moving[OPPOSITE].first;
      let length = 0;
      if (a && a.heading <= limit) {
        length += a.length;
        a = a.next;
      }
      if (b && b.heading <= limit) {
        length += b.length;
        b = b.next;
      }
      face.x = x;
      face.y = y;
      face.alongX = side ? side.alongX : -1;
      face.alongY = side ? side.alongY : 0;
      face.length = length;
      face.mitre = corner ? corner.mitreX * face.alongY - corner.mitreY * face.alongX : 1;
      x += face.alongX * length;
      y += face.alongY * length;
      if (face.next === face) face.next = new Face();
      face = face.next;
    } while (a || b);
    this.end = face;
    this.radius = moving.radius + fixed.radius;
  }

  /** Finds the signed distance between the shapes, and the direction in which it grows fastest. */
  measure(): void {
    let nearest = this.first;
    let height = -Infinity;
    for (let face = this.first; face !== this.end; face = face.next) {
      const above = (this.x - face.x) * face.alongY - (this.y - face.y) * face.alongX;
      if (above > height) {
        height = above;
        nearest = face;
      }
    }
    const x = this.x - nearest.x;
    const y = this.y - nearest.y;
    const along = x * nearest.alongX + y * nearest.alongY;
    const inside = height < -NOISE && nearest.length > 0;
    this.onCorner = !inside && (along < -NOISE || along > nearest.length + NOISE || height < -NOISE);
    if (this.onCorner) {
      const corner = along > 0 ? nearest.length : 0;
      const awayX = x - nearest.alongX * corner;
      const awayY = y - nearest.alongY * corner;
      height = Math.sqrt(awayX * awayX + awayY * awayY);
      this.normalX = awayX / height;
      this.normalY = awayY / height;
    } else {
      this.normalX = nearest.alongY + 0;
      this.normalY = 0 - nearest.alongX;
    }
    this.distance = height - this.radius;
    this.mitre = limitMitre(nearest);
  }

  /**
   * Follows an endless ray that starts outside, and tells whether it gets in.
   * An obstacle with no area needs a margin above 0 to be hit.
   */
  enter(): boolean {
    return this.radius + this.margin > 0 ? this.enterRounded() : this.enterSharp();
  }

  private enterRounded(): boolean {
    const { directionX, directionY } = this;
    const radius = this.radius + this.margin;
    let found = false;
    for (let face = this.first; face !== this.end; face = face.next) {
      const x = this.x - face.x;
      const y = this.y - face.y;
      const closing = directionY * face.alongX - directionX * face.alongY;
      const above = x * face.alongY - y * face.alongX - radius;
      if (closing > 0 && above >= -NOISE) {
        const way = Math.max(0, above / closing);
        const along = (x + directionX * way) * face.alongX + (y + directionY * way) * face.alongY;
        if (along >= -2 * NOISE && along <= face.length + 2 * NOISE) {
          this.distance = way;
          this.meet(face);
          return true;
        }
      }
      // Working from the ray's sideways offset keeps precision when the corner is far away.
      const ahead = -(x * directionX + y * directionY);
      const aside = x * directionY - y * directionX;
      if (ahead <= 0 || Math.abs(aside) >= radius) continue;
      const back = Math.sqrt(radius * radius - aside * aside);
      const way = Math.max(0, ahead - back);
      if (found && way >= this.distance) continue;
      found = true;
      this.distance = way;
      this.normalX = (aside * directionY - back * directionX) / radius;
      this.normalY = (-aside * directionX - back * directionY) / radius;
      this.onCorner = true;
    }
    return found;
  }

  private enterSharp(): boolean {
    const inset = this.radius + this.margin;
    let entered = this.first;
    let entry = -Infinity;
    let exit = Infinity;
    for (let face = this.first; face !== this.end; face = face.next) {
      const closing = this.directionY * face.alongX - this.directionX * face.alongY;
      const above =
        (this.x - face.x) * face.alongY - (this.y - face.y) * face.alongX - inset * limitMitre(face);
      if (closing > 0) {
        const way = above / closing;
        if (way > entry) {
          entry = way;
          entered = face;
        }
      } else if (above >= 0) return false;
      else if (closing < 0) exit = Math.min(exit, above / closing);
    }
    if (entry >= exit) return false;
    this.distance = Math.max(0, entry);
    this.meet(entered);
    return true;
  }

  private meet(face: Face): void {
    // Adding to 0 turns -0 into 0, which a game can compare and hash.
    this.normalX = face.alongY + 0;
    this.normalY = 0 - face.alongX;
    this.onCorner = false;
    this.mitre = limitMitre(face);
  }
}

/** Exact up to a right angle. A sharper tip would otherwise sink in many times the margin. */
function limitMitre({ mitre }: Face): number {
  return mitre < 1 ? 1 : mitre > Math.SQRT2 ? Math.SQRT2 : mitre;
}

/** Shared scratch. Nothing in it outlives the next `load`, so never run a game's code in between. */
export const obstacle: Obstacle = new Obstacle();

import type { Caster } from "./caster.ts";
import { obstacle } from "./obstacle.ts";
import type { PlacedSolid } from "./solid.ts";
import { GRAZE, HOLD, TOUCH } from "./tolerance.ts";

const MAX_PUSHES = 8;
/** Pushing stops here, so that rounding cannot deepen what is left past `TOUCH` and start it again. */
const FREE = 1e-4;
/** Up comes first and wins ties. */
const WAYS_OUT: readonly { readonly x: number; readonly y: number }[] = [
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 1, y: 0 },
  { x: 0, y: -1 },
];

/** Takes a caster's shape out of the solids that it starts in. */
export class Recovery {
  /** In: how far up the body is about to move. A one-way solid does not catch one that outruns it. */
  climb = 0;

  private readonly caster: Caster;
  /** The length of the best way out so far. */
  private shortest = Infinity;
  private depth = 0;
  private normalX = 0;
  private normalY = 0;

  constructor(caster: Caster) {
    this.caster = caster;
  }

  /** Returns false, and leaves the shape where it was, if there is no room for it nearby. */
  run(): boolean {
    const { caster } = this;
    this.findDeepest();
    // The first look found out whether the body is passing through a platform, which the second needs.
    if (caster.passing) this.findDeepest();
    if (this.depth <= TOUCH) return true;
    const { x, y } = caster;
    let pushes = 0;
    for (; pushes < MAX_PUSHES && this.depth > FREE; pushes++) {
      caster.x += this.normalX * this.depth;
      caster.y += this.normalY * this.depth;
      this.findDeepest();
    }
    if (pushes === 1) return true;
    const { x: pushedX, y: pushedY } = caster;
    const nearlyFree = this.depth <= GRAZE;
    const pushed = Math.sqrt((pushedX - x) * (pushedX - x) + (pushedY - y) * (pushedY - y));
    this.shortest = this.depth <= FREE ? pushed : Infinity;
    caster.x = x;
    caster.y = y;
    if (this.escape()) return true;
    if (nearlyFree) {
      caster.x = pushedX;
      caster.y = pushedY;
    }
    return nearlyFree;
  }

  private findDeepest(): PlacedSolid | undefined {
    const { caster } = this;
    let deepest: PlacedSolid | undefined;
    this.depth = 0;
    caster.survey();
    for (let index = 0; index < caster.nearby.count; index++) {
      const solid = caster.nearby.solids[index];
      if (!solid || !caster.sees(solid)) continue;
      caster.load(solid);
      const depth = -obstacle.distance;
      if (solid.oneWay) {
        const rise = Math.max(0, solid.rise);
        if (depth > HOLD + rise) {
          if (obstacle.normalY >= caster.minNormalY) caster.passing = true;
          continue;
        }
        if (this.climb > rise || !caster.holds()) continue;
      }
      if (depth <= this.depth) continue;
      deepest = solid;
      this.depth = depth;
      this.normalX = obstacle.normalX;
      this.normalY = obstacle.normalY;
    }
    return deepest;
  }

  /**
   * Neighbouring tiles push a buried body back and forth between them. This tries each axis straight
   * through them instead, but by less than the body's own size, which cannot carry it through a wall.
   */
  private escape(): boolean {
    const { caster } = this;
    const { x, y, shape } = caster;
    let found = false;
    let bestX = x;
    let bestY = y;
    for (const way of WAYS_OUT) {
      const size = way.x === 0 ? shape.maxY - shape.minY : shape.maxX - shape.minX;
      const limit = Math.min(this.shortest, size - HOLD);
      let travelled = 0;
      for (let push = 0; push < MAX_PUSHES && travelled < limit; push++) {
        caster.x = x + way.x * travelled;
        caster.y = y + way.y * travelled;
        const solid = this.findDeepest();
        if (!solid || this.depth <= FREE) {
          found = true;
          this.shortest = travelled;
          bestX = caster.x;
          bestY = caster.y;
          break;
        }
        // The way out of a solid is the way into it from the far end.
        caster.x = x + way.x * limit;
        caster.y = y + way.y * limit;
        caster.load(solid);
        obstacle.directionX = -way.x;
        obstacle.directionY = -way.y;
        obstacle.margin = 0;
        if (obstacle.distance <= 0 || !obstacle.enter()) break;
        travelled = limit - obstacle.distance;
      }
    }
    caster.x = bestX;
    caster.y = bestY;
    return found;
  }
}

import type { Caster } from "./caster.ts";
import type { Footing } from "./footing.ts";
import { CLEAR, GRAZE, TOUCH } from "./tolerance.ts";

/** Lifts a walking body onto a ledge: up, forward, and down again. */
export class Step {
  /** Out: how far forward the step took the body. */
  stride = 0;

  private readonly caster: Caster;
  private readonly footing: Footing;
  private readonly height: number;

  constructor(caster: Caster, footing: Footing, height: number) {
    this.caster = caster;
    this.footing = footing;
    this.height = height;
  }

  /** Steps to the left (-1) or right (1). On success the footing is the ledge; on failure the body has not moved. */
  climb(side: number): boolean {
    if (this.height === 0) return false;
    const { caster, footing } = this;
    const { x, y, minNormalY } = caster;
    const { radius } = caster.shape;
    // Heights are compared where the body touches, which for a round foot is not its lowest point.
    const footY = y - radius * footing.normalY;
    caster.dx = 0;
    caster.dy = this.height + radius * (1 - footing.normalY) + GRAZE;
    caster.cast();
    caster.advance();
    // A round foot must get this far over the edge before it can stand on it.
    caster.dx = side * (radius * (1 - Math.sqrt(1 - minNormalY * minNormalY)) + CLEAR);
    caster.dy = 0;
    caster.cast();
    caster.advance();
    this.stride = Math.abs(caster.x - x);
    caster.dx = 0;
    caster.dy = y - caster.y;
    if (this.stride > GRAZE && caster.cast() && caster.normalY >= minNormalY) {
      caster.advance();
      const rise = caster.y - radius * caster.normalY - footY;
      if (caster.y > y && rise <= this.height + TOUCH) {
        footing.adopt();
        return true;
      }
    }
    caster.x = x;
    caster.y = y;
    return false;
  }
}

import type { Caster } from "./caster.ts";
import type { PlacedSolid } from "./solid.ts";
import { CLEAR, TOUCH } from "./tolerance.ts";

/** On a steep surface, a gap of `TOUCH` is a much longer way straight down. */
const LOOK_AHEAD = 4 * CLEAR;

/** Finds what a caster's shape can stand on, without moving it. */
export class Footing {
  /** In: how far below to look. 0 finds only ground that the shape touches. */
  reach = 0;

  /** Out: the way down to the ground, and its normal. */
  drop = 0;
  normalX = 0;
  normalY = 1;
  solid: PlacedSolid | undefined = undefined;

  private readonly caster: Caster;

  constructor(caster: Caster) {
    this.caster = caster;
  }

  find(): PlacedSolid | undefined {
    const { caster } = this;
    this.solid = undefined;
    caster.dx = 0;
    caster.dy = -(this.reach + LOOK_AHEAD);
    if (!caster.cast()) return undefined;
    const walkable = caster.normalY >= caster.minNormalY;
    // At a seam in a slope, a box's corner rests on the tile that it only grazes, in line with the one hit.
    this.drop = walkable ? caster.planeDistance : caster.distance;
    if ((this.drop - this.reach) * caster.normalY > TOUCH) return undefined;
    if (walkable) this.adopt();
    else this.findBesideSteep();
    return this.solid;
  }

  /** Takes the surface of the caster's last hit as the ground. */
  adopt(): void {
    this.solid = this.caster.solid;
    this.normalX = this.caster.normalX;
    this.normalY = this.caster.normalY;
  }

  /**
   * A surface too steep to stand on may have the floor at its foot, or a second one facing it. A body
   * wedged between two counts as on level ground, or it could never jump out.
   */
  private findBesideSteep(): void {
    const { caster } = this;
    const { y, normalX, normalY } = caster;
    const downhill = normalX > 0 ? 1 : -1;
    const beyondReach = Math.max(0, this.drop - this.reach);
    caster.y -= this.drop;
    caster.dx = downhill * normalY * LOOK_AHEAD;
    caster.dy = -downhill * normalX * LOOK_AHEAD;
    const solid = caster.cast();
    caster.y = y;
    if (!solid) return;
    const slid = -(caster.dx * caster.normalX + caster.dy * caster.normalY) * caster.time;
    if (slid + beyondReach * caster.normalY > TOUCH) return;
    this.drop -= beyondReach;
    if (caster.normalY >= caster.minNormalY) this.adopt();
    else if (caster.normalX * downhill < 0) {
      this.solid = solid;
      this.normalX = 0;
      this.normalY = 1;
    }
  }
}

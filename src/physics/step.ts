import type { Caster } from "./caster.ts";
import type { Footing } from "./footing.ts";
import { obstacle } from "./obstacle.ts";
import type { PlacedSolid } from "./solid.ts";
import { CLEAR, GRAZE, TOUCH } from "./tolerance.ts";

/**
 * Takes a walking body up or down a ledge, to the left (side -1) or right (1).
 * On success the footing is the new ground; on failure the body has not moved.
 */
export class Step {
  /** Out: how far forward the step took the body. */
  stride = 0;

  private readonly caster: Caster;
  private readonly footing: Footing;
  private readonly height: number;
  private readonly depth: number;
  private touchY = 0;

  constructor(caster: Caster, footing: Footing, height: number, depth: number) {
    this.caster = caster;
    this.footing = footing;
    this.height = height;
    this.depth = depth;
  }

  climb(side: number): boolean {
    const { caster, footing } = this;
    if (this.height === 0 || !footing.solid) return false;
    const { x, y } = caster;
    this.touch(footing.solid);
    const fromY = this.touchY;
    caster.dx = 0;
    caster.dy = this.height + caster.shape.radius * (1 - footing.normalY) + GRAZE;
    caster.cast();
    caster.advance();
    this.passEdge(side);
    caster.dx = 0;
    caster.dy = y - caster.y;
    const ledge = this.stride > GRAZE ? caster.cast() : undefined;
    if (ledge && caster.normalY >= caster.minNormalY) {
      caster.advance();
      this.touch(ledge);
      if (caster.y > y && this.touchY - fromY <= this.height + TOUCH) {
        footing.adopt();
        return true;
      }
    }
    caster.x = x;
    caster.y = y;
    return false;
  }

  /** For a round foot that has rolled onto the steep part of an edge, which hides the ground below. */
  descend(side: number): boolean {
    const { caster, footing } = this;
    if (this.depth === 0 || caster.shape.radius === 0) return false;
    const { x } = caster;
    this.passEdge(side);
    footing.reach = this.depth;
    if (footing.find()) {
      caster.y -= footing.drop;
      return true;
    }
    caster.x = x;
    return false;
  }

  /** Rounding can slip a body just off the edge that it stood on, before it has stepped down. */
  regainEdge(side: number): boolean {
    const { caster, footing } = this;
    if (this.depth === 0) return false;
    const { x } = caster;
    caster.x -= side * TOUCH;
    footing.reach = TOUCH;
    const edge = footing.find();
    caster.x = x;
    if (!edge) return false;
    caster.load(edge);
    return obstacle.distance <= TOUCH;
  }

  /** Moves forward by the part of a round foot that is too steep to stand on. */
  private passEdge(side: number): void {
    const { caster } = this;
    const { minNormalY } = caster;
    caster.dx = side * (caster.shape.radius * (1 - Math.sqrt(1 - minNormalY * minNormalY)) + CLEAR);
    caster.dy = 0;
    caster.cast();
    caster.advance();
    this.stride = caster.distance;
  }

  /** Heights are compared where the body touches, which for a round foot is not its lowest point. */
  private touch(solid: PlacedSolid): void {
    const { caster } = this;
    caster.load(solid);
    this.touchY = caster.y - (caster.shape.radius + obstacle.distance) * obstacle.normalY;
  }
}

import { Bounds, BroadPhase, meets, Nearby } from "./broad-phase.ts";
import { locate, ShapeHit } from "./hit.ts";
import { obstacle } from "./obstacle.ts";
import { type ConvexShape, segmentShape } from "./shape.ts";
import type { PlacedSolid, SolidFilter } from "./solid.ts";
import { GRAZE, NOISE } from "./tolerance.ts";

export const POINT: ConvexShape = segmentShape(0, 0, 0, 0);
export const EVERY_SOLID: SolidFilter = {};

/**
 * Carries one shape through a level. `begin` forgets everything, so no result depends on earlier use.
 *
 * A cast finds the first solid that the shape would hit if it were `GRAZE` smaller all round, takes the
 * normal there, and stops where the whole shape first touches that solid. The smaller shape is always
 * clear of the surface, so a body that rounding left slightly sunk never meets a tile's inner sides.
 */
export class Caster {
  shape: ConvexShape = POINT;
  x = 0;
  y = 0;
  /** In: the motion for `cast`. */
  dx = 0;
  dy = 0;
  /** In: how far around the shape `survey` looks. */
  range = 0;
  dropThrough = false;
  /** One-way solids block only where their normal's y is at least this. */
  minNormalY = NOISE;
  /** The feet are inside a one-way solid, so the corners of its neighbours must not catch them. */
  passing = false;

  /** Out: the fraction of the motion that is free, its length, and what ended it. */
  time = 0;
  distance = 0;
  /** Out: the way to the plane of the side that was hit. Less than `distance` when a neighbour's side is met first. */
  planeDistance = 0;
  normalX = 0;
  normalY = 0;
  solid: PlacedSolid | undefined = undefined;

  readonly nearby: Nearby = new Nearby();
  private readonly region: Bounds = new Bounds();
  private level: BroadPhase = new BroadPhase([]);
  private ignore: SolidFilter["ignore"] = undefined;
  private accept: SolidFilter["accept"] = undefined;

  begin(level: BroadPhase, shape: ConvexShape, filter: SolidFilter): void {
    this.level = level;
    this.shape = shape;
    this.ignore = filter.ignore;
    this.accept = filter.accept;
    this.dropThrough = filter.dropThrough === true;
    this.passing = false;
    this.range = 0;
    this.nearby.minX = Infinity;
  }

  /** Makes `nearby` cover the shape where it stands. Follow with `sees` and `load` on each solid. */
  survey(): void {
    this.dx = 0;
    this.dy = 0;
    this.cover();
  }

  /** Whether the solid passes the filter and is near the last cast or survey. */
  sees(solid: PlacedSolid): boolean {
    if (!meets(solid, this.region) || solid === this.ignore || (solid.oneWay && this.dropThrough))
      return false;
    return this.accept === undefined || this.accept(solid);
  }

  /** Leaves the gap to the solid, and its normal, in `obstacle`. */
  load(solid: PlacedSolid): void {
    obstacle.load(this.shape, solid.shape);
    obstacle.x = this.x - solid.x;
    obstacle.y = this.y - solid.y;
    obstacle.measure();
  }

  /** Whether a one-way solid holds the shape up at the normal now in `obstacle`. */
  holds(): boolean {
    return obstacle.normalY >= this.minNormalY && !(this.passing && obstacle.onCorner);
  }

  /** Tries the motion (dx, dy) without making it, and returns the solid in the way. */
  cast(): PlacedSolid | undefined {
    const length = Math.sqrt(this.dx * this.dx + this.dy * this.dy);
    this.solid = undefined;
    this.time = 1;
    this.distance = length;
    if (length === 0) return undefined;
    this.cover();
    const directionX = this.dx / length;
    const directionY = this.dy / length;
    // A thin shape has less to give. A point gives nothing, or it would slip between two tiles.
    const give = this.shape.thickness > NOISE ? Math.min(GRAZE, this.shape.thickness / 4) : -NOISE;
    let earliest = Infinity;
    for (let index = 0; index < this.nearby.count; index++) {
      const solid = this.nearby.solids[index];
      if (!solid || !this.sees(solid)) continue;
      this.load(solid);
      const gap = obstacle.distance;
      // The gap to a convex solid never shrinks again once it has stopped shrinking.
      if (gap > length || directionX * obstacle.normalX + directionY * obstacle.normalY > -1e-12) continue;
      obstacle.directionX = directionX;
      obstacle.directionY = directionY;
      obstacle.margin = -give;
      const limit =
        obstacle.radius < give ? (obstacle.radius - give) * obstacle.mitre - obstacle.radius : -give;
      if (gap > limit) {
        if (!obstacle.enter()) continue;
      } else if (solid.oneWay && gap < limit - 2 * NOISE) continue;
      else obstacle.distance = 0;
      const { distance: deep, normalX, normalY } = obstacle;
      if (deep >= earliest || (solid.oneWay && !this.holds())) continue;
      const closing = -(directionX * normalX + directionY * normalY);
      const plane = obstacle.radius === 0 ? Math.max(0, deep - (give * obstacle.mitre) / closing) : Infinity;
      obstacle.margin = 0;
      const touch = gap <= 0 ? 0 : give > 0 && obstacle.enter() ? obstacle.distance : deep;
      if (touch > length) continue;
      earliest = deep;
      this.solid = solid;
      this.distance = touch;
      this.planeDistance = Math.min(touch, plane);
      this.time = touch / length;
      this.normalX = normalX;
      this.normalY = normalY;
    }
    return this.solid;
  }

  /** Makes the free part of the last cast. */
  advance(): void {
    this.x += this.dx * this.time;
    this.y += this.dy * this.time;
  }

  /** Describes the contact with `solid` at the present position, using the last cast's results. */
  report(solid: PlacedSolid, hit: ShapeHit = new ShapeHit()): ShapeHit {
    hit.time = this.time;
    hit.distance = this.distance;
    hit.depth = 0;
    hit.normalX = this.normalX;
    hit.normalY = this.normalY;
    hit.solid = solid;
    return locate(hit, this.shape, this.x, this.y, solid.shape, solid.x, solid.y);
  }

  /** Searches the broad phase only when the path leaves what was last gathered: once, for most moves. */
  private cover(): void {
    const { region, nearby, shape, range } = this;
    // Bounds that only touch matter to a point alone; for a body they would be every floor tile below it.
    const slack = shape.thickness > NOISE ? 0 : NOISE;
    region.minX = this.x + shape.minX + Math.min(0, this.dx) - slack;
    region.minY = this.y + shape.minY + Math.min(0, this.dy) - slack;
    region.maxX = this.x + shape.maxX + Math.max(0, this.dx) + slack;
    region.maxY = this.y + shape.maxY + Math.max(0, this.dy) + slack;
    const across = region.minX >= nearby.minX && region.maxX <= nearby.maxX;
    if (across && region.minY >= nearby.minY && region.maxY <= nearby.maxY) return;
    nearby.minX = region.minX - range;
    nearby.minY = region.minY - range;
    nearby.maxX = region.maxX + range;
    nearby.maxY = region.maxY + range;
    this.level.gather(nearby);
  }
}

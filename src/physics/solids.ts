import { BroadPhase } from "./broad-phase.ts";
import { Caster, EVERY_SOLID, POINT } from "./caster.ts";
import type { ShapeHit } from "./hit.ts";
import { obstacle } from "./obstacle.ts";
import type { ConvexShape } from "./shape.ts";
import { type MovingSolid, PlacedSolid, type Solid, type SolidFilter, type SolidInit } from "./solid.ts";
import { TOUCH } from "./tolerance.ts";

/** Key of the part of `Solids` that only this folder reads. */
export const LEVEL: unique symbol = Symbol("broad phase");

/**
 * Everything that bodies collide with. Fixed solids are indexed once. Moving ones are not game state:
 * clear them and add them again from the world on every tick, and rollback needs nothing more.
 */
export class Solids {
  /** @internal */
  readonly [LEVEL]: BroadPhase;
  private readonly caster: Caster = new Caster();

  constructor(fixed: Iterable<SolidInit> = []) {
    this[LEVEL] = new BroadPhase(
      Array.from(fixed, ({ shape, x = 0, y = 0, tag = 0, oneWay = false }: SolidInit) =>
        new PlacedSolid(shape).place(shape, x, y, tag, oneWay),
      ),
    );
  }

  /** Removes every moving solid. Their objects are reused, so keep none past this call. */
  clearMoving(): void {
    this[LEVEL].clearMoving();
  }

  /** Adds a platform, crate, body or piece of terrain. Each costs every query one bounds test. */
  addMoving(shape: ConvexShape, x: number, y: number, tag: number = 0, oneWay: boolean = false): MovingSolid {
    return this[LEVEL].addMoving(shape, x, y, tag, oneWay);
  }

  /**
   * The first solid that stops `shape` moving from (x, y) by (dx, dy). Like a mover, it passes over what
   * it would graze by about 1/256, and a solid that it starts in stops it only from going deeper.
   */
  sweep(
    shape: ConvexShape,
    x: number,
    y: number,
    dx: number,
    dy: number,
    filter: SolidFilter = EVERY_SOLID,
    out?: ShapeHit,
  ): ShapeHit | undefined {
    if (!Number.isFinite(x + y + dx * dx + dy * dy)) {
      throw new RangeError(
        `Solids: cannot cast from (${x}, ${y}) by (${dx}, ${dy}); all must be finite numbers`,
      );
    }
    const { caster } = this;
    caster.begin(this[LEVEL], shape, filter);
    caster.x = x;
    caster.y = y;
    caster.dx = dx;
    caster.dy = dy;
    const solid = caster.cast();
    caster.advance();
    return solid && caster.report(solid, out);
  }

  /** The first solid on the line from (x, y) to (x + dx, y + dy): the sweep of a point, with no grazing. */
  raycast(
    x: number,
    y: number,
    dx: number,
    dy: number,
    filter?: SolidFilter,
    out?: ShapeHit,
  ): ShapeHit | undefined {
    return this.sweep(POINT, x, y, dx, dy, filter, out);
  }

  /** The solids that `shape` at (x, y) is inside of, not those it rests against. Empties and fills `out`. */
  overlapping(
    shape: ConvexShape,
    x: number,
    y: number,
    filter: SolidFilter = EVERY_SOLID,
    out: Solid[] = [],
  ): Solid[] {
    const { caster } = this;
    caster.begin(this[LEVEL], shape, filter);
    caster.x = x;
    caster.y = y;
    caster.survey();
    let count = 0;
    for (let index = 0; index < caster.nearby.count; index++) {
      const solid = caster.nearby.solids[index];
      if (!solid || !caster.sees(solid)) continue;
      caster.load(solid);
      if (obstacle.distance < -TOUCH) out[count++] = solid;
    }
    out.length = count;
    return out;
  }
}

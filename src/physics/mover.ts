import { Caster, EVERY_SOLID } from "./caster.ts";
import type { MoveContacts } from "./contacts.ts";
import { Footing } from "./footing.ts";
import type { ShapeHit } from "./hit.ts";
import { Motion } from "./motion.ts";
import type { CollisionResponse } from "./response.ts";
import type { ConvexShape } from "./shape.ts";
import type { SolidFilter } from "./solid.ts";
import { LEVEL, type Solids } from "./solids.ts";
import { CLEAR, NOISE } from "./tolerance.ts";

/** What a mover moves. Each property is read once and written once, so accessors are fine. */
export interface MovingBody {
  x: number;
  y: number;
  vx: number;
  vy: number;
}

/** How a mover's bodies treat the ground. */
export interface MoverSettings {
  /** The steepest walkable ground as rise over run, up to 10: 1 is 45°. Default 1.2, about 50°. */
  readonly maxSlope?: number;
  /** From 0 to 1. Speed along the ground is `vx` times 1 ∓ slopeEffect × sin(slope), up and down. Default 0.5. */
  readonly slopeEffect?: number;
  /** The highest ledge that a walking body steps onto. Default 0. */
  readonly stepHeight?: number;
  /** The deepest ledge that it steps down without leaving the ground. Slopes need none. Default 0. */
  readonly snapDistance?: number;
}

/** What differs from one move to the next. */
export interface MoveOptions extends SolidFilter {
  /** `bounceResponse(…)` or the game's own. Left out, the body slides. */
  readonly response?: CollisionResponse | undefined;
}

/** A thinner body could be rounded to the far side of a wall. */
const MIN_THICKNESS = 2 * CLEAR;
/** Ground steeper than this can be touched and yet be further below than a probe looks. */
const MAX_SLOPE = 10;

/**
 * Moves bodies through solids, with y up and no tunnelling at any speed. It remembers nothing between
 * moves, so one mover serves every body and every re-run tick. Gravity and friction are the game's.
 */
export class Mover {
  private readonly caster: Caster = new Caster();
  private readonly motion: Motion;
  private readonly snapDistance: number;
  /** Probes have their own caster, so that a response can make one in the middle of a move. */
  private readonly probe: Caster = new Caster();
  private readonly probeFooting: Footing = new Footing(this.probe);
  private moving = false;

  constructor({ maxSlope = 1.2, slopeEffect = 0.5, stepHeight = 0, snapDistance = 0 }: MoverSettings = {}) {
    requireWithin("maxSlope", maxSlope, MAX_SLOPE);
    requireWithin("slopeEffect", slopeEffect, 1);
    requireWithin("stepHeight", stepHeight, Infinity);
    requireWithin("snapDistance", snapDistance, Infinity);
    this.caster.minNormalY = 1 / Math.sqrt(1 + maxSlope * maxSlope) - NOISE;
    this.probe.minNormalY = this.caster.minNormalY;
    this.snapDistance = snapDistance;
    this.motion = new Motion(this.caster, { maxSlope, slopeEffect, stepHeight, snapDistance });
  }

  /**
   * Pushes the body out of any solid it is in, then moves it by its velocity for the time `dt`
   * (1/60 for velocities in units a second, 1 for units a tick). A body that touches walkable ground
   * with `vy` at most 0 walks along it at `vx`; any other flies.
   */
  move(
    solids: Solids,
    shape: ConvexShape,
    body: MovingBody,
    dt: number,
    options: MoveOptions = EVERY_SOLID,
  ): MoveContacts {
    const { caster, motion } = this;
    const { x, y, vx, vy } = body;
    const travel = Math.sqrt(vx * vx + vy * vy) * dt;
    if (!(Number.isFinite(x + y + travel * travel) && dt >= 0)) {
      throw new RangeError(
        `Mover: cannot move from (${x}, ${y}) at (${vx}, ${vy}) for ${dt}; all must be finite, and dt 0 or more`,
      );
    }
    if (shape.thickness < MIN_THICKNESS) {
      throw new RangeError(
        `Mover: the shape is ${shape.thickness} thick and a body needs 1/32; for a point use Solids.raycast`,
      );
    }
    if (this.moving) throw new Error("Mover: a response called move on its own mover; use a second Mover");
    caster.begin(solids[LEVEL], shape, options);
    caster.x = x;
    caster.y = y;
    // Only a guess at what the move will need: a cast that goes further searches again.
    caster.range = Math.min(travel, shape.thickness) * 2.5 + this.snapDistance + 5 * CLEAR;
    motion.vx = vx;
    motion.vy = vy;
    motion.dt = dt;
    motion.response = options.response;
    this.moving = true;
    try {
      motion.run();
    } finally {
      this.moving = false;
    }
    body.x = caster.x;
    body.y = caster.y;
    body.vx = motion.vx;
    body.vy = motion.vy;
    return motion.contacts;
  }

  /**
   * The ground that `shape` at (x, y) would stand on if lowered by up to `maxDistance`, or undefined if
   * there is none or it is too steep. With 0 it tells whether the shape is standing.
   */
  probeGround(
    solids: Solids,
    shape: ConvexShape,
    x: number,
    y: number,
    maxDistance: number,
    filter: SolidFilter = EVERY_SOLID,
    out?: ShapeHit,
  ): ShapeHit | undefined {
    if (!(Number.isFinite(x + y + maxDistance * maxDistance) && maxDistance >= 0)) {
      throw new RangeError(
        `Mover: cannot probe ${maxDistance} below (${x}, ${y}); all must be finite, and the distance 0 or more`,
      );
    }
    const { probe, probeFooting: footing } = this;
    probe.begin(solids[LEVEL], shape, filter);
    probe.x = x;
    probe.y = y;
    footing.reach = maxDistance;
    const ground = footing.find();
    if (!ground) return undefined;
    probe.y -= footing.drop;
    probe.distance = footing.drop;
    probe.time = footing.drop < maxDistance ? footing.drop / maxDistance : Math.sign(maxDistance);
    probe.normalX = footing.normalX;
    probe.normalY = footing.normalY;
    return probe.report(ground, out);
  }
}

function requireWithin(name: string, value: number, max: number): void {
  if (Number.isFinite(value) && value >= 0 && value <= max) return;
  const range = max === Infinity ? "a finite number, 0 or more" : `from 0 to ${max}`;
  throw new RangeError(`Mover: ${name} is ${value}; it must be ${range}`);
}

import type { Entity } from "../../sim/entity.ts";
import type { Post } from "../../sim/message.ts";
import type { World } from "../../sim/world.ts";
import type { WorldView } from "../../sim/world-view.ts";
import type { Fields } from "../../wire/field.ts";
import { dot, NO_ROTATION, type Quaternion } from "../../wire/rotation.ts";
import { circleShape } from "../shape.ts";
import type { Solid } from "../solid.ts";
import type { Solids } from "../solids.ts";
import { BoxOutline, type HalfSize, outlineBox } from "./box-outline.ts";
import { Course, FALLS, LANDS, RESTS } from "./course.ts";
import { PropEasing } from "./easing.ts";
import { forecast } from "./forecast.ts";
import { PropPose } from "./pose.ts";
import { courseIn, PackedCourse, packCourse, SERIALS, setCourse } from "./prop.ts";
import { PropHost, type PropHostOptions } from "./prop-host.ts";
import type { Tuning } from "./tracker.ts";

/** What holds for all of a game's props. */
export interface PropSettings {
  /** Downward, in metres a second squared. */
  readonly gravity: number;
  /** Of every surface. The default is 0.6. */
  readonly friction?: number;
  /** The share of its speed that a prop rebounds with, from 0 to 1. The default is 0.15. */
  readonly bounce?: number;
  /** How many metres a moving prop may be off before the host corrects it. The default is 0.2. */
  readonly tolerance?: number;
}

/** Metres a second, and radians a second about the world's axes, up to 20. What is left out is 0. */
export interface PropVelocity {
  readonly vx?: number;
  readonly vy?: number;
  readonly vz?: number;
  readonly spinX?: number;
  readonly spinY?: number;
  readonly spinZ?: number;
}

/** Where a prop starts, in metres, and how it is moving then. */
export interface PropPlacement extends PropVelocity {
  readonly x: number;
  readonly y: number;
  readonly z?: number;
  readonly rotation?: Quaternion;
}

const course = new Course();
const now = new PropPose();
const MIDDLE = circleShape(1 / 64);

/**
 * Rigid bodies that tumble in three dimensions. Only the host simulates them: a world holds each one's course,
 * which the rules and views read alike. This object holds only settings, so every room can share it.
 */
export class Props {
  private readonly tuning: Tuning;

  constructor({ gravity, friction = 0.6, bounce = 0.15, tolerance = 0.2 }: PropSettings) {
    for (const [name, value] of Object.entries({ gravity, friction, tolerance })) {
      if (!(value > 0 && value < Infinity))
        throw new RangeError(`Props: ${name} is ${value}; it must be above 0`);
    }
    if (!(bounce >= 0 && bounce <= 1)) throw new RangeError(`Props: bounce is ${bounce}; it must be 0 to 1`);
    this.tuning = { gravity, friction, bounce, tolerance };
  }

  /** Makes an entity a prop, or puts a prop somewhere else. With no velocity it waits there for the host. */
  place<I extends Fields>(world: World<I>, entity: Entity, placement: PropPlacement, tick: number): void {
    const { x, y, z = 0, rotation = NO_ROTATION } = placement;
    const size = dot(rotation, rotation);
    if (!(Number.isFinite(x + y + z + size) && size > 0)) {
      throw new RangeError(
        `Props: cannot place at (${x}, ${y}, ${z}); it needs finite numbers and a real rotation`,
      );
    }
    // A serial that starts from the tick tells a prop that was removed and added from the one before.
    const placed = world.has(entity, PackedCourse)
      ? courseIn(world, entity, course)
      : Object.assign(new Course(), { serial: tick });
    Object.assign(placed, { x, y, z }).rotation.set(rotation.x, rotation.y, rotation.z, rotation.w);
    launch(placed, tick, placement);
    placed.mode = placed.vx === 0 && placed.vy === 0 && placed.vz === 0 ? RESTS : FALLS;
    world.add(entity, PackedCourse(packCourse(placed)));
  }

  /** Where a prop is at a tick of the game's own clock, which may have a fraction. Pass `out` to have it reused. */
  pose<I extends Fields>(world: WorldView<I>, entity: Entity, tick: number, out = new PropPose()): PropPose {
    return courseIn(world, entity, course).poseAt(tick, this.tuning, out);
  }

  /**
   * Replaces a prop's velocity, at once and on every machine. `ground` says what it will come down on until the
   * host knows better: a height, or solids to look through. Left out, that is the floor that it was on or over.
   */
  kick<I extends Fields>(
    world: World<I>,
    entity: Entity,
    tick: number,
    velocity: PropVelocity,
    ground?: number | Solids,
  ): void {
    const { x, y, z, rotation } = courseIn(world, entity, course).poseAt(tick, this.tuning, now);
    Object.assign(course, { x, y, z }).rotation.copy(rotation);
    launch(course, tick, velocity);
    if (typeof ground === "object") this.lookAhead(ground);
    else if (ground !== undefined || course.mode !== FALLS) {
      const bottom = y - course.reachDown(course.rotation);
      course.floor = Math.min(bottom, ground ?? (course.mode === LANDS ? course.floor : bottom));
      course.mode = LANDS;
    }
    setCourse(world.get(entity, PackedCourse), packCourse(course));
  }

  /**
   * The silhouette of a box in the play plane, for `Solids.addMoving`. Pass `out` to have it reused: nothing is
   * then allocated while the box rests.
   */
  boxOutline(pose: PropPose, halfSize: HalfSize, out = new BoxOutline()): BoxOutline {
    return outlineBox(pose, halfSize, out);
  }

  /** Makes what a view needs to draw one prop smoothly. */
  easing(): PropEasing {
    return new PropEasing(this.tuning);
  }

  /** Starts the rigid bodies of one match. Call it in the game's `host`, and close it there. */
  host<I extends Fields, Content>(post: Post, options: PropHostOptions<I, Content>): PropHost<I, Content> {
    return new PropHost(post, options, this.tuning);
  }

  private lookAhead(solids: Solids): void {
    // The prop's own outline may be among the solids.
    const own = solids.overlapping(MIDDLE, course.x, course.y);
    const filter = { accept: (solid: Solid): boolean => !own.includes(solid) };
    let ball = MIDDLE;
    forecast(course, this.tuning.gravity, (from, by, radius) => {
      if (ball.radius !== radius) ball = circleShape(radius);
      return solids.sweep(ball, from.x, from.y, by.x, by.y, filter);
    });
  }
}

/** Starts a new course, which voids any record that the host made of the one before. */
function launch(launched: Course, tick: number, velocity: PropVelocity): void {
  const { vx = 0, vy = 0, vz = 0, spinX = 0, spinY = 0, spinZ = 0 } = velocity;
  if (!Number.isFinite(vx + vy + vz + spinX + spinY + spinZ)) {
    throw new RangeError(
      `Props: the velocity (${vx}, ${vy}, ${vz}) and spin (${spinX}, ${spinY}, ${spinZ}) must be finite numbers`,
    );
  }
  if (!(Number.isInteger(tick) && tick >= 0)) {
    throw new RangeError(`Props: the tick is ${tick}; it must be a whole number, 0 or more`);
  }
  const serial = (launched.serial + 1) % SERIALS;
  Object.assign(launched, { tick, serial, vx, vy, vz, spinX, spinY, spinZ, wallTicks: 0 });
}

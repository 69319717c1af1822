import type { Entity } from "../../sim/entity.ts";
import { TICKS_PER_SECOND } from "../../sim/sync-settings.ts";
import type { WorldView } from "../../sim/world-view.ts";
import { dot, type Quaternion } from "../../wire/rotation.ts";
import { Course, DRIFTS, LANDS, RESTS } from "./course.ts";
import { forecast } from "./forecast.ts";
import { PropPose, Rotation } from "./pose.ts";
import { courseIn, PackedCourse, type PropValues, packCourse, REACH, serialIn } from "./prop.ts";
import type { Material, PropShape, RigidBody } from "./rigid-bodies.ts";

/** What a tracker needs of `Props`. */
export interface Tuning extends Material {
  readonly tolerance: number;
}

/** A body whose every point is slower than this, in metres a second, is calm. */
const CALM_SPEED = 0.08;
/** So is a wedged one that shivers, if it gets no farther than this in that many steps. */
const SHIVER = 0.03;
const SHIVER_STEPS = 20;
/** After this many calm steps it is told to be at rest, and after that many it needs no more. */
const RESTING_STEPS = 3;
const SETTLED_STEPS = 12;
/** How far a resting prop may be from where it is shown, since any gap in a stack can be seen. */
const RESTING_TOLERANCE = 0.018;
/** A prop that lies on something gets this share of the tolerance of one in flight, for the same reason. */
const CARRIED_SHARE = 0.25;
/** A wrong angle is harder to see than a wrong place, while a body tumbles. */
const TUMBLE_WEIGHT = 0.35;
/** A body whose velocity changes by less than this share of gravity is being carried, not braked. */
const STEADY = 0.15;
/** One steady step may be a coincidence of an impact. */
const CARRIED_STEPS = 3;

const actual = new Course();
const told = new Course();
const shown = new PropPose();

/** Follows one rigid body, and says when the course that the world holds for it is no longer good. */
export class Tracker {
  readonly entity: Entity;
  readonly body: RigidBody;
  /** The serial of the last placing or kick that the body was given. */
  serial = -1;
  /** It has left the space that props can be in, and stays there until it is placed again. */
  lost = false;
  private readonly half: readonly [number, number, number];
  /** From its origin to its farthest point. */
  private readonly reach: number;
  private readonly last = new Course();
  private calmSteps = 0;
  private steadySteps = 0;
  /** Where it has stayed for `stillSteps`. */
  private readonly anchor = { x: 0, y: 0, z: 0, rotation: new Rotation() };
  private stillSteps = 0;
  /** Its course came from the rules, which know less of what lies ahead. */
  private unchecked = false;

  constructor(entity: Entity, body: RigidBody, shape: PropShape) {
    this.entity = entity;
    this.body = body;
    if ("box" in shape) {
      this.half = shape.box;
      this.reach = Math.sqrt(shape.box.reduce((sum, half) => sum + half * half, 0));
    } else {
      const { prism, back, front } = shape;
      const span = (values: number[]): number => Math.max(...values) - Math.min(...values);
      const least = Math.min(span(prism.map(([x]) => x)), span(prism.map(([, y]) => y)), front - back);
      this.half = [least / 2, 0, 0];
      const flat = Math.max(...prism.map(([x, y]) => x * x + y * y));
      this.reach = Math.sqrt(flat + Math.max(back * back, front * front));
    }
  }

  get settled(): boolean {
    return this.lost || this.calmSteps >= SETTLED_STEPS;
  }

  /** A box around it in the play plane, as of the last step. */
  get bounds(): [minX: number, minY: number, maxX: number, maxY: number] {
    const { x, y } = this.last;
    return [x - this.reach, y - this.reach, x + this.reach, y + this.reach];
  }

  /** Gives the body the course that the rules set, as it stands at `tick`. */
  adopt(world: WorldView, tick: number, tuning: Tuning): void {
    const { last } = this;
    const { x, y, z, vx, vy, vz, rotation } = courseIn(world, this.entity, last).poseAt(tick, tuning, shown);
    Object.assign(last, { tick, x, y, z, vx, vy, vz }).rotation.copy(rotation);
    this.body.set(last);
    this.serial = last.serial;
    this.calmSteps = 0;
    this.steadySteps = 0;
    this.stillSteps = 0;
    this.unchecked = true;
  }

  /** Wakes the body if it is near this box in the play plane. */
  disturb(minX: number, minY: number, maxX: number, maxY: number): void {
    const { x, y } = this.last;
    const reach = this.reach + 0.1;
    if (this.lost || x + reach < minX || x - reach > maxX || y + reach < minY || y - reach > maxY) return;
    this.body.wake();
    this.calmSteps = Math.min(this.calmSteps, RESTING_STEPS);
  }

  /** Looks at the body after a step. Returns a new course if the one in the world will not do. */
  review(world: WorldView, tick: number, tuning: Tuning): PropValues | undefined {
    if (this.lost || (this.settled && this.body.asleep) || serialIn(world, this.entity) !== this.serial)
      return undefined;
    const { last, unchecked } = this;
    this.body.get(actual);
    const { vx, vy, vz, spinX, spinY, spinZ } = actual;
    const speed = length(vx, vy, vz) + length(spinX, spinY, spinZ) * this.reach;
    const change = length(vx - last.vx, vy - last.vy, vz - last.vz);
    const steady = change <= (STEADY * tuning.gravity * (tick - last.tick)) / TICKS_PER_SECOND;
    this.steadySteps = steady ? this.steadySteps + 1 : 0;
    last.tick = tick;
    last.x = actual.x;
    last.y = actual.y;
    last.vx = vx;
    last.vy = vy;
    last.vz = vz;
    this.calmSteps = this.shivers() || speed < CALM_SPEED ? this.calmSteps + 1 : 0;
    this.unchecked = false;
    this.lost = !(Math.max(Math.abs(actual.x), Math.abs(actual.y), Math.abs(actual.z)) < REACH);
    const rests = this.lost || this.calmSteps >= RESTING_STEPS;

    courseIn(world, this.entity, told).poseAt(tick, tuning, shown);
    const off = length(actual.x - shown.x, actual.y - shown.y, actual.z - shown.z);
    const angle = angleBetween(actual.rotation, shown.rotation);
    const wrong = rests
      ? this.lost || told.mode !== RESTS || Math.max(off, angle) > RESTING_TOLERANCE
      : Math.max(off, angle * Math.min(this.reach, 2) * TUMBLE_WEIGHT) >
        tuning.tolerance * (told.mode === DRIFTS || told.mode === RESTS ? CARRIED_SHARE : 1);
    if (!wrong && !unchecked) return undefined;

    actual.tick = tick;
    actual.serial = told.serial;
    actual.floor = told.floor;
    [actual.halfX, actual.halfY, actual.halfZ] = this.half;
    actual.wallTicks = 0;
    if (rests || (speed < CALM_SPEED && steady)) {
      Object.assign(actual, { mode: RESTS, vx: 0, vy: 0, vz: 0, spinX: 0, spinY: 0, spinZ: 0 });
      actual.setFloor(actual.y - actual.reachDown(actual.rotation));
    } else if (this.steadySteps >= CARRIED_STEPS) actual.mode = DRIFTS;
    else forecast(actual, tuning.gravity, this.body.cast);
    const course = packCourse(actual);
    return wrong ||
      course.size !== world.get(this.entity, PackedCourse).size ||
      !sameOutlook(actual, told, tuning)
      ? course
      : undefined;
  }

  private shivers(): boolean {
    const { anchor } = this;
    const moved = length(actual.x - anchor.x, actual.y - anchor.y, actual.z - anchor.z);
    if (Math.max(moved, angleBetween(actual.rotation, anchor.rotation)) < SHIVER) this.stillSteps++;
    else {
      anchor.x = actual.x;
      anchor.y = actual.y;
      anchor.z = actual.z;
      anchor.rotation.copy(actual.rotation);
      this.stillSteps = 0;
    }
    return this.stillSteps >= SHIVER_STEPS;
  }
}

/** In radians, and a little low for a large angle. */
function angleBetween(a: Quaternion, b: Quaternion): number {
  const alike = dot(a, b);
  return 2 * Math.sqrt(Math.max(0, 1 - alike * alike));
}

function length(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}

/** Whether two courses expect the same floor and wall. */
function sameOutlook(a: Course, b: Course, { tolerance }: Tuning): boolean {
  const wallTick = ({ tick, wallTicks }: Course): number => (wallTicks > 0 ? tick + wallTicks : -10);
  const sameFloor = a.mode !== LANDS || Math.abs(a.floor - b.floor) <= tolerance;
  return a.mode === b.mode && sameFloor && Math.abs(wallTick(a) - wallTick(b)) <= 2;
}

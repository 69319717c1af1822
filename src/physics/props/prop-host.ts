import type { Entity } from "../../sim/entity.ts";
import type { Post } from "../../sim/message.ts";
import { TICKS_PER_SECOND } from "../../sim/sync-settings.ts";
import type { WorldView } from "../../sim/world-view.ts";
import type { Fields } from "../../wire/field.ts";
import { Level, type PropPlatform } from "./level.ts";
import { createRigidBodies } from "./load.ts";
import { CourseRecord, PackedCourse, serialIn } from "./prop.ts";
import type { LevelPiece, PropShape, RigidBodies } from "./rigid-bodies.ts";
import { Tracker, type Tuning } from "./tracker.ts";

/** What the host's rigid bodies need to know of the game. */
export interface PropHostOptions<I extends Fields, Content> {
  /** A prop's shape. It is asked when the prop first appears. */
  shapeOf(world: WorldView<I, Content>, entity: Entity): PropShape;
}

const STEP_TICKS = 2;

/** Runs one match's rigid bodies on the host, and records their courses into the world. */
export class PropHost<I extends Fields = Fields, Content = unknown> {
  /** @internal How many steps the engine has taken. */
  steps = 0;
  private readonly post: Post;
  private readonly options: PropHostOptions<I, Content>;
  private readonly tuning: Tuning;
  private readonly bodies: RigidBodies;
  private readonly level: Level;
  private trackers: Tracker[] = [];
  /** The tick that the bodies have reached. */
  private reached = -Infinity;
  private closed = false;

  /** @internal */
  constructor(post: Post, options: PropHostOptions<I, Content>, tuning: Tuning) {
    this.post = post;
    this.options = options;
    this.tuning = tuning;
    this.bodies = createRigidBodies(tuning);
    this.level = new Level(this.bodies, (minX, minY, maxX, maxY) => {
      for (const tracker of this.trackers) tracker.disturb(minX, minY, maxX, maxY);
    });
  }

  /** Replaces the fixed level. Pieces that are as before are kept, and props near the others wake. */
  setLevel(pieces: Iterable<LevelPiece>): void {
    if (!this.closed) this.level.setFixed(pieces);
  }

  /** Adds or moves a platform. Call it before `tick`, with where the platform is at that tick. */
  setPlatform(id: number | string, platform: PropPlatform): void {
    if (!this.closed) this.level.setPlatform(id, platform);
  }

  removePlatform(id: number | string): void {
    if (!this.closed) this.level.removePlatform(id);
  }

  /** Call it on every tick of the host, with the clock that the rules give to `place` and `kick`. */
  tick(world: WorldView<I, Content>, tick: number): void {
    if (this.closed) return;
    const changed = this.hasChanged(world);

    // A clock that is set back or far forward leaves the bodies as they are, but their courses need its time.
    const elapsed = tick - this.reached;
    if (elapsed < 0 || elapsed > TICKS_PER_SECOND) {
      this.reached = tick;
      this.level.advance(false);
      for (const tracker of this.trackers) tracker.disturb(-Infinity, -Infinity, Infinity, Infinity);
    }
    // A kick between two steps cuts one short, so that it starts at its own tick.
    let stepped = false;
    while (tick - this.reached >= (changed ? 1 : STEP_TICKS)) {
      stepped = this.step(Math.min(STEP_TICKS, tick - this.reached)) || stepped;
    }
    if (stepped) this.review(world);
    if (changed) this.adopt(world);
  }

  /** Frees the engine's memory. Call it from the host side's `close`. */
  close(): void {
    if (!this.closed) this.bodies.free();
    this.closed = true;
    this.trackers = [];
  }

  /** Whether the rules have added, removed, placed or kicked a prop. */
  private hasChanged(world: WorldView<I, Content>): boolean {
    for (const { entity, serial } of this.trackers) if (serialIn(world, entity) !== serial) return true;
    let count = 0;
    for (const _ of world.query(PackedCourse)) count++;
    return count !== this.trackers.length;
  }

  private step(ticks: number): boolean {
    this.reached += ticks;
    this.level.stir();
    let moving = false;
    for (const tracker of this.trackers) moving ||= !tracker.settled;
    this.level.advance(moving);
    if (!moving) return false;
    this.bodies.step(ticks / TICKS_PER_SECOND);
    this.steps++;
    return true;
  }

  private review(world: WorldView<I, Content>): void {
    for (const tracker of this.trackers) {
      const course = tracker.review(world, this.reached, this.tuning);
      if (!course) continue;
      this.post.record(CourseRecord({ ...course, entity: tracker.entity }));
      if (tracker.lost) tracker.body.remove();
    }
  }

  private adopt(world: WorldView<I, Content>): void {
    for (const tracker of this.trackers) {
      const serial = serialIn(world, tracker.entity);
      if (serial === tracker.serial) continue;
      // What lay on it must fall.
      const { bounds } = tracker;
      for (const other of this.trackers) other.disturb(...bounds);
      if (serial >= 0 && !tracker.lost) continue;
      if (!tracker.lost) tracker.body.remove();
      this.trackers = this.trackers.filter((other) => other !== tracker);
    }
    const known = new Map(this.trackers.map((tracker) => [tracker.entity, tracker]));
    for (const [entity] of world.query(PackedCourse)) {
      const tracker = known.get(entity) ?? this.track(world, entity);
      if (tracker.serial !== serialIn(world, entity)) tracker.adopt(world, this.reached, this.tuning);
    }
  }

  private track(world: WorldView<I, Content>, entity: Entity): Tracker {
    const shape = this.options.shapeOf(world, entity);
    const sound =
      "box" in shape
        ? shape.box.every((half) => half > 0 && half < Infinity)
        : shape.prism.length >= 3 &&
          shape.back < shape.front &&
          [shape.back, shape.front, ...shape.prism.flat()].every(Number.isFinite);
    if (!sound) {
      throw new RangeError(
        `Props: shapeOf gave ${JSON.stringify(shape)}; a box needs three half sizes above 0, and a prism three points and back less than front`,
      );
    }
    const tracker = new Tracker(entity, this.bodies.addBody(shape), shape);
    this.trackers.push(tracker);
    return tracker;
  }
}

import type { Entity } from "../../sim/entity.ts";
import { exp } from "../../sim/math.ts";
import type { WorldView } from "../../sim/world-view.ts";
import type { Fields } from "../../wire/field.ts";
import { invert, multiply, NO_ROTATION, type Quaternion, slerp } from "../../wire/rotation.ts";
import { Course, type Forces, LANDS } from "./course.ts";
import { PropPose } from "./pose.ts";
import { courseIn, PackedCourse, type PropValues } from "./prop.ts";

/** An error shrinks to 37% in this many ticks. */
const EASE_TICKS = 5;
/** A prop whose course moves it farther than this has been put somewhere else. */
const LONGEST_EASE = 5;
/** How fast a prop that is found to be in the floor comes out, in metres. */
const LIFT_A_TICK = 0.1;
const FIELDS = ["tick", "plan", "x", "y", "z", "turn", "vx", "vy", "vz", "spin", "floor", "size"] as const;

const before = new PropPose();

/** Draws one prop without the jumps that new courses make. Keep one with each mesh. */
export class PropEasing {
  private readonly forces: Forces;
  private readonly course = new Course();
  private readonly shown = new PropPose();
  private readonly seen: number[] = [];
  private tick = 0;
  /** What is added to the true pose at `tick`. */
  private readonly error = { x: 0, y: 0, z: 0 };
  private twist: Quaternion = NO_ROTATION;

  /** @internal */
  constructor(forces: Forces) {
    this.forces = forces;
  }

  /** Like `Props.pose`, for one frame. The next call overwrites the answer. */
  pose<I extends Fields>(scene: WorldView<I>, entity: Entity, tick: number): PropPose {
    const { course, shown, error, forces } = this;
    const values = scene.get(entity, PackedCourse);
    const elapsed = Math.abs(tick - this.tick);
    const highest = shown.y + LIFT_A_TICK * elapsed;
    this.fade(elapsed);
    this.tick = tick;
    const first = this.seen.length === 0;
    if (this.noticeChange(values)) {
      course.poseAt(tick, forces, before);
      courseIn(scene, entity, course).poseAt(tick, forces, shown);
      error.x += before.x - shown.x;
      error.y += before.y - shown.y;
      error.z += before.z - shown.z;
      this.twist = multiply(this.twist, multiply(before.rotation, invert(shown.rotation)));
      if (first || error.x * error.x + error.y * error.y + error.z * error.z > LONGEST_EASE * LONGEST_EASE) {
        this.fade(Infinity);
      }
    }
    course.poseAt(tick, forces, shown);
    shown.x += error.x;
    shown.y += error.y;
    shown.z += error.z;
    if (this.twist !== NO_ROTATION) Object.assign(shown.rotation, multiply(this.twist, shown.rotation));
    if (course.mode === LANDS) {
      // An error must not push it into the floor.
      shown.y = Math.max(shown.y, Math.min(highest, course.floor + course.reachDown(shown.rotation)));
    }
    return shown;
  }

  private noticeChange(values: PropValues): boolean {
    let changed = false;
    let index = 0;
    for (const name of FIELDS) {
      changed ||= this.seen[index] !== values[name];
      this.seen[index++] = values[name];
    }
    return changed;
  }

  private fade(ticks: number): void {
    const { error } = this;
    const kept = ticks > 20 * EASE_TICKS ? 0 : exp(-ticks / EASE_TICKS);
    error.x *= kept;
    error.y *= kept;
    error.z *= kept;
    if (this.twist === NO_ROTATION) return;
    this.twist = slerp(NO_ROTATION, this.twist, kept);
    if (Math.abs(this.twist.w) > 1 - 1e-8) this.twist = NO_ROTATION;
  }
}

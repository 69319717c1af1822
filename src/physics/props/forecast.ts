/** Looks along a course for what it will hit, so that nobody draws it through a floor or a wall. */
import { TICKS_PER_SECOND } from "../../sim/sync-settings.ts";
import { type Course, FALLS, LANDS } from "./course.ts";
import type { Vector } from "./pose.ts";
import { MOST_WALL_TICKS } from "./prop.ts";

/** Sweeps a ball. `time` is the share of the way at which it meets a surface. */
export type BallCast = (
  from: Vector,
  by: Vector,
  radius: number,
) => { readonly time: number; readonly normalY: number } | undefined;

const STRIDE_SECONDS = 0.125;
const STRIDES = 16;
/** The ball is this much smaller than the prop, so that it starts clear of what the prop touches. */
const CLEARANCE = 0.04;
const PLUMB: Vector = { x: 0, y: -50, z: 0 };

/** Sets the course's mode, floor and wall from what lies on its path in the next two seconds. */
export function forecast(course: Course, gravity: number, cast: BallCast): void {
  const radius = Math.max(course.radius - CLEARANCE, CLEARANCE);
  const from = { x: course.x, y: course.y, z: course.z };
  const by = { x: course.vx * STRIDE_SECONDS, y: 0, z: course.vz * STRIDE_SECONDS };
  course.mode = FALLS;
  course.wallTicks = 0;
  for (let stride = 0; stride < STRIDES; stride++) {
    by.y = course.heightAfter((stride + 1) * STRIDE_SECONDS, gravity) - from.y;
    const hit = cast(from, by, radius);
    const time = hit?.time ?? 1;
    from.x += by.x * time;
    from.y += by.y * time;
    from.z += by.z * time;
    if (!hit) continue;
    if (hit.normalY > 0.5) {
      land(course, from.y - radius);
      return;
    }
    const ticks = Math.floor((stride + time) * STRIDE_SECONDS * TICKS_PER_SECOND);
    if (hit.normalY > -0.7 && ticks <= MOST_WALL_TICKS) course.wallTicks = Math.max(1, ticks);
    // It will drop from there. A ball would only scrape the same wall again, so plumb with a pebble.
    const below = cast(from, PLUMB, CLEARANCE);
    if (below) land(course, from.y + PLUMB.y * below.time - CLEARANCE);
    return;
  }
}

function land(course: Course, height: number): void {
  course.mode = LANDS;
  // A floor above where it is now would lift it there at once.
  course.setFloor(Math.min(height, course.y - course.radius));
}

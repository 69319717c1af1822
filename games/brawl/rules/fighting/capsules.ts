/** Places a fighter's hit and hurt capsules in the world, by the pose that it is in. */
import type { Actor } from "../actor.ts";
import { type Capsule, POSE_SCALE } from "../content/poses.ts";

/** A capsule in the world. Callers keep one and have it filled again. */
export class Placed {
  x1 = 0;
  y1 = 0;
  x2 = 0;
  y2 = 0;
  radius = 0;

  circle(x: number, y: number, radius: number): this {
    this.x1 = x;
    this.y1 = y;
    this.x2 = x;
    this.y2 = y;
    this.radius = radius;
    return this;
  }
}

/** Ticks into its state, with a fraction. It stands still in hitlag and in a charge. */
export function shownTicks({ fighter }: Actor, time: number): number {
  const shown = Math.max(fighter.waiting ? Math.ceil(time) : time, fighter.frozenUntilTick);
  return Math.max(0, shown - fighter.sinceTick);
}

/**
 * How far through its clip a fighter is, from 0 to 1. `time` is of the match's clock, and may have a fraction.
 * The view plays the clip by the same measure, so that capsules lie where the limbs are drawn.
 */
export function clipProgress(actor: Actor, time: number): number {
  const { fighter, state } = actor;
  const ticks = shownTicks(actor, time);
  const { last } = state.poses;
  if (state.loops) return (ticks % last) / last;
  // One clip serves every length of landing lag, and of squat.
  const stretches = state.name === "land" || state.name === "jumpSquat";
  return Math.min(1, ticks / (stretches ? Math.max(1, fighter.untilTick - fighter.sinceTick) : last));
}

/** Where this tick's frame starts among the words of its state's poses. */
export function frameOf(actor: Actor): number {
  const { last, stride } = actor.state.poses;
  return Math.round(clipProgress(actor, actor.tick) * last) * stride;
}

/** As much of a fighter as says where its capsules are. */
type Posed = Pick<Actor, "state" | "facing"> & { readonly body: { readonly x: number; readonly y: number } };

export function placeCapsule(
  actor: Posed,
  frame: number,
  { from, to, radius }: Capsule,
  out: Placed,
): Placed {
  const { words } = actor.state.poses;
  const { x, y } = actor.body;
  const { facing } = actor;
  out.x1 = x + facing * ((words[frame + 2 * from.bone] ?? 0) / POSE_SCALE + from.forward);
  out.y1 = y + (words[frame + 2 * from.bone + 1] ?? 0) / POSE_SCALE + from.up;
  out.x2 = x + facing * ((words[frame + 2 * to.bone] ?? 0) / POSE_SCALE + to.forward);
  out.y2 = y + (words[frame + 2 * to.bone + 1] ?? 0) / POSE_SCALE + to.up;
  out.radius = radius;
  return out;
}

const unit = (value: number): number => Math.max(0, Math.min(1, value));

/** Whether two capsules overlap. If they do, `point` becomes the middle of the overlap. */
export function touches(a: Placed, b: Placed, point: { x: number; y: number }): boolean {
  const [ax, ay, bx, by] = [a.x2 - a.x1, a.y2 - a.y1, b.x2 - b.x1, b.y2 - b.y1];
  const [gapX, gapY] = [a.x1 - b.x1, a.y1 - b.y1];
  const [aa, bb, ab] = [ax * ax + ay * ay, bx * bx + by * by, ax * bx + ay * by];
  const [aGap, bGap] = [ax * gapX + ay * gapY, bx * gapX + by * gapY];
  // The nearest points of the two lines, then each in turn held to its segment.
  const crossing = aa * bb - ab * ab;
  const onLine = crossing > 1e-9 ? unit((ab * bGap - bb * aGap) / crossing) : 0;
  const alongB = bb > 0 ? unit((ab * onLine + bGap) / bb) : 0;
  const alongA = aa > 0 ? unit((ab * alongB - aGap) / aa) : 0;
  const dx = gapX + ax * alongA - bx * alongB;
  const dy = gapY + ay * alongA - by * alongB;
  const reach = a.radius + b.radius;
  if (dx * dx + dy * dy >= reach * reach) return false;
  point.x = b.x1 + bx * alongB + (dx * b.radius) / reach;
  point.y = b.y1 + by * alongB + (dy * b.radius) / reach;
  return true;
}

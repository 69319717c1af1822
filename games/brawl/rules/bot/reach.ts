import type { Actor } from "../actor.ts";
import type { State } from "../content/fighter-kind.ts";
import { covers, type Hitbox } from "../content/move.ts";
import { POSE_SCALE } from "../content/poses.ts";
import { Placed, touches } from "../fighting/capsules.ts";
import { TICK_SECONDS } from "../timing.ts";
import type { Spot } from "./outlook.ts";

/** One hitbox of a move on one of its ticks, from where the move began, facing right. */
export interface Sweep {
  readonly tick: number;
  readonly hitbox: Hitbox;
  readonly capsule: Placed;
}

/** Only so much of a lingering hitbox is worth aiming with. */
const MOST_TICKS_AIMED = 8;

const sweeps = new WeakMap<State, readonly Sweep[]>();

function sweepOf({ poses, move }: State, hitbox: Hitbox, tick: number): Sweep {
  let travelled = 0;
  for (let before = 0; before <= tick; before++) {
    travelled += (move?.velocity.find((span) => covers(span, before))?.forward ?? 0) * TICK_SECONDS;
  }
  const word = (bone: number, lane: number): number =>
    (poses.words[tick * poses.stride + 2 * bone + lane] ?? 0) / POSE_SCALE;
  const { from, to, radius } = hitbox;
  const capsule = new Placed().circle(
    travelled + word(from.bone, 0) + from.forward,
    word(from.bone, 1) + from.up,
    radius,
  );
  capsule.x2 = travelled + word(to.bone, 0) + to.forward;
  capsule.y2 = word(to.bone, 1) + to.up;
  return { tick, hitbox, capsule };
}

/** Where a move strikes, earliest first. It is read from the fighter's own data, so a new fighter needs no new code. */
export function sweepsOf(state: State): readonly Sweep[] {
  const known = sweeps.get(state);
  if (known) return known;
  const found: Sweep[] = [];
  for (const hitbox of state.move?.hitboxes ?? []) {
    const last = Math.min(hitbox.toTick, hitbox.fromTick + MOST_TICKS_AIMED);
    for (let tick = hitbox.fromTick; tick <= last; tick += 2) found.push(sweepOf(state, hitbox, tick));
  }
  sweeps.set(
    state,
    found.sort((a, b) => a.tick - b.tick),
  );
  return found;
}

const trunk = new Placed();
const point = { x: 0, y: 0 };

/** Whether a sweep made from `from` would touch a body at `at`, with `slack` metres to spare or to lack. */
export function wouldTouch(
  { capsule }: Sweep,
  from: Spot,
  facing: number,
  { kind }: Actor,
  at: Spot,
  slack: number,
): boolean {
  const { radius, height } = kind.body;
  trunk.circle((at.x - from.x) * facing, at.y - from.y + radius, radius * 0.8 + slack).y2 =
    at.y - from.y + height - radius;
  return touches(capsule, trunk, point);
}

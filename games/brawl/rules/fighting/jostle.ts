import { math, ShapeHit, shapePenetration } from "trifulca";
import type { Actor } from "../actor.ts";
import type { Bout } from "../bout.ts";
import { MOST_PLAYERS } from "../components.ts";
import { TICK_SECONDS } from "../timing.ts";
import { hasFloor, nudge } from "./footing.ts";

/** Metres a second. Twice this is less than a run, so nobody can be walled in. */
const FASTEST_PUSH = 2.5;
/** Metres a second for each metre of overlap. */
const STIFFNESS = 14;

// Overwritten by every call, so nothing is remembered between ticks.
const pushes = new Float64Array(MOST_PLAYERS);
const overlap = new ShapeHit();

/** Rolls, throws and all that is in the air pass through others, so that a jump can cross over. */
function isSolid(actor: Actor): boolean {
  return (
    actor.body.grounded &&
    !actor.isFrozen &&
    actor.state.intangible.length === 0 &&
    actor.state.move?.group !== "throw"
  );
}

/** Which way `a` is pushed. On the very same spot each backs away, or else the seats decide. */
function sideOf(a: Actor, b: Actor): number {
  if (a.body.x !== b.body.x) return Math.sign(a.body.x - b.body.x);
  return a.fighter.facingLeft && !b.fighter.facingLeft ? 1 : -1;
}

/** Eases standing bodies apart sideways. */
export function jostle({ actors, arena }: Bout): void {
  const standing = actors.filter(isSolid);
  pushes.fill(0);
  // Every push is measured before any is made, so the order of seats does not matter.
  for (const a of standing) {
    const { x, y } = a.body;
    for (const b of standing) {
      if (b.player.seat <= a.player.seat || Math.abs(b.body.x - x) >= a.kind.body.radius + b.kind.body.radius)
        continue;
      if (!shapePenetration(a.kind.shape, x, y, b.kind.shape, b.body.x, b.body.y, overlap)) continue;
      const push = sideOf(a, b) * overlap.depth * STIFFNESS;
      pushes[a.player.seat] = (pushes[a.player.seat] ?? 0) + push;
      pushes[b.player.seat] = (pushes[b.player.seat] ?? 0) - push;
    }
  }
  for (const actor of standing) {
    const step = math.clamp(pushes[actor.player.seat] ?? 0, -FASTEST_PUSH, FASTEST_PUSH) * TICK_SECONDS;
    // A push alone never takes a fighter off its floor.
    if (step !== 0 && hasFloor(arena, actor.body.x + step, actor.body.y)) nudge(arena, actor, step, 0);
  }
}

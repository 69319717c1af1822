import type { Actor } from "../actor.ts";
import type { Bout } from "../bout.ts";
import { isDown, pushOf, tiltOf } from "../input.ts";
import { take } from "./buffer.ts";
import { standsOnPlatform } from "./footing.ts";

/** Until a dash becomes a run, it can be reversed at once. */
const DASH_TICKS = 13;
/** The share of its full speed with which a dash sets off. */
const DASH_BURST = 0.85;
/** A run brakes for this long before it can set off the other way. */
const TURN_TICKS = 6;
/** Crouching this long on a platform drops through it, even if down was pressed before landing. */
const CROUCH_DROP_TICKS = 14;
/** Metres: deeper than a one-way floor can hold a body. */
const DROP_DEPTH = 1 / 32;

/** Chooses among standing, walking, dashing, running, crouching and dropping through a platform. */
export function stride(bout: Bout, actor: Actor): void {
  const { body, kind, player, fighter } = actor;
  const { move, walk } = player.input;
  const tilt = tiltOf(move);
  const push = walk ? 0 : pushOf(move);
  const isFast = actor.is("run") || actor.is("dash");

  if (wantsToDrop(actor) && standsOnPlatform(bout.arena, actor)) {
    take(actor, "downUntilTick");
    body.y -= DROP_DEPTH;
    body.grounded = false;
    body.carrier = 0;
    actor.begin("fall");
  } else if (isDown(move)) actor.keep("crouch");
  else if (isFast && !walk && tilt * actor.facing > 0) {
    if (actor.is("dash") && actor.tick >= fighter.untilTick) actor.begin("run");
  } else if (actor.is("run") && !walk) actor.begin("skid");
  else if (actor.is("skid") && (tilt === 0 || (tilt * body.vx < 0 && actor.ticks < TURN_TICKS))) return;
  else if (push !== 0) {
    actor.face(push);
    actor.begin("dash", DASH_TICKS);
    body.vx = push * Math.max(push * body.vx, kind.ground.speed * DASH_BURST);
  } else {
    actor.face(tilt);
    actor.keep(tilt === 0 ? "idle" : "walk");
  }
}

/** A press of down waits out the buffer first, which leaves time to make it a low attack instead. */
function wantsToDrop(actor: Actor): boolean {
  return (
    actor.intent.downUntilTick === actor.tick || (actor.is("crouch") && actor.ticks >= CROUCH_DROP_TICKS)
  );
}

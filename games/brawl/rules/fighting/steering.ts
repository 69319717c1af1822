import { math } from "trifulca";
import type { Actor } from "../actor.ts";
import type { Bout } from "../bout.ts";
import { covers, type Move } from "../content/move.ts";
import { tiltOf } from "../input.ts";
import { TICK_SECONDS } from "../timing.ts";
import { hasFloor } from "./footing.ts";
import { isClimbing, steerClimb } from "./ledges.ts";

/** Metres a second, through the ticks in which a roll travels. */
const ROLL_SPEED = 8.5;
const ROLLING = { fromTick: 3, toTick: 19 };
/** A dodge with a direction hangs in the air for this long, and then fades fast. */
const DODGE_HANG_TICKS = 16;
const DODGE_FADE = 0.93;
/** The share of its usual drift that a helpless fighter has. */
const HELPLESS_DRIFT = 0.7;

/** Sets a fighter's own velocity for this tick, from its state and the stick. */
export function steer(bout: Bout, actor: Actor): void {
  const { body, state, player } = actor;
  const tilt = bout.phase === "fight" ? tiltOf(player.input.move) : 0;
  if (actor.is("ledgeHang") || actor.is("held") || actor.is("respawn")) return;
  if (isClimbing(actor)) steerClimb(actor);
  else if (body.grounded) steerOnGround(actor, tilt);
  else steerInAir(actor, tilt);
  if (state.move) followVelocity(actor, state.move);
  if (
    body.grounded &&
    stopsAtEdges(actor) &&
    !hasFloor(bout.arena, body.x + body.vx * TICK_SECONDS, body.y)
  ) {
    // Someone who already overhangs the edge may still move back from it.
    if (!hasFloor(bout.arena, body.x + Math.sign(body.vx) * actor.kind.body.radius * 1.5, body.y))
      body.vx = 0;
  }
}

/** Only walking, running, a jump's squat and a special leave a floor by themselves. */
function stopsAtEdges(actor: Actor): boolean {
  const { state, body } = actor;
  if (body.vx === 0 || state.move?.group === "special" || isClimbing(actor)) return false;
  return !(actor.is("walk") || actor.is("dash") || actor.is("run") || actor.is("jumpSquat"));
}

function steerOnGround(actor: Actor, tilt: number): void {
  const {
    body,
    kind: { ground },
  } = actor;
  const toward = (speed: number, rate: number): number => math.approach(body.vx, speed, rate * TICK_SECONDS);
  if (actor.is("dash") || actor.is("run")) body.vx = toward(actor.facing * ground.speed, ground.acceleration);
  else if (actor.is("walk")) body.vx = toward(tilt * ground.walkSpeed, ground.acceleration);
  else if (actor.is("rollForward") || actor.is("rollBack")) {
    const side = actor.is("rollForward") ? actor.facing : -actor.facing;
    body.vx = covers(ROLLING, actor.ticks) ? side * ROLL_SPEED : toward(0, 150);
  } else if (!actor.is("jumpSquat")) body.vx = toward(0, ground.friction);
}

function steerInAir(actor: Actor, tilt: number): void {
  const { body } = actor;
  if (
    actor.is("airDodge") &&
    actor.ticks < DODGE_HANG_TICKS &&
    (body.launchX !== 0 || body.launchY !== 0) &&
    body.vy === 0
  ) {
    body.launchX *= DODGE_FADE;
    body.launchY *= DODGE_FADE;
    return;
  }
  const isLimp = actor.isStunned || actor.is("dizzy") || actor.is("holding");
  drift(actor, isLimp ? 0 : actor.is("helpless") ? tilt * HELPLESS_DRIFT : tilt);
  fall(actor, 1);
}

function followVelocity({ body, facing, ticks }: Actor, { velocity }: Move): void {
  for (const span of velocity) {
    if (!covers(span, ticks)) continue;
    if (span.forward !== undefined) body.vx = span.forward * facing;
    if (span.up !== undefined) body.vy = span.up;
  }
}

export function drift({ body, kind: { air } }: Actor, tilt: number): void {
  const target = tilt * air.speed;
  // Speed that a run gave beyond the target wears off slowly.
  const isCoasting = tilt === 0 || (body.vx - target) * tilt > 0;
  body.vx = math.approach(body.vx, target, (isCoasting ? air.friction : air.acceleration) * TICK_SECONDS);
}

/** It leaves a fast fall alone, which therefore needs no flag. */
export function fall({ body, kind: { air } }: Actor, factor: number): void {
  if (body.vy > -air.fallSpeed)
    body.vy = Math.max(-air.fallSpeed, body.vy - air.gravity * factor * TICK_SECONDS);
}

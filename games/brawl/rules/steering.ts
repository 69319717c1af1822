import { math } from "trifulca";
import { isStun } from "./actions.ts";
import { type Actor, moveOf } from "./actor.ts";
import { covers } from "./content/fighter-kind.ts";
import type { Stage } from "./content/stage.ts";
import { hasFloor } from "./footing.ts";
import { actionTicks, TICK_SECONDS } from "./timing.ts";

/** Reversing is this much quicker than setting off. */
const TURN_BOOST = 2;
/** The part of a rise's speed that carries on when it ends. */
const RISE_CARRY = 0.6;

/** Sets a fighter's own velocity for this tick, from its action and the stick's sideways `tilt`. */
export function steer(actor: Actor, stage: Stage, tilt: number, tick: number): void {
  const { body, fighter, kind } = actor;
  const rise = moveOf(actor)?.rise;
  const ticks = actionTicks(fighter, tick);
  if (rise && covers(rise, ticks)) {
    body.grounded = false;
    body.vx = math.approach(body.vx, tilt * rise.steerSpeed, kind.air.acceleration * TICK_SECONDS);
    body.vy = ticks === rise.toTick ? rise.speed * RISE_CARRY : rise.speed;
  } else if (body.grounded) steerOnGround(actor, stage, tilt);
  else {
    drift(actor, isStun(fighter.action) ? 0 : tilt);
    const isWindingUp = rise !== undefined && ticks < rise.fromTick;
    if (!isWindingUp) fall(actor);
  }
}

function steerOnGround({ body, fighter, kind: { ground } }: Actor, stage: Stage, tilt: number): void {
  const { action } = fighter;
  if (action === "run") {
    const boost = tilt * body.vx < 0 ? TURN_BOOST : 1;
    body.vx = math.approach(body.vx, tilt * ground.speed, ground.acceleration * boost * TICK_SECONDS);
    return;
  }
  if (action !== "jumpSquat") body.vx = math.approach(body.vx, 0, ground.friction * TICK_SECONDS);
  // Only running leaves a floor: a skid or an attack stops at the edge.
  const { vx } = body;
  if (action !== "jumpSquat" && vx !== 0 && !hasFloor(stage, body.x + vx * TICK_SECONDS, body.y)) body.vx = 0;
}

function drift({ body, kind: { air } }: Actor, tilt: number): void {
  const target = tilt * air.speed;
  // Speed that a run gave beyond the target wears off slowly.
  const isCoasting = tilt === 0 || (body.vx - target) * tilt > 0;
  body.vx = math.approach(body.vx, target, (isCoasting ? air.friction : air.acceleration) * TICK_SECONDS);
}

/** It leaves a fast fall alone, which therefore needs no flag. */
function fall({ body, kind: { air } }: Actor): void {
  if (body.vy > -air.fallSpeed) body.vy = Math.max(-air.fallSpeed, body.vy - air.gravity * TICK_SECONDS);
}

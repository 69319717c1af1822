import { NO_ENTITY } from "trifulca";
import { type Action, isMove, isStun } from "./actions.ts";
import { type Actor, begin, keep } from "./actor.ts";
import { acceptLateAim, tryAttack, tryRecovery } from "./attacks.ts";
import { bufferPresses, take } from "./buffer.ts";
import type { Stage } from "./content/stage.ts";
import { standsOnPlatform } from "./footing.ts";
import { isDown, tiltOf } from "./input.ts";
import { acceptLateRelease, doubleJump, takeOff } from "./jumps.ts";
import { influenceLaunch } from "./knockback.ts";
import { actionTicks, isFrozen } from "./timing.ts";

/** The length of the `skid` clip. Any input cuts it short. */
const SKID_TICKS = 14;
/** Crouching this long on a platform drops through it, even if down was pressed before landing. */
const CROUCH_DROP_TICKS = 14;
/** Down that is merely held starts a fast fall only after this long, so that a drop begins gently. */
const HELD_FAST_FALL_TICKS = 10;
/** Metres: deeper than a one-way platform can hold a body. */
const DROP_DEPTH = 1 / 32;

/** Whether input can start something new. */
export function isFree(action: Action): boolean {
  return !(isMove(action) || isStun(action) || action === "jumpSquat" || action === "land");
}

/** Ends an action whose time is up. */
export function expire(actor: Actor, tick: number): void {
  const { fighter, body } = actor;
  if (fighter.untilTick === 0 || tick < fighter.untilTick) return;
  if (fighter.action === "jumpSquat") takeOff(actor, tick);
  else begin(fighter, body.grounded ? "idle" : "fall", tick);
}

/** Chooses a fighter's action for this tick from its player's input. */
export function control(actor: Actor, stage: Stage, tick: number): void {
  const { fighter, body } = actor;
  bufferPresses(actor, tick);
  if (isFrozen(fighter, tick)) {
    if (tick === fighter.frozenUntilTick && isStun(fighter.action)) influenceLaunch(actor);
    return;
  }
  expire(actor, tick);
  acceptLateRelease(actor, tick);
  if (!isFree(fighter.action)) acceptLateAim(actor, tick);
  else if (body.grounded) controlOnGround(actor, stage, tick);
  else controlInAir(actor, tick);
  if (!body.grounded) tryFastFall(actor, tick);
}

function controlOnGround(actor: Actor, stage: Stage, tick: number): void {
  const { fighter, body, intent, kind, player } = actor;
  const { move } = player.input;
  const tilt = tiltOf(move);
  fighter.lastHitBy = NO_ENTITY;
  fighter.recoverySpent = false;
  if (tilt !== 0) fighter.facingLeft = tilt < 0;

  // Jump comes first: an attack pressed with it waits out the squat, and becomes an aerial.
  if (take(intent, "jumpUntilTick", tick)) {
    begin(fighter, "jumpSquat", tick, kind.jump.squatTicks);
    return;
  }
  if (tryRecovery(actor, tick) || tryAttack(actor, tick)) return;

  if (wantsToDrop(actor, tick) && standsOnPlatform(actor, stage)) {
    take(intent, "downUntilTick", tick);
    body.y -= DROP_DEPTH;
    body.grounded = false;
    begin(fighter, "fall", tick);
  } else if (isDown(move)) keep(fighter, "crouch", tick);
  else if (tilt !== 0) keep(fighter, "run", tick);
  else if (fighter.action === "run" && Math.abs(body.vx) > kind.ground.speed / 2) {
    begin(fighter, "skid", tick, SKID_TICKS);
  } else if (fighter.action !== "skid") keep(fighter, "idle", tick);
}

/** A press of down waits out the buffer first, which leaves time to make it a low attack instead. */
function wantsToDrop({ fighter, intent }: Actor, tick: number): boolean {
  if (intent.downUntilTick === tick) return true;
  return fighter.action === "crouch" && actionTicks(fighter, tick) >= CROUCH_DROP_TICKS;
}

function controlInAir(actor: Actor, tick: number): void {
  const { fighter, intent } = actor;
  if (tryRecovery(actor, tick)) return;
  if (!fighter.doubleJumpSpent && take(intent, "jumpUntilTick", tick)) doubleJump(actor, tick);
  else tryAttack(actor, tick);
}

/** During an aerial it takes a fresh press, so that aiming down is not also a dive. */
function tryFastFall({ fighter, body, intent, kind, player }: Actor, tick: number): void {
  const { action } = fighter;
  if (body.vy > 0 || isStun(action) || action === "recovery") return;
  const held =
    isFree(action) && isDown(player.input.move) && actionTicks(fighter, tick) >= HELD_FAST_FALL_TICKS;
  if (take(intent, "downUntilTick", tick) || held) body.vy = -kind.air.fastFallSpeed;
}

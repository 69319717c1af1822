import { NO_ENTITY } from "trifulca";
import type { Actor } from "../actor.ts";
import type { Bout } from "../bout.ts";
import { aimOf, isDown, tiltOf } from "../input.ts";
import { runControlHook } from "../scripting/hooks.ts";
import { controlMove, tryAttack, tryCancelSquat } from "./attacks.ts";
import { take, waitingPress } from "./buffer.ts";
import { controlKnockdown, controlShield, tryAirDodge, tryShield } from "./defence.ts";
import { leaveHalo } from "./expiry.ts";
import { controlHeld, controlHolding } from "./grabs.ts";
import { acceptLateRelease, tryDoubleJump, tryJump } from "./jumps.ts";
import { controlLedge } from "./ledges.ts";
import { stride } from "./stride.ts";

/** Down that is merely held starts a fast fall only after this long, so that a drop begins gently. */
const HELD_FAST_FALL_TICKS = 10;
/** A key that was held through the KO must not throw the halo away before the player has seen it. */
const LEAST_HALO_TICKS = 20;

/** Chooses a fighter's state for this tick from its player's input. */
export function control(bout: Bout, actor: Actor): void {
  const { fighter, body } = actor;
  if (actor.isStunned || runControlHook(bout, actor)) return;
  if (!actor.is("held")) fighter.combo = 0;
  acceptLateRelease(actor);
  if (actor.state.move) controlMove(actor);
  else if (!actor.state.free) controlBusy(bout, actor);
  else if (body.grounded) controlOnGround(bout, actor);
  else controlInAir(actor);
  if (!body.grounded) tryFastFall(actor);
}

function controlBusy(bout: Bout, actor: Actor): void {
  const { move } = actor.player.input;
  switch (actor.state.name) {
    case "jumpSquat":
      tryCancelSquat(actor);
      break;
    case "shield":
      controlShield(actor);
      break;
    case "unshield":
      tryJump(actor);
      break;
    case "tumble":
      if (!controlInAir(actor) && tiltOf(move) !== 0) actor.begin("fall");
      break;
    case "knockdown":
      controlKnockdown(actor);
      break;
    case "ledgeHang":
      controlLedge(bout, actor);
      break;
    case "holding":
      controlHolding(actor);
      break;
    case "held":
      controlHeld(actor);
      break;
    case "respawn": {
      const stirs = aimOf(move) !== "none" || waitingPress(actor) || actor.intent.jumpUntilTick >= actor.tick;
      if (stirs && actor.ticks >= LEAST_HALO_TICKS) leaveHalo(actor);
    }
  }
}

/** Jump comes first: an attack pressed with it waits out the squat, and becomes an aerial. */
function controlOnGround(bout: Bout, actor: Actor): void {
  actor.fighter.lastHitBy = NO_ENTITY;
  if (tryJump(actor)) actor.face(tiltOf(actor.player.input.move));
  else if (!tryAttack(actor) && !tryShield(actor)) stride(bout, actor);
}

/** Returns whether it started anything. Up and special comes before a jump, which it would waste. */
function controlInAir(actor: Actor): boolean {
  if (waitingPress(actor) === "special") return tryAttack(actor);
  return tryDoubleJump(actor) || tryAirDodge(actor) || tryAttack(actor);
}

/** During an aerial it takes a fresh press, so that aiming down is not also a dive. */
function tryFastFall(actor: Actor): void {
  const { body, kind, player, state } = actor;
  const drifts = state.free || actor.is("helpless");
  if (body.vy > 0 || !(drifts || state.move?.group === "aerial")) return;
  const held = drifts && isDown(player.input.move) && actor.ticks >= HELD_FAST_FALL_TICKS;
  if (take(actor, "downUntilTick") || held) body.vy = -kind.air.fastFallSpeed;
}

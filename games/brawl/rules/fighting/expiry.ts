import type { Actor } from "../actor.ts";
import { LEAST_HOLD_TICKS } from "./grabs.ts";
import { takeOff } from "./jumps.ts";
import { finishClimb } from "./ledges.ts";

/** After the halo that it returns on is gone. */
const RETURN_INVULNERABLE_TICKS = 100;

export function leaveHalo(actor: Actor): void {
  actor.fighter.invulnerableUntilTick = actor.tick + RETURN_INVULNERABLE_TICKS;
  actor.begin("fall");
}

/** Moves a fighter's state on by a tick, and ends it if its time is up. */
export function expire(actor: Actor): void {
  const { fighter, body, state, tick } = actor;
  if (fighter.waiting) {
    fighter.waiting = false;
    fighter.sinceTick++;
    if (fighter.untilTick !== 0) fighter.untilTick++;
  }
  if (fighter.untilTick === 0 || tick < fighter.untilTick) return;
  switch (state.name) {
    case "jumpSquat":
      takeOff(actor);
      break;
    case "dash":
    case "held":
      // What follows these depends on the stick, or on another fighter.
      break;
    case "tumble":
      if (body.grounded) actor.relax();
      break;
    case "shieldStun":
      actor.begin("shield");
      break;
    case "knockdown":
      actor.begin("getUp");
      break;
    case "pummel":
      actor.begin("holding");
      // A throw may follow at once.
      fighter.sinceTick -= LEAST_HOLD_TICKS;
      break;
    case "respawn":
      leaveHalo(actor);
      break;
    case "ledgeClimb":
    case "ledgeRoll":
    case "ledgeStrike":
      finishClimb(actor);
      break;
    default:
      if (state.move?.helpless && !body.grounded) actor.begin("helpless");
      else actor.relax();
  }
}

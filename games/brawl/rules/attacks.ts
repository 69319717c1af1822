import type { MoveName } from "./actions.ts";
import { type Actor, begin } from "./actor.ts";
import { take } from "./buffer.ts";
import { type Aim, aimOf, tiltOf } from "./input.ts";
import { actionTicks } from "./timing.ts";

/** Two keys that are pressed together arrive up to this many ticks apart. */
const LATE_AIM_TICKS = 2;

/** The attack that a direction gives. On the ground, the fighter first turns to a sideways aim. */
export function moveFor(aim: Aim, grounded: boolean, facingLeft: boolean): MoveName {
  if (aim === "none") return grounded ? "jab" : "neutralAir";
  if (aim === "up") return grounded ? "upSmash" : "upAir";
  if (aim === "down") return grounded ? "downSweep" : "downAir";
  if (grounded) return "sideSmash";
  return (aim === "left") === facingLeft ? "forwardAir" : "backAir";
}

function beginMove({ fighter, kind, intent }: Actor, name: MoveName, tick: number): void {
  begin(fighter, name, tick, kind.moves[name].ticks);
  // Down was pressed to aim, not to drop or fall fast.
  take(intent, "downUntilTick", tick);
}

function attack(actor: Actor, aim: Aim, tick: number): void {
  const { fighter, body } = actor;
  if (body.grounded && (aim === "left" || aim === "right")) fighter.facingLeft = aim === "left";
  beginMove(actor, moveFor(aim, body.grounded, fighter.facingLeft), tick);
}

/** Starts the attack that is waiting in the buffer, if any. */
export function tryAttack(actor: Actor, tick: number): boolean {
  const { intent, player } = actor;
  if (!take(intent, "attackUntilTick", tick)) return false;
  attack(actor, intent.aim === "none" ? aimOf(player.input.move) : intent.aim, tick);
  return true;
}

/** Starts the recovery if it is waiting in the buffer and has not been spent. */
export function tryRecovery(actor: Actor, tick: number): boolean {
  const { fighter, body, intent, player } = actor;
  if (fighter.recoverySpent || !take(intent, "specialUntilTick", tick)) return false;
  const tilt = tiltOf(player.input.move);
  if (tilt !== 0) fighter.facingLeft = tilt < 0;
  fighter.recoverySpent = true;
  body.vy = 0;
  beginMove(actor, "recovery", tick);
  return true;
}

/** Swaps an unaimed attack that has only just begun for the one whose direction came a moment late. */
export function acceptLateAim(actor: Actor, tick: number): void {
  const { fighter, player } = actor;
  if (fighter.action !== "jab" && fighter.action !== "neutralAir") return;
  if (actionTicks(fighter, tick) > LATE_AIM_TICKS || fighter.struckSeats !== 0) return;
  const aim = aimOf(player.input.move);
  if (aim !== "none") attack(actor, aim, tick);
}

/** Shields, dodges, techs, and getting up. */
import { math } from "trifulca";
import type { Actor } from "../actor.ts";
import { FULL_SHIELD } from "../components.ts";
import { aimOf, pushOf, tiltOf } from "../input.ts";
import { tryAttack, tryCancelSquat } from "./attacks.ts";
import { take, takePress, waitingPress } from "./buffer.ts";
import { tryJump } from "./jumps.ts";

const UNSHIELD_TICKS = 8;
/** A tap still shields for this long. */
const LEAST_SHIELD_TICKS = 3;
const SHIELD_AFTER_BREAK = 30;
/** Metres a second. */
const BREAK_POP_SPEED = 13;
const AIR_DODGE_SPEED = 12;
/** A press of shield softens a crash that comes within this many ticks. */
export const TECH_TICKS = 20;
const LEAST_KNOCKDOWN_TICKS = 16;
const MOST_KNOCKDOWN_TICKS = 120;

/** The bubble's radius in metres. It lies about the middle of the body, and a worn one leaves head and feet out. */
export function shieldRadius({ kind: { body }, shield }: Actor): number {
  return (body.height * 0.5 + body.radius * 0.5) * (0.45 + (0.65 * shield) / FULL_SHIELD);
}

export function tryShield(actor: Actor): boolean {
  if (!takePress(actor, "shield") && !actor.player.input.shield) return false;
  actor.begin("shield");
  return true;
}

/** Pops a fighter up and leaves it open, for less long the more damage it has. */
export function breakShield(actor: Actor): void {
  const { body, fighter } = actor;
  actor.begin("dizzy", Math.max(110, 260 - fighter.damage));
  actor.shield = SHIELD_AFTER_BREAK;
  actor.halt();
  body.vy = BREAK_POP_SPEED;
  body.grounded = false;
}

function roll(actor: Actor, side: number): void {
  actor.begin(side * actor.facing > 0 ? "rollForward" : "rollBack");
}

export function controlShield(actor: Actor): void {
  const { move, shield } = actor.player.input;
  if (actor.shield <= 0) breakShield(actor);
  else if (tryJump(actor) || tryCancelSquat(actor)) return;
  else if (waitingPress(actor) === "grab") tryAttack(actor);
  else if (take(actor, "downUntilTick")) actor.begin("spotDodge");
  else if (pushOf(move) !== 0 && take(actor, "sideUntilTick")) roll(actor, pushOf(move));
  else if (!shield && actor.ticks >= LEAST_SHIELD_TICKS) actor.begin("unshield", UNSHIELD_TICKS);
}

/** Once in the air. With a direction it is a burst that way, which becomes a slide if it meets the ground. */
export function tryAirDodge(actor: Actor): boolean {
  const { body, fighter, player } = actor;
  if (fighter.airDodgeSpent || !takePress(actor, "shield")) return false;
  const { move } = player.input;
  if (aimOf(move) !== "none") {
    const scale = AIR_DODGE_SPEED / math.hypot(move.x, move.y);
    actor.halt();
    // As a launch, it fades by itself and cannot be steered.
    body.launchX = move.x * scale;
    body.launchY = move.y * scale;
  }
  fighter.airDodgeSpent = true;
  take(actor, "downUntilTick");
  actor.begin("airDodge");
  return true;
}

export function isTeching({ intent, tick }: Actor): boolean {
  return intent.techTick !== 0 && tick - intent.techTick < TECH_TICKS;
}

/** Ends a tumble against the stage: on its feet if shield was pressed in time, and otherwise flat on the floor. */
export function crash(actor: Actor): void {
  if (!isTeching(actor)) {
    actor.begin("knockdown", MOST_KNOCKDOWN_TICKS);
    return;
  }
  const tilt = tiltOf(actor.player.input.move);
  actor.halt();
  takePress(actor, "shield");
  if (actor.body.grounded && tilt !== 0) roll(actor, tilt);
  else if (actor.body.grounded) actor.begin("tech");
  else actor.begin("fall");
  actor.fighter.invulnerableUntilTick = Math.max(actor.fighter.invulnerableUntilTick, actor.tick + 12);
}

export function controlKnockdown(actor: Actor): void {
  if (actor.ticks < LEAST_KNOCKDOWN_TICKS) return;
  const { move, shield } = actor.player.input;
  const press = waitingPress(actor);
  if (press && press !== "shield" && take(actor, "pressUntilTick")) actor.begin("getUpAttack");
  else if (tiltOf(move) !== 0) roll(actor, tiltOf(move));
  else if (aimOf(move) === "up" || shield || take(actor, "jumpUntilTick")) actor.begin("getUp");
}

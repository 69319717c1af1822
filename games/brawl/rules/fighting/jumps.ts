import type { Actor } from "../actor.ts";
import type { FighterKind } from "../content/fighter-kind.ts";
import { tiltOf } from "../input.ts";
import { TICK_SECONDS } from "../timing.ts";
import { take } from "./buffer.ts";

/** A tap on a key outlasts the squat, so letting go this soon after take-off still makes a short hop. */
const LATE_RELEASE_TICKS = 3;

/** Gravity acts before each move, which costs half a tick of it. */
export function speedToReach({ air: { gravity } }: FighterKind, height: number): number {
  return Math.sqrt(2 * gravity * height) + (gravity * TICK_SECONDS) / 2;
}

export function tryJump(actor: Actor): boolean {
  if (!take(actor, "jumpUntilTick")) return false;
  actor.begin("jumpSquat", actor.kind.jump.squatTicks);
  return true;
}

/** Ends the jump squat: a full hop if the button is still held. */
export function takeOff(actor: Actor): void {
  const { kind, body, player } = actor;
  body.vy = speedToReach(kind, player.input.jump ? kind.jump.fullHeight : kind.jump.shortHeight);
  body.grounded = false;
  actor.begin("jump");
}

/** Turns a full hop that has only just begun into a short one, which peaks where any other would. */
export function acceptLateRelease(actor: Actor): void {
  const { kind, body, player, fighter } = actor;
  // A jump from a ledge must clear it.
  if (!actor.is("jump") || fighter.ledgeSpent || !player.released("jump")) return;
  const { ticks } = actor;
  if (ticks === 0 || ticks > LATE_RELEASE_TICKS) return;
  const lostPerTick = kind.air.gravity * TICK_SECONDS;
  const meanSpeed = speedToReach(kind, kind.jump.fullHeight) - (lostPerTick * (ticks + 1)) / 2;
  const heightLeft = Math.max(0, kind.jump.shortHeight - meanSpeed * ticks * TICK_SECONDS);
  body.vy = Math.min(body.vy, speedToReach(kind, heightLeft));
}

/** It replaces the fighter's drift, so it can reverse a jump at once. */
export function tryDoubleJump(actor: Actor): boolean {
  const { kind, body, fighter, player } = actor;
  if (fighter.jumpsLeft === 0 || !take(actor, "jumpUntilTick")) return false;
  body.vx = tiltOf(player.input.move) * kind.air.speed;
  body.vy = speedToReach(kind, kind.jump.doubleHeight);
  fighter.jumpsLeft--;
  actor.begin("doubleJump");
  return true;
}

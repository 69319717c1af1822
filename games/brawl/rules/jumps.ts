import { type Actor, begin } from "./actor.ts";
import type { FighterKind } from "./content/fighter-kind.ts";
import { tiltOf } from "./input.ts";
import { actionTicks, TICK_SECONDS } from "./timing.ts";

/** The length of the `jump` and `doubleJump` clips. */
const JUMP_TICKS = 26;
/** A tap on a key outlasts the squat, so letting go this soon after take-off still makes a short hop. */
const LATE_RELEASE_TICKS = 3;

/** Gravity acts before each move, which costs half a tick of it. */
function speedToReach({ air: { gravity } }: FighterKind, height: number): number {
  return Math.sqrt(2 * gravity * height) + (gravity * TICK_SECONDS) / 2;
}

/** Ends the jump squat: a full hop if the button is still held. */
export function takeOff({ kind, body, fighter, player }: Actor, tick: number): void {
  body.vy = speedToReach(kind, player.input.jump ? kind.jump.fullHeight : kind.jump.shortHeight);
  body.grounded = false;
  begin(fighter, "jump", tick, JUMP_TICKS);
}

/** Turns a full hop that has only just begun into a short one, which peaks where any other would. */
export function acceptLateRelease({ kind, body, fighter, player }: Actor, tick: number): void {
  if (fighter.action !== "jump" || !player.released("jump")) return;
  const ticks = actionTicks(fighter, tick);
  if (ticks === 0 || ticks > LATE_RELEASE_TICKS) return;
  const lostPerTick = kind.air.gravity * TICK_SECONDS;
  const meanSpeed = speedToReach(kind, kind.jump.fullHeight) - (lostPerTick * (ticks + 1)) / 2;
  const heightLeft = Math.max(0, kind.jump.shortHeight - meanSpeed * ticks * TICK_SECONDS);
  body.vy = Math.min(body.vy, speedToReach(kind, heightLeft));
}

/** It replaces the fighter's drift, so it can reverse a jump at once. */
export function doubleJump({ kind, body, fighter, player }: Actor, tick: number): void {
  body.vx = tiltOf(player.input.move) * kind.air.speed;
  body.vy = speedToReach(kind, kind.jump.doubleHeight);
  fighter.doubleJumpSpent = true;
  begin(fighter, "doubleJump", tick, JUMP_TICKS);
}

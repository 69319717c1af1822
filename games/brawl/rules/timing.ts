import { TICKS_PER_SECOND } from "trifulca";
import type { FighterState, MatchState } from "./components.ts";

export const TICK_SECONDS = 1 / TICKS_PER_SECOND;
/** Three beats: 3, 2, 1. */
export const COUNTDOWN_TICKS = 120;
export const VICTORY_TICKS = 120;
/** The length of the `land` clip. */
const LAND_CLIP_TICKS = 6;

export type Phase = "waiting" | "countdown" | "fight" | "victory";

export function phaseOf(match: MatchState, tick: number): Phase {
  if (match.endTick !== 0) return "victory";
  if (match.startTick === 0) return "waiting";
  return tick < match.startTick ? "countdown" : "fight";
}

/** 3, 2 or 1 during the countdown, and otherwise 0. */
export function countdownOf(match: MatchState, tick: number): number {
  if (phaseOf(match, tick) !== "countdown") return 0;
  return Math.min(3, Math.ceil(((match.startTick - tick) * 3) / COUNTDOWN_TICKS));
}

/** How far into its action a fighter is: 0 in the tick that began it. It stands still during hitlag. */
export function actionTicks(fighter: FighterState, tick: number): number {
  return Math.max(0, Math.max(tick, fighter.frozenUntilTick) - fighter.sinceTick);
}

/**
 * How far into the clip named by `fighter.action` to draw. `tick` may be a fraction. The result may lie
 * past the clip's end: wrap a clip that loops, and hold the last pose of any other.
 */
export function clipTicks(fighter: FighterState, tick: number): number {
  const ticks = actionTicks(fighter, tick);
  if (fighter.action !== "land") return ticks;
  // One clip serves every length of landing lag.
  return (ticks * LAND_CLIP_TICKS) / Math.max(1, fighter.untilTick - fighter.sinceTick);
}

export function isFrozen(fighter: FighterState, tick: number): boolean {
  return tick <= fighter.frozenUntilTick;
}

export function isInvulnerable(fighter: FighterState, tick: number): boolean {
  return tick < fighter.invulnerableUntilTick;
}

import { TICKS_PER_SECOND } from "trifulca";
import type { RulesState } from "./choices.ts";
import type { FighterState, MatchState } from "./components.ts";

export const TICK_SECONDS = 1 / TICKS_PER_SECOND;
/** Three beats: 3, 2, 1. */
export const COUNTDOWN_TICKS = 120;
export const VICTORY_TICKS = 120;

export type Phase = "waiting" | "countdown" | "fight" | "victory";

/**
 * The match's own clock, which stands still while training is paused. `time` is the world's tick, or a scene's
 * time with its fraction.
 */
export function clockOf({ paused, pausedTicks }: MatchState, time: number): number {
  return (paused ? Math.ceil(time) : time) - pausedTicks;
}

/** The first tick of the fight that is on, or being counted down to. */
function goTickOf({ startTick, suddenDeathTick }: MatchState): number {
  return suddenDeathTick || startTick;
}

export function phaseOf(match: MatchState, tick: number): Phase {
  if (match.endTick !== 0) return "victory";
  if (match.startTick === 0) return "waiting";
  return tick < goTickOf(match) ? "countdown" : "fight";
}

/** 3, 2 or 1 during a countdown, and otherwise 0. */
export function countdownOf(match: MatchState, tick: number): number {
  if (phaseOf(match, tick) !== "countdown") return 0;
  return Math.min(3, Math.ceil(((goTickOf(match) - tick) * 3) / COUNTDOWN_TICKS));
}

/** What is left of a timed match. Undefined in any other, and in sudden death. */
export function ticksLeftOf(match: MatchState, rules: RulesState, tick: number): number | undefined {
  if (rules.mode !== "timed" || match.suddenDeathTick !== 0) return undefined;
  const fought = match.startTick === 0 ? 0 : Math.max(0, (match.endTick || tick) - match.startTick);
  return Math.max(0, rules.minutes * 60 * TICKS_PER_SECOND - fought);
}

/** How far into its state a fighter is: 0 in the tick that began it. It stands still during hitlag. */
export function stateTicks(fighter: FighterState, tick: number): number {
  return Math.max(0, Math.max(tick, fighter.frozenUntilTick) - fighter.sinceTick);
}

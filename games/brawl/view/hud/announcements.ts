/** What the HUD says in words. */
import { countdownOf, type MatchState, phaseOf, type ScoreState } from "../../rules/index.ts";
import type { Entrant } from "../roster.ts";

const GO_TICKS = 40;
const GAME_TICKS = 75;

/** The big word in the middle of the screen, or "". */
export function bannerOf(match: MatchState, tick: number): string {
  switch (phaseOf(match, tick)) {
    case "waiting":
      return "";
    case "countdown":
      return String(countdownOf(match, tick));
    case "fight":
      return tick < match.startTick + GO_TICKS ? "GO!" : "";
    case "victory":
      return tick < match.endTick + GAME_TICKS ? "GAME!" : "";
  }
}

/** Tells someone whose keys do nothing why, or is "". */
export function noteOf(
  match: MatchState,
  entrants: readonly Pick<Entrant, "local" | "score">[],
  seated = true,
): string {
  if (!seated || match.endTick !== 0 || entrants.some(({ local, score }) => local && score.lives > 0))
    return "";
  return entrants.some(({ local }) => local)
    ? "You are out of lives. Watching to the end."
    : "You fight in the next match.";
}

export function roleOf({ seat, local, bot }: Pick<Entrant, "seat" | "local" | "bot">): string {
  if (local) return "YOU";
  return bot ? "CPU" : `P${seat + 1}`;
}

export function summaryOf({ kos, damageDealt }: Pick<ScoreState, "kos" | "damageDealt">): string {
  return `${kos} ${kos === 1 ? "KO" : "KOs"} · ${damageDealt}% dealt`;
}

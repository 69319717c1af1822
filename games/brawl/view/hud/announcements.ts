/** What the HUD says in words. */
import { TICKS_PER_SECOND } from "trifulca";
import {
  countdownOf,
  type MatchState,
  phaseOf,
  type RulesState,
  type ScoreState,
  ticksLeftOf,
} from "../../rules/index.ts";
import type { Entrant } from "../roster.ts";

const GO_TICKS = 40;
const GAME_TICKS = 75;
/** The last seconds of a timed match are counted aloud. */
const LAST_SECONDS = 5;

/** The big words in the middle of the screen, or "". */
export function bannerOf(match: MatchState, rules: RulesState, tick: number): string {
  const { startTick, suddenDeathTick, endTick } = match;
  const left = ticksLeftOf(match, rules, tick);
  switch (phaseOf(match, tick)) {
    case "waiting":
      return "";
    case "countdown": {
      const count = countdownOf(match, tick);
      if (suddenDeathTick === 0) return String(count);
      return count === 3 ? "TIME!" : "SUDDEN DEATH";
    }
    case "fight":
      if (tick < (suddenDeathTick || startTick) + GO_TICKS) return "GO!";
      return left && left <= LAST_SECONDS * TICKS_PER_SECOND
        ? String(Math.ceil(left / TICKS_PER_SECOND))
        : "";
    case "victory":
      return tick >= endTick + GAME_TICKS ? "" : left === 0 ? "TIME!" : "GAME!";
  }
}

/** What heads the screen: the time that is left, sudden death, or "". */
export function clockTextOf(match: MatchState, rules: RulesState, tick: number): string {
  if (match.suddenDeathTick !== 0) return tick < match.suddenDeathTick ? "0:00" : "Sudden death";
  const left = ticksLeftOf(match, rules, tick);
  if (left === undefined) return "";
  const seconds = Math.ceil(left / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Tells someone whose keys do nothing why, or is "". */
export function noteOf(match: MatchState, entrants: readonly Entrant[], seated = true): string {
  if (!seated || match.endTick !== 0 || entrants.some(({ local, actor }) => local && actor.score.lives > 0))
    return "";
  return entrants.some(({ local }) => local)
    ? "You are out. Watching to the end."
    : "You fight in the next match.";
}

/** "YOU" would not tell apart several who share a screen. */
export function roleOf(
  { seat, local, bot }: Pick<Entrant, "seat" | "local" | "bot">,
  isShared: boolean,
): string {
  if (bot) return "CPU";
  return local && !isShared ? "YOU" : `P${seat + 1}`;
}

export function summaryOf({
  kos,
  falls,
  damageDealt,
}: Pick<ScoreState, "kos" | "falls" | "damageDealt">): string {
  return `${kos} ${kos === 1 ? "KO" : "KOs"} · ${falls} ${falls === 1 ? "fall" : "falls"} · ${damageDealt}% dealt`;
}

export function faultTextOf({
  file,
  line,
  message,
}: {
  file: string;
  line: number;
  message: string;
}): string {
  return `A script was switched off. ${file}:${line}: ${message}`;
}

/** Over a fighter's head. Those who share a screen go by their roles, since their names are alike and would overlap. */
export function tagTextOf(
  entrant: Pick<Entrant, "seat" | "name" | "local" | "bot">,
  isShared: boolean,
): string {
  return entrant.bot || (isShared && entrant.local > 0) ? roleOf(entrant, isShared) : entrant.name;
}

import { ordinal, type Rating, rate, rating } from "openskill";
import { FIRST_RATING } from "../../protocol/records.ts";
import type { Participant } from "../../room/roll.ts";

export const FIRST_SKILL: Rating = rating();
const POINTS_PER_MU = 40;

/** The rating that players see: a skill that they very likely have at least, so it rises as doubt falls. */
export const pointsOf = (skill: Rating): number => Math.round(FIRST_RATING + POINTS_PER_MU * ordinal(skill));

/** One entry for each user. Whoever held several seats, or left and came back, is judged by their worst. */
export function worstByUser(bestFirst: readonly Participant[]): Map<string, Participant> {
  return new Map(bestFirst.flatMap((each) => (each.user && !each.bot ? [[each.user, each] as const] : [])));
}

export interface Contender {
  readonly user: string;
  readonly place: number;
  readonly skill: Rating;
}

/**
 * The skills after a match. A result does not tell team-mates from those who tied, so each is rated singly.
 * Nobody is rated who had no opponent: that is anyone alone, and users who all shared a place above or below others.
 */
export function skillsAfter(contenders: readonly Contender[], isDraw: boolean): Map<string, Rating> {
  const rank = contenders.map(({ place }) => place);
  if (contenders.length < 2 || (new Set(rank).size === 1 && !isDraw)) return new Map();
  const rated = rate(
    contenders.map(({ skill }) => [skill]),
    { rank },
  );
  return new Map(contenders.map(({ user, skill }, index) => [user, rated[index]?.[0] ?? skill]));
}

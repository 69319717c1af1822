/**
 * Results and ratings, all read with GET. A list takes `limit`, and `after` with the `next` of the page before.
 *
 * | Route                              | Answer         |
 * | ---------------------------------- | -------------- |
 * | `/api/players/NAME`                | `PlayerRecord` |
 * | `/api/players/NAME/matches[?game]` | `MatchPage`    |
 * | `/api/matches[?game][&users=none]` | `MatchPage`    |
 * | `/api/matches/ID`                  | `MatchRecord`  |
 * | `/api/matches/ID/replay`           | the file       |
 * | `/api/leaderboards/GAME`           | `Leaderboard`  |
 */

import * as z from "zod/mini";
import { User } from "./accounts.ts";
import { BestTime, MatchTime } from "./times.ts";

/** Where everyone starts. */
export const FIRST_RATING = 1000;
export const LONGEST_PAGE = 100;

export const MatchPlayer = z.object({
  seat: z.int(),
  /** A user's name of today, or else the name on the seat. It is null if they had themselves erased. */
  name: z.nullable(z.string()),
  /** The id of the user whose record this is. Only then does `name` lead to a player's page. */
  userId: z.optional(z.string()),
  bot: z.boolean(),
  outcome: z.enum(["win", "loss", "draw", "abandoned"]),
  /** From 1, and equal for those who tied. */
  place: z.optional(z.int()),
  forfeited: z.boolean(),
  /** Only if the match was rated for them: their rating after it, and by how much it moved. */
  rating: z.optional(z.int()),
  ratingChange: z.optional(z.int()),
});
export type MatchPlayer = z.infer<typeof MatchPlayer>;

export const MatchRecord = z.object({
  id: z.string(),
  game: z.string(),
  /** Since 1970. */
  endedAtMs: z.number(),
  durationMs: z.number(),
  /** Whether the rules gave a result. */
  finished: z.boolean(),
  /** Whether the players were on one side. Nobody is then rated. */
  together: z.boolean(),
  time: z.optional(MatchTime),
  /** A private room's match is listed only to those who played in it. Its id opens it for anyone. */
  private: z.boolean(),
  options: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  /** The size of its replay, while that is kept. */
  replayBytes: z.optional(z.int()),
  /** Best first. */
  players: z.array(MatchPlayer),
});
export type MatchRecord = z.infer<typeof MatchRecord>;

/** Newest first. */
export const MatchPage = z.object({ matches: z.array(MatchRecord), next: z.optional(z.string()) });
export type MatchPage = z.infer<typeof MatchPage>;

/** One user's record in one game. */
export const Standing = z.object({
  game: z.string(),
  wins: z.int(),
  losses: z.int(),
  draws: z.int(),
  /** Those of the losses that came of leaving. */
  forfeits: z.int(),
  /** Matches that were cut short, which are neither won nor lost. */
  abandoned: z.int(),
  rating: z.int(),
  ratedMatches: z.int(),
  /** On the leaderboard, which takes one rated match. Equal ratings share a rank. */
  rank: z.optional(z.int()),
});
export type Standing = z.infer<typeof Standing>;

export const PlayerRecord = z.object({
  user: User,
  sinceMs: z.number(),
  standings: z.array(Standing),
  /** Their latest hundred, newest first. */
  bestTimes: z.array(BestTime),
});
export type PlayerRecord = z.infer<typeof PlayerRecord>;

export const Leader = z.extend(Standing, { user: User, rank: z.int() });
export type Leader = z.infer<typeof Leader>;

export const Leaderboard = z.object({
  leaders: z.array(Leader),
  /** How many are ranked in all. */
  total: z.int(),
  /** Whoever asks, if they are ranked, be it on this page or not. */
  you: z.optional(Leader),
  next: z.optional(z.string()),
});
export type Leaderboard = z.infer<typeof Leaderboard>;

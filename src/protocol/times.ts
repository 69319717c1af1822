/**
 * Best times, read with GET. Each board has two tables: one of runs made `alone`, and one of those made in a `team`.
 *
 * | Route                                    | Answer       |
 * | ---------------------------------------- | ------------ |
 * | `/api/times/GAME`                        | `TimeBoards` |
 * | `/api/times/GAME/alone?board`, `…/team…` | `TimeTable`  |
 */
import * as z from "zod/mini";
import { User } from "./accounts.ts";

/** How long a match took by its rules, and who had a hand in it before it was decided. */
export const MatchTime = z.object({
  board: z.string(),
  ticks: z.int().check(z.minimum(0)),
  /** The most seats that were held at once. */
  players: z.int(),
  /** Such a run is nobody's best time. */
  withBots: z.boolean(),
});
export type MatchTime = z.infer<typeof MatchTime>;

export const Company = z.enum(["alone", "team"]);
export type Company = z.infer<typeof Company>;

export const companyOf = ({ players }: { readonly players: number }): Company =>
  players > 1 ? "team" : "alone";

/** A run that is somebody's best. */
export const BestTime = z.object({
  game: z.string(),
  board: z.string(),
  ticks: z.int(),
  players: z.int(),
  /** Among the runs of its table. Equal times share a rank. */
  rank: z.int(),
  /** Those whose best it is. Others may have played. */
  users: z.array(User),
  endedAtMs: z.number(),
  /** A private room's match is named only to those who played in it. */
  match: z.optional(z.object({ id: z.string(), hasReplay: z.boolean() })),
});
export type BestTime = z.infer<typeof BestTime>;

/** Fastest first. */
export const TimeTable = z.object({
  times: z.array(BestTime),
  total: z.int(),
  /** The best of whoever asks, be it on this page or not. */
  you: z.optional(BestTime),
  next: z.optional(z.string()),
});
export type TimeTable = z.infer<typeof TimeTable>;

/** The boards of a game that have a time on them, by name. */
export const TimeBoards = z.object({ boards: z.array(z.string()) });
export type TimeBoards = z.infer<typeof TimeBoards>;

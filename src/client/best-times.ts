import * as z from "zod/mini";
import type { RoomStatus } from "../protocol/room-messages.ts";
import { type Company, companyOf, type MatchTime } from "../protocol/times.ts";
import { fetchTimes } from "./api.ts";
import { keep, kept } from "./storage.ts";

const TOP_RUNS = 5;

/** One table of best times. `stopwatchText` writes ticks for people. */
export interface TimeList {
  /** The server's five fastest runs, or none if it is out of reach. `names` are those whose best a run is. */
  readonly top: readonly {
    readonly rank: number;
    readonly ticks: number;
    readonly names: readonly string[];
    readonly players: number;
  }[];
  /** The player's best: their user's on the server, or any run made in this browser, offline ones too. */
  readonly ownTicks: number | undefined;
}

/** A board's runs by one player, and those by several. Runs with computer players are in neither. */
export type BestTimes = Readonly<Record<Company, TimeList>>;

const keyOf = (game: string, board: string, company: Company): string => `times/${game}/${company}/${board}`;
const keptTicks = (key: string): number =>
  z.int().check(z.minimum(0)).safeParse(kept("localStorage", key)).data ?? Number.POSITIVE_INFINITY;

/** The finished match's time, if a seat of this page was placed. A seat that was taken since has another name. */
export function ownTime({ time, places = [], seats, yours }: RoomStatus): MatchTime | undefined {
  const own = seats.filter(({ seat }) => yours.includes(seat));
  const isOwn = places
    .flat()
    .some(({ seat, name }) => own.some((it) => it.seat === seat && it.name === name));
  return isOwn ? time : undefined;
}

/** Remembers a finished match's time in this browser, if it is the best that was made here. */
export function noteOwnTime(game: string, room: RoomStatus): void {
  const time = ownTime(room);
  if (!time || time.withBots) return;
  const key = keyOf(game, time.board, companyOf(time));
  if (time.ticks < keptTicks(key)) keep("localStorage", key, time.ticks);
}

/** It never rejects. */
export async function timeList(game: string, board: string, company: Company): Promise<TimeList> {
  const table = await fetchTimes(location.origin, game, board, company, TOP_RUNS).catch(() => undefined);
  const best = Math.min(
    table?.you?.ticks ?? Number.POSITIVE_INFINITY,
    keptTicks(keyOf(game, board, company)),
  );
  return {
    top: (table?.times ?? []).map(({ rank, ticks, users, players }) => {
      return { rank, ticks, names: users.map(({ name }) => name), players };
    }),
    ownTicks: Number.isFinite(best) ? best : undefined,
  };
}

export async function bestTimes(game: string, board: string): Promise<BestTimes> {
  const [alone, team] = await Promise.all([timeList(game, board, "alone"), timeList(game, board, "team")]);
  return { alone, team };
}

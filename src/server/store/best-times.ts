import type { SelectQueryBuilder } from "kysely";
import { LONGEST_PAGE } from "../../protocol/records.ts";
import { type BestTime, type Company, companyOf, type TimeTable } from "../../protocol/times.ts";
import type { EndedMatch } from "./save-match.ts";
import type { Database, Tables } from "./tables.ts";
import { toUser } from "./users.ts";

export interface TableKey {
  readonly game: string;
  readonly board: string;
  readonly company: Company;
}

/** Part of saving a match. The time goes to those of `userIds` who were placed and have done no better. */
export async function keepBestTimes(trx: Database, match: EndedMatch, userIds: Set<string>): Promise<void> {
  const { id, game, endedAtMs, time, participants } = match;
  if (!time || time.withBots) return;
  const run = { ticks: time.ticks, ended_at_ms: endedAtMs, match_id: id };
  for (const { user, forfeited } of participants) {
    if (!user || forfeited || !userIds.has(user)) continue;
    await trx
      .insertInto("best_times")
      .values({ user_id: user, game, board: time.board, company: companyOf(time), ...run })
      .onConflict((conflict) =>
        conflict
          .columns(["user_id", "game", "board", "company"])
          .doUpdateSet(run)
          .where("best_times.ticks", ">", time.ticks),
      )
      .execute();
  }
}

/** Each user's best time on each board, alone and in a team. Those who set theirs in one match share a row. */
export class BestTimes {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** Of a game that keeps making boards, as with a course of the day, those with the latest best times. */
  async boards(game: string): Promise<string[]> {
    const rows = await this.db
      .selectFrom("best_times")
      .select("board")
      .where("game", "=", game)
      .groupBy("board")
      .orderBy(({ fn }) => fn.max("ended_at_ms"), "desc")
      .limit(LONGEST_PAGE)
      .execute();
    return rows.map(({ board }) => board).sort();
  }

  async table(key: TableKey, offset: number, limit: number, viewerId = ""): Promise<TimeTable> {
    const runs = await this.rowsOf(key)
      .select(["ticks", "ended_at_ms", "match_id"])
      .distinct()
      .orderBy("ticks")
      .orderBy("ended_at_ms")
      .orderBy("match_id")
      .limit(limit)
      .offset(offset)
      .execute();
    const ranks = new Map<number, number>();
    for (const [index, { ticks }] of runs.entries()) {
      // The first of a page may be tied with some on the page before.
      if (!ranks.has(ticks))
        ranks.set(ticks, 1 + (index > 0 ? offset + index : await this.count(key, ticks)));
    }
    const ranked = runs.map(({ match_id, ticks }) => ({ match_id, rank: ranks.get(ticks) ?? 0 }));
    const own = await this.rowsOf(key).selectAll().where("user_id", "=", viewerId).execute();
    const [you] = await this.describe(await this.withRanks(own), viewerId);
    const total = await this.count(key);
    const next = offset + limit < total ? String(offset + limit) : undefined;
    return { times: await this.describe(ranked, viewerId), total, you, next };
  }

  /** A user's latest best times, newest first. */
  async of(userId: string, viewerId = ""): Promise<BestTime[]> {
    const rows = await this.db
      .selectFrom("best_times")
      .selectAll()
      .where("user_id", "=", userId)
      .orderBy("ended_at_ms", "desc")
      .limit(LONGEST_PAGE)
      .execute();
    return this.describe(await this.withRanks(rows), viewerId);
  }

  private rowsOf({ game, board, company }: TableKey): SelectQueryBuilder<Tables, "best_times", object> {
    return this.db
      .selectFrom("best_times")
      .where("game", "=", game)
      .where("board", "=", board)
      .where("company", "=", company);
  }

  private async count(key: TableKey, underTicks?: number): Promise<number> {
    const all = this.rowsOf(key).select(({ fn }) => fn.count("match_id").distinct().as("count"));
    const query = underTicks === undefined ? all : all.where("ticks", "<", underTicks);
    return Number((await query.executeTakeFirstOrThrow()).count);
  }

  private withRanks(rows: readonly Tables["best_times"][]): Promise<RankedRun[]> {
    return Promise.all(rows.map(async (row) => ({ ...row, rank: 1 + (await this.count(row, row.ticks)) })));
  }

  private async describe(runs: readonly RankedRun[], viewerId: string): Promise<BestTime[]> {
    if (runs.length === 0) return [];
    const ids = runs.map(({ match_id }) => match_id);
    const rows = await this.db
      .selectFrom("best_times")
      .innerJoin("users", "users.id", "best_times.user_id")
      .innerJoin("matches", "matches.id", "best_times.match_id")
      .selectAll("best_times")
      .select(["users.id", "name", "password_hash", "private", "replay_bytes", "time_players"])
      .select(({ selectFrom }) =>
        selectFrom("participants")
          .select("seat")
          .whereRef("participants.match_id", "=", "matches.id")
          .where("participants.user_id", "=", viewerId)
          .limit(1)
          .as("viewer_seat"),
      )
      .where("best_times.match_id", "in", ids)
      .orderBy("case_key")
      .execute();
    return runs.flatMap(({ match_id, rank }) => {
      const holders = rows.filter((row) => row.match_id === match_id);
      const [first] = holders;
      // It was beaten between the two queries.
      if (!first) return [];
      const isOpen = first.private === 0 || first.viewer_seat !== null;
      return {
        game: first.game,
        board: first.board,
        ticks: first.ticks,
        players: first.time_players ?? holders.length,
        rank,
        users: holders.map(toUser),
        endedAtMs: first.ended_at_ms,
        match: isOpen ? { id: match_id, hasReplay: first.replay_bytes !== null } : undefined,
      };
    });
  }
}

interface RankedRun {
  readonly match_id: string;
  readonly rank: number;
}

import { type RawBuilder, type SqlBool, sql } from "kysely";
import type { MatchPage, MatchPlayer, MatchRecord } from "../../protocol/records.ts";
import type { MatchTime } from "../../protocol/times.ts";
import { type EndedMatch, saveMatch } from "./save-match.ts";
import type { Database, Tables } from "./tables.ts";

export interface MatchQuery {
  readonly game?: string;
  readonly limit: number;
  /** The `next` of the page before. A page does not shift when matches are added. */
  readonly after?: string;
}

export const MATCH_CURSOR = /^(\d{1,15})-([0-9a-z]{1,40})$/;

function olderThan(after: string | undefined, time: string, id: string): RawBuilder<SqlBool> {
  const [, endedAtMs, matchId] = MATCH_CURSOR.exec(after ?? "") ?? [];
  if (!matchId) return sql`true`;
  return sql`(${sql.ref(time)}, ${sql.ref(id)}) < (${Number(endedAtMs)}, ${matchId})`;
}

function toPlayer(row: Tables["participants"] & { current_name: string | null }): MatchPlayer {
  return {
    seat: row.seat,
    name: row.current_name ?? row.name,
    userId: row.user_id ?? undefined,
    bot: row.bot === 1,
    outcome: row.outcome,
    place: row.place ?? undefined,
    forfeited: row.forfeited === 1,
    rating: row.rating ?? undefined,
    ratingChange: row.rating_change ?? undefined,
  };
}

function toTime(row: Tables["matches"]): MatchTime | undefined {
  const { time_board: board, time_ticks: ticks, time_players: players } = row;
  if (board === null || ticks === null || players === null) return undefined;
  return { board, ticks, players, withBots: row.time_with_bots === 1 };
}

/** The matches that have ended. No room's code is stored, so none can be found by it. */
export class Matches {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  save(match: EndedMatch): Promise<void> {
    return saveMatch(this.db, match);
  }

  async byId(id: string): Promise<MatchRecord | undefined> {
    const rows = await this.db.selectFrom("matches").selectAll().where("id", "=", id).execute();
    return (await this.withPlayers(rows))[0];
  }

  /** Public matches: those that users played, or else those that only bots and unrecorded seats did. */
  async recent({ game, limit, after }: MatchQuery, withUsers = true): Promise<MatchPage> {
    const query = this.db
      .selectFrom("matches")
      .selectAll()
      .where("has_users", "=", withUsers ? 1 : 0)
      .where("private", "=", 0)
      .where(olderThan(after, "ended_at_ms", "id"))
      .orderBy("ended_at_ms", "desc")
      .orderBy("id", "desc")
      .limit(limit + 1);
    return this.page(await (game ? query.where("game", "=", game) : query).execute(), limit);
  }

  /** A user's matches. Of the private ones, the viewer sees those that they too played in. */
  async history(userId: string, { game, limit, after }: MatchQuery, viewerId = ""): Promise<MatchPage> {
    const query = this.db
      .selectFrom("participants as own")
      .innerJoin("matches", "matches.id", "own.match_id")
      .selectAll("matches")
      .where("own.user_id", "=", userId)
      .where(olderThan(after, "own.ended_at_ms", "own.match_id"))
      .where(({ eb, or, not, exists, selectFrom }) => {
        const others = selectFrom("participants").select("seat").whereRef("match_id", "=", "own.match_id");
        const earlierSeat = others.where("user_id", "=", userId).whereRef("ordinal", "<", "own.ordinal");
        const visible = or([eb("private", "=", 0), exists(others.where("user_id", "=", viewerId))]);
        return visible.and(not(exists(earlierSeat)));
      })
      .orderBy("own.ended_at_ms", "desc")
      .orderBy("own.match_id", "desc")
      .limit(limit + 1);
    return this.page(await (game ? query.where("game", "=", game) : query).execute(), limit);
  }

  private async page(rows: readonly Tables["matches"][], limit: number): Promise<MatchPage> {
    const last = rows.length > limit ? rows[limit - 1] : undefined;
    return {
      matches: await this.withPlayers(rows.slice(0, limit)),
      next: last && `${last.ended_at_ms}-${last.id}`,
    };
  }

  private async withPlayers(rows: readonly Tables["matches"][]): Promise<MatchRecord[]> {
    if (rows.length === 0) return [];
    const players = new Map<string, MatchPlayer[]>(rows.map(({ id }) => [id, []]));
    const participants = await this.db
      .selectFrom("participants")
      .leftJoin("users", "users.id", "participants.user_id")
      .selectAll("participants")
      .select("users.name as current_name")
      .where("match_id", "in", [...players.keys()])
      .orderBy("ordinal")
      .execute();
    for (const each of participants) players.get(each.match_id)?.push(toPlayer(each));
    return rows.map((row) => ({
      id: row.id,
      game: row.game,
      endedAtMs: row.ended_at_ms,
      durationMs: row.duration_ms,
      finished: row.finished === 1,
      together: row.together === 1,
      time: toTime(row),
      private: row.private === 1,
      options: JSON.parse(row.options),
      replayBytes: row.replay_bytes ?? undefined,
      players: players.get(row.id) ?? [],
    }));
  }
}

import { type Selectable, sql } from "kysely";
import { FIRST_RATING, type Leader, type Leaderboard, type Standing } from "../../protocol/records.ts";
import type { Database, Tables } from "./tables.ts";
import { toUser } from "./users.ts";

/** Spelt out, since a partial index is not used for a bound value. */
const IS_RANKED = sql<boolean>`rated_matches > 0`;

function toStanding(row: Selectable<Tables["standings"]>): Standing {
  const { game, wins, losses, draws, forfeits, abandoned, rating } = row;
  return { game, wins, losses, draws, forfeits, abandoned, rating, ratedMatches: row.rated_matches };
}

/** Each user's tally and rating in each game. */
export class Standings {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  async ratingOf(userId: string, game: string): Promise<number> {
    const row = await this.db
      .selectFrom("standings")
      .select("rating")
      .where("user_id", "=", userId)
      .where("game", "=", game)
      .executeTakeFirst();
    return row?.rating ?? FIRST_RATING;
  }

  async of(userId: string): Promise<Standing[]> {
    const rows = await this.db
      .selectFrom("standings")
      .selectAll()
      .where("user_id", "=", userId)
      .orderBy("game")
      .execute();
    return Promise.all(
      rows.map(async (row) => ({
        ...toStanding(row),
        rank: row.rated_matches > 0 ? 1 + (await this.countRanked(row.game, row.rating)) : undefined,
      })),
    );
  }

  async leaderboard(game: string, offset: number, limit: number): Promise<Leaderboard> {
    const rows = await this.db
      .selectFrom("standings")
      .innerJoin("users", "users.id", "standings.user_id")
      .selectAll("standings")
      .select(["id", "name", "password_hash"])
      .where("game", "=", game)
      .where(IS_RANKED)
      .orderBy("rating", "desc")
      .orderBy("user_id")
      .limit(limit)
      .offset(offset)
      .execute();
    const leaders: Leader[] = [];
    for (const [index, row] of rows.entries()) {
      const above = leaders.at(-1);
      // The first of a page may be tied with some on the page before.
      let rank = above ? above.rank : 1 + (await this.countRanked(game, row.rating));
      if (above && above.rating > row.rating) rank = offset + index + 1;
      leaders.push({ ...toStanding(row), user: toUser(row), rank });
    }
    const total = await this.countRanked(game);
    return { leaders, total, next: offset + limit < total ? String(offset + limit) : undefined };
  }

  private async countRanked(game: string, aboveRating?: number): Promise<number> {
    const all = this.db
      .selectFrom("standings")
      .select(({ fn }) => fn.countAll().as("count"))
      .where("game", "=", game)
      .where(IS_RANKED);
    const query = aboveRating === undefined ? all : all.where("rating", ">", aboveRating);
    return Number((await query.executeTakeFirstOrThrow()).count);
  }
}

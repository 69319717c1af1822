import type { MatchTime } from "../../protocol/times.ts";
import type { Participant } from "../../room/roll.ts";
import type { Chosen } from "../../sim/choice-form.ts";
import { keepBestTimes } from "./best-times.ts";
import { FIRST_SKILL, pointsOf, skillsAfter, worstByUser } from "./skill.ts";
import { type Database, flag } from "./tables.ts";
import { transact } from "./transaction.ts";

export interface EndedMatch {
  readonly id: string;
  readonly game: string;
  readonly endedAtMs: number;
  readonly durationMs: number;
  readonly finished: boolean;
  readonly together?: boolean;
  readonly time?: MatchTime;
  readonly private: boolean;
  readonly options: Chosen;
  /** Best first. */
  readonly participants: readonly Participant[];
  readonly replay?: Uint8Array;
}

/** Well under the number of values that a statement may bind. */
const ROWS_PER_INSERT = 500;

type RatingChanges = Map<Participant, { rating: number; rating_change: number }>;

/** Returns those who exist. Until the transaction ends, nobody else changes their standings or removes them. */
async function lockUsers(trx: Database, ids: readonly string[]): Promise<Set<string>> {
  if (ids.length === 0) return new Set();
  const rows = await trx
    .selectFrom("users")
    .select("id")
    .where("id", "in", ids)
    .orderBy("id")
    .forUpdate()
    .execute();
  return new Set(rows.map(({ id }) => id));
}

async function updateStandings(
  trx: Database,
  { game, finished, together }: EndedMatch,
  entries: ReadonlyMap<string, Participant>,
): Promise<RatingChanges> {
  const before = [];
  for (const [user, entry] of [...entries].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const row = await trx
      .insertInto("standings")
      .values({ user_id: user, game, ...FIRST_SKILL, rating: pointsOf(FIRST_SKILL) })
      .onConflict((conflict) => conflict.columns(["user_id", "game"]).doUpdateSet({ game }))
      .returningAll()
      .executeTakeFirstOrThrow();
    before.push({ user, entry, row });
  }
  const contenders = before.flatMap(({ user, entry: { place }, row: { mu, sigma } }) =>
    finished && !together && place !== undefined ? [{ user, place, skill: { mu, sigma } }] : [],
  );
  const isDraw = before.every(({ entry }) => entry.outcome === "draw");
  const skills = skillsAfter(contenders, isDraw);

  const changes: RatingChanges = new Map();
  for (const { user, entry, row } of before) {
    const skill = skills.get(user);
    const rating = skill ? pointsOf(skill) : row.rating;
    if (skill) changes.set(entry, { rating, rating_change: rating - row.rating });
    await trx
      .updateTable("standings")
      .set({
        wins: row.wins + flag(entry.outcome === "win"),
        losses: row.losses + flag(entry.outcome === "loss"),
        draws: row.draws + flag(entry.outcome === "draw"),
        abandoned: row.abandoned + flag(entry.outcome === "abandoned"),
        forfeits: row.forfeits + flag(entry.forfeited),
        rated_matches: row.rated_matches + flag(skill !== undefined),
        mu: skill?.mu ?? row.mu,
        sigma: skill?.sigma ?? row.sigma,
        rating,
      })
      .where("user_id", "=", user)
      .where("game", "=", game)
      .execute();
  }
  return changes;
}

/**
 * Writes a match, its players' standings and best times, and its replay, all or nothing. Saving it again changes nothing.
 * A user who was deleted while it ran is left nameless, and there is no replay, as if they had been erased after it.
 */
export function saveMatch(db: Database, match: EndedMatch): Promise<void> {
  return transact(db, async (trx) => {
    const { participants, together, time } = match;
    // With no opponent to cheat, whoever left and came back to finish has finished.
    const entries = worstByUser(together ? participants.toReversed() : participants);
    const present = await lockUsers(trx, [...entries.keys()]);
    const erased = new Set<string | undefined>();
    for (const id of entries.keys()) {
      if (present.has(id)) continue;
      erased.add(id);
      entries.delete(id);
    }
    const replay = erased.size === 0 ? match.replay : undefined;
    if (entries.size === 0 && !replay) return;

    const { numInsertedOrUpdatedRows } = await trx
      .insertInto("matches")
      .values({
        id: match.id,
        game: match.game,
        ended_at_ms: match.endedAtMs,
        duration_ms: match.durationMs,
        finished: flag(match.finished),
        together: flag(together === true),
        time_board: time?.board ?? null,
        time_ticks: time?.ticks ?? null,
        time_players: time?.players ?? null,
        time_with_bots: flag(time?.withBots === true),
        private: flag(match.private),
        has_users: flag(entries.size > 0),
        options: JSON.stringify(match.options),
        replay_bytes: replay?.length ?? null,
      })
      .onConflict((conflict) => conflict.column("id").doNothing())
      .executeTakeFirstOrThrow();
    if (!numInsertedOrUpdatedRows) return;

    const changes = await updateStandings(trx, match, entries);
    await keepBestTimes(trx, match, new Set(entries.keys()));
    const rows = participants.map((each, ordinal) => ({
      match_id: match.id,
      ordinal,
      ended_at_ms: match.endedAtMs,
      user_id: each.user && entries.has(each.user) ? each.user : null,
      name: erased.has(each.user) ? null : each.name,
      seat: each.seat,
      bot: flag(each.bot),
      outcome: each.outcome,
      place: each.place ?? null,
      forfeited: flag(each.forfeited),
      rating: null,
      rating_change: null,
      ...changes.get(each),
    }));
    for (let from = 0; from < rows.length; from += ROWS_PER_INSERT)
      await trx
        .insertInto("participants")
        .values(rows.slice(from, from + ROWS_PER_INSERT))
        .execute();
    if (replay) await trx.insertInto("replays").values({ match_id: match.id, bytes: replay }).execute();
  });
}

/** The rows as the migrations leave them. Times are in milliseconds since 1970. */

import { type ColumnType, type Generated, type Kysely, PostgresIntrospector } from "kysely";
import type { Company } from "../../protocol/times.ts";
import type { Outcome } from "../../room/roll.ts";

/** SQLite has no booleans. */
type Flag = 0 | 1;
export const flag = (value: boolean): Flag => (value ? 1 : 0);

export interface Tables {
  users: {
    id: string;
    name: string;
    case_key: string;
    look_key: string;
    /** A guest has none. */
    password_hash: string | null;
    created_at_ms: number;
    seen_at_ms: number;
  };
  sessions: { token_hash: string; user_id: string; expires_at_ms: number };
  /** Names are hashed here, since people type their password into the wrong box. */
  failed_sign_ins: { name_hash: string; failures: number; last_at_ms: number };
  matches: {
    id: string;
    game: string;
    ended_at_ms: number;
    duration_ms: number;
    finished: Flag;
    together: Flag;
    /** These three are null if the rules gave no time. */
    time_board: string | null;
    time_ticks: number | null;
    time_players: number | null;
    time_with_bots: Flag;
    private: Flag;
    /** A match that is in nobody's history is kept only as long as its replay. */
    has_users: Flag;
    /** JSON. */
    options: string;
    replay_bytes: number | null;
  };
  participants: {
    match_id: string;
    ordinal: number;
    /** The match's, so that a history is one range of an index. */
    ended_at_ms: number;
    user_id: string | null;
    /** Null once its user is erased. */
    name: string | null;
    seat: number;
    bot: Flag;
    outcome: Outcome;
    place: number | null;
    forfeited: Flag;
    rating: number | null;
    rating_change: number | null;
  };
  standings: {
    user_id: string;
    game: string;
    wins: Generated<number>;
    losses: Generated<number>;
    draws: Generated<number>;
    forfeits: Generated<number>;
    abandoned: Generated<number>;
    rated_matches: Generated<number>;
    mu: number;
    sigma: number;
    rating: number;
  };
  best_times: {
    user_id: string;
    game: string;
    board: string;
    company: Company;
    /** These two are the match's, so that a table is one range of an index. */
    ticks: number;
    ended_at_ms: number;
    match_id: string;
  };
  replays: { match_id: string; bytes: ColumnType<ArrayBuffer | Uint8Array, Uint8Array, never> };
  bans: {
    id: string;
    /** One of these two is null. */
    user_id: string | null;
    address: string | null;
    name: string;
    reason: string;
    created_at_ms: number;
    expires_at_ms: number | null;
  };
}

/** Each table comes after those that it refers to. */
export const PRIMARY_KEYS: { readonly [Name in keyof Tables]: readonly (keyof Tables[Name] & string)[] } = {
  users: ["id"],
  sessions: ["token_hash"],
  failed_sign_ins: ["name_hash"],
  matches: ["id"],
  participants: ["match_id", "ordinal"],
  standings: ["user_id", "game"],
  best_times: ["user_id", "game", "board", "company"],
  replays: ["match_id"],
  bans: ["id"],
};

export type Database = Kysely<Tables>;

export const isPostgres = (db: Pick<Database, "introspection">): boolean =>
  db.introspection instanceof PostgresIntrospector;

import { type Kysely, sql } from "kysely";
import { isPostgres } from "../tables.ts";

const STATEMENTS = [
  `create table users (
    id text primary key,
    name text not null,
    case_key text not null unique,
    look_key text not null unique,
    password_hash text,
    created_at_ms bigint not null,
    seen_at_ms bigint not null
  )`,
  "create index guests_by_use on users (seen_at_ms) where password_hash is null",

  `create table sessions (
    token_hash text primary key,
    user_id text not null references users (id) on delete cascade,
    expires_at_ms bigint not null
  )`,
  "create index sessions_by_user on sessions (user_id)",
  "create index sessions_by_expiry on sessions (expires_at_ms)",

  `create table failed_sign_ins (
    name_hash text primary key,
    failures integer not null,
    last_at_ms bigint not null
  )`,

  `create table matches (
    id text primary key,
    game text not null,
    ended_at_ms bigint not null,
    duration_ms bigint not null,
    finished integer not null,
    together integer not null,
    time_board text,
    time_ticks integer,
    time_players integer,
    time_with_bots integer not null,
    private integer not null,
    has_users integer not null,
    options text not null,
    replay_bytes integer
  )`,
  "create index matches_by_time on matches (has_users, private, ended_at_ms, id)",
  "create index matches_by_game on matches (game, has_users, private, ended_at_ms, id)",
  "create index matches_with_replays on matches (has_users, ended_at_ms, replay_bytes) where replay_bytes is not null",

  `create table participants (
    match_id text not null references matches (id) on delete cascade,
    ordinal integer not null,
    ended_at_ms bigint not null,
    user_id text references users (id) on delete set null,
    name text,
    seat integer not null,
    bot integer not null,
    outcome text not null,
    place integer,
    forfeited integer not null,
    rating integer,
    rating_change integer,
    primary key (match_id, ordinal)
  )`,
  "create index participants_by_user on participants (user_id, ended_at_ms, match_id)",

  `create table standings (
    user_id text not null references users (id) on delete cascade,
    game text not null,
    wins integer not null default 0,
    losses integer not null default 0,
    draws integer not null default 0,
    forfeits integer not null default 0,
    abandoned integer not null default 0,
    rated_matches integer not null default 0,
    mu double precision not null,
    sigma double precision not null,
    rating integer not null,
    primary key (user_id, game)
  )`,
  "create index standings_by_rating on standings (game, rating desc, user_id) where rated_matches > 0",

  `create table best_times (
    user_id text not null references users (id) on delete cascade,
    game text not null,
    board text not null,
    company text not null,
    ticks integer not null,
    ended_at_ms bigint not null,
    match_id text not null references matches (id) on delete cascade,
    primary key (user_id, game, board, company)
  )`,
  "create index best_times_by_ticks on best_times (game, board, company, ticks, ended_at_ms, match_id)",
  "create index best_times_by_match on best_times (match_id)",

  `create table replays (
    match_id text primary key references matches (id) on delete cascade,
    bytes bytea not null
  )`,

  `create table bans (
    id text primary key,
    user_id text unique references users (id) on delete cascade,
    address text unique,
    name text not null,
    reason text not null,
    created_at_ms bigint not null,
    expires_at_ms bigint
  )`,
];

export async function up(db: Kysely<unknown>): Promise<void> {
  // Text is ordered by its bytes, as in SQLite, whatever the database's locale.
  const text = isPostgres(db) ? 'text collate "C"' : "text";
  for (const statement of STATEMENTS) await sql.raw(statement.replace(/\btext\b/g, text)).execute(db);
}

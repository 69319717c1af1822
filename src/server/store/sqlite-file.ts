/** Opens the database in a data folder, or says why it cannot. A file that is refused is left as it was. */
import { existsSync } from "node:fs";
import { access, constants, mkdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Kysely, sql } from "kysely";
import { messageOf } from "../../wire/message-of.ts";
import { codeOf, fileProblem } from "../system-error.ts";
import { migrate, requireCurrent, UnknownFormat } from "./migrate.ts";
import { sqliteDialect } from "./sqlite-dialect.ts";
import type { Database, Tables } from "./tables.ts";

export const DATABASE_FILE = "trifulca.db";
const WAL_TRIES = 50;

export async function prepareFolder(given: string): Promise<void> {
  const folder = resolve(given);
  try {
    // It holds password hashes.
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await access(folder, constants.W_OK);
  } catch (cause) {
    const why = codeOf(cause) === "EEXIST" ? "it is a file" : fileProblem(cause);
    throw new Error(`The data folder ${folder} cannot be written: ${why}. Choose another with --data.`, {
      cause,
    });
  }
}

/** SQLite does not wait for this lock, which two servers that start on a new folder both want. */
async function useWriteAheadLog(db: Database): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      await sql`pragma journal_mode = wal`.execute(db);
      return;
    } catch (error) {
      if (tries === WAL_TRIES || !/locked/.test(messageOf(error))) throw error;
      await sleep(100);
    }
  }
}

async function prepare(db: Database, asItIs: boolean): Promise<void> {
  const { rows } = await sql<{ quick_check: string }>`pragma quick_check(1)`.execute(db);
  if (rows[0]?.quick_check !== "ok") throw new Error("database disk image is malformed");
  if (asItIs) return requireCurrent(db);
  await sql`pragma foreign_keys = on`.execute(db);
  // Each commit reaches the disk before it is confirmed.
  await sql`pragma synchronous = full`.execute(db);
  await migrate(db);
  await useWriteAheadLog(db);
  // A file that may only be read opens without complaint, and would fail at the first result.
  await db.deleteFrom("sessions").where("expires_at_ms", "<", 0).execute();
}

function explain(path: string, cause: unknown): string {
  const message = messageOf(cause);
  if (cause instanceof UnknownFormat) return `${path} ${message}`;
  if (/not a database|malformed|file format/.test(message))
    return `${path} is damaged, or is not a database. It was left as it is: move it away, and then restore a backup or start afresh.`;
  return `${path} cannot be used: ${message}. Check that it can be written, or choose another folder with --data.`;
}

/** Without a folder, the database lives in memory. With `asItIs`, nothing is made or migrated. */
export async function openSqlite(folder?: string, asItIs = false): Promise<Database> {
  if (folder !== undefined && !asItIs) await prepareFolder(folder);
  const path = folder === undefined ? ":memory:" : join(resolve(folder), DATABASE_FILE);
  if (asItIs && !existsSync(path))
    throw new Error(`There is no ${path}. Name the server's folder with --data.`);
  const db = new Kysely<Tables>({ dialect: sqliteDialect(path) });
  try {
    await prepare(db, asItIs);
    return db;
  } catch (cause) {
    await db.destroy();
    throw new Error(explain(path, cause), { cause });
  }
}

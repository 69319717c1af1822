/**
 * A backup is a SQLite database in gzip, whichever kind it was made from. The list of migrations in it is its
 * version, so an old one is brought up to date as any database is. Gzip's checksum finds damage that SQLite would not.
 */
import { createReadStream, createWriteStream, mkdtempSync, rmSync } from "node:fs";
import { open, rename, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { constants, createGunzip, createGzip, gunzipSync } from "node:zlib";
import { Kysely, sql } from "kysely";
import { messageOf } from "../../wire/message-of.ts";
import { codeOf, fileProblem } from "../system-error.ts";
import { copyRows, type RowCounts } from "./copy-rows.ts";
import { flushToDisk } from "./flush-to-disk.ts";
import { migrate, requireOurs, UnknownFormat } from "./migrate.ts";
import { sqliteDialect } from "./sqlite-dialect.ts";
import type { Database, Tables } from "./tables.ts";

const HEAD_BYTES = 4096;

const isSqlite = (head: Buffer): boolean => head.toString("latin1", 0, 16) === "SQLite format 3\0";
const sizeOf = async (path: string): Promise<number> => (await stat(path).catch(() => undefined))?.size ?? 0;

/** By its first bytes, so that a large file of another kind is refused at once. */
async function kindOf(file: string): Promise<"backup" | "database" | "damaged" | "empty" | "other"> {
  const handle = await open(file);
  const read = await handle.read(Buffer.alloc(HEAD_BYTES), 0, HEAD_BYTES, 0).finally(() => handle.close());
  const head = read.buffer.subarray(0, read.bytesRead);
  if (head.length === 0) return "empty";
  if (isSqlite(head)) return "database";
  if (head.toString("hex", 0, 2) !== "1f8b") return "other";
  try {
    return isSqlite(gunzipSync(head, { finishFlush: constants.Z_SYNC_FLUSH })) ? "backup" : "other";
  } catch {
    return "damaged";
  }
}

/** What is put in it holds password hashes, so it is private, and goes even if the process exits. */
function scratchFolder(parent: string): { readonly path: string; remove(): void } {
  const path = mkdtempSync(join(parent, ".trifulca-"));
  const remove = (): void => {
    process.off("exit", remove);
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  };
  process.on("exit", remove);
  return { path, remove };
}

async function withSqlite<T>(path: string, work: (db: Database) => Promise<T>): Promise<T> {
  const db = new Kysely<Tables>({ dialect: sqliteDialect(path) });
  return work(db).finally(() => db.destroy());
}

async function requireRoomFor(file: string, replace: boolean): Promise<void> {
  const found = await stat(file).catch(() => undefined);
  if (!found) return;
  const kind = found.isFile() ? await kindOf(file) : "other";
  if (kind === "database" || kind === "other")
    throw new Error("something that is not a backup has that name. Name a new file");
  if (kind !== "empty" && !replace) throw new Error("it exists. Name a new file, or add --replace");
}

/** `from` is a transaction. The file appears whole or not at all, and with `replace` may take a backup's place. */
export async function writeBackup(from: Database, file: string, replace = false): Promise<RowCounts> {
  let scratch: ReturnType<typeof scratchFolder> | undefined;
  try {
    await requireRoomFor(file, replace);
    scratch = scratchFolder(dirname(file));
    const [plain, packed] = [join(scratch.path, "plain"), join(scratch.path, "packed")];
    const rows = await withSqlite(plain, async (db) => {
      await migrate(db);
      return db.transaction().execute((to) => copyRows(from, to));
    });
    await pipeline(createReadStream(plain), createGzip(), createWriteStream(packed, { mode: 0o600 }));
    await flushToDisk(packed);
    await rename(packed, file);
    await flushToDisk(dirname(file));
    return rows;
  } catch (cause) {
    throw new Error(`Cannot write ${file}: ${fileProblem(cause)}.`, { cause });
  } finally {
    scratch?.remove();
  }
}

async function unpack(file: string, to: string): Promise<void> {
  const kind = await kindOf(file);
  if (kind === "empty") throw new UnknownFormat("is empty.");
  if (kind === "other") throw new UnknownFormat("is not a backup that `trifulca db backup` made.");
  if (kind === "database" && (await sizeOf(`${file}-wal`)) > 0)
    throw new UnknownFormat(
      `has its latest writes in ${file}-wal. Make a backup of its folder, and use that.`,
    );
  const unzip = kind === "database" ? [] : [createGunzip()];
  await pipeline([createReadStream(file), ...unzip, createWriteStream(to)]);
  await withSqlite(to, async (db) => {
    const { rows } = await sql<{ integrity_check: string }>`pragma integrity_check(1)`.execute(db);
    if (rows[0]?.integrity_check !== "ok") throw new Error("database disk image is malformed");
    await requireOurs(db);
    await sql`pragma foreign_keys = on`.execute(db);
    await migrate(db);
  });
}

function explain(file: string, cause: unknown): string {
  if (cause instanceof UnknownFormat) return `${file} ${cause.message}`;
  if (codeOf(cause).startsWith("Z_") || /not a database|malformed|file format/.test(messageOf(cause)))
    return `${file} is damaged or cut short. Copy it again as a binary file, or use another backup.`;
  if (codeOf(cause) === "ENOSPC") return `${tmpdir()} has no room to unpack ${file}. Set TMPDIR.`;
  return `Cannot read ${file}: ${fileProblem(cause)}.`;
}

/** Checks a backup or a bare SQLite file from end to end, and lends `use` a copy of it in this release's format. */
export async function withBackup<T>(file: string, use: (db: Database) => Promise<T>): Promise<T> {
  const scratch = scratchFolder(tmpdir());
  const plain = join(scratch.path, "plain");
  try {
    await unpack(file, plain).catch((cause: unknown) => {
      throw new Error(explain(file, cause), { cause });
    });
    return await withSqlite(plain, use);
  } finally {
    scratch.remove();
  }
}

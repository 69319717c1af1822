/** Moves every row from one database to another of the same format, of either kind, a few at a time. */
import { sql } from "kysely";
import { bytesOf } from "./replays.ts";
import { type Database, isPostgres, PRIMARY_KEYS } from "./tables.ts";

/** By table. */
export type RowCounts = Readonly<Record<string, number>>;
type Row = Record<string, unknown>;

const TABLES = Object.keys(PRIMARY_KEYS);
const ROWS_AT_ONCE = 500;
/** One may have 32 MB. */
const REPLAYS_AT_ONCE = 8;

const names = (columns: readonly string[]) => sql.join(columns.map((column) => sql.ref(column)));
const portable = (value: unknown): unknown => (value instanceof ArrayBuffer ? bytesOf(value) : value);

export const isEmpty = (counts: RowCounts): boolean => Object.values(counts).every((count) => count === 0);

export async function countRows(db: Database): Promise<RowCounts> {
  const counts: Record<string, number> = {};
  for (const table of TABLES) {
    const { rows } = await sql<{ n: number }>`select count(*) as n from ${sql.table(table)}`.execute(db);
    counts[table] = rows[0]?.n ?? 0;
  }
  return counts;
}

/** `read` sees the database as it was at one moment, and holds up no writer. */
export function atOneMoment<T>(db: Database, read: (trx: Database) => Promise<T>): Promise<T> {
  return db.transaction().setAccessMode("read only").execute(read);
}

/** `write` is done whole or not at all, while other writers wait. */
export function asOnlyWriter<T>(db: Database, write: (trx: Database) => Promise<T>): Promise<T> {
  return db.transaction().execute(async (trx) => {
    if (isPostgres(trx)) await sql`lock table ${names(TABLES)} in exclusive mode`.execute(trx);
    return write(trx);
  });
}

export async function deleteRows(trx: Database): Promise<void> {
  for (const table of TABLES.toReversed()) await sql`delete from ${sql.table(table)}`.execute(trx);
}

async function* batchesOf(db: Database, table: string, key: readonly string[]): AsyncGenerator<Row[]> {
  const limit = sql.lit(table === "replays" ? REPLAYS_AT_ONCE : ROWS_AT_ONCE);
  for (let rest = sql`true`; ; ) {
    const next = sql<Row>`select * from ${sql.table(table)} where ${rest} order by ${names(key)} limit ${limit}`;
    const { rows } = await next.execute(db);
    const last = rows.at(-1);
    if (!last) return;
    yield rows;
    rest = sql`(${names(key)}) > (${sql.join(key.map((column) => last[column]))})`;
  }
}

/** Both are transactions, and `to` is empty. */
export async function copyRows(from: Database, to: Database): Promise<RowCounts> {
  for (const [table, key] of Object.entries(PRIMARY_KEYS)) {
    for await (const rows of batchesOf(from, table, key)) {
      const columns = Object.keys(rows[0] ?? {});
      const values = rows.map((row) => sql`(${sql.join(columns.map((column) => portable(row[column])))})`);
      await sql`insert into ${sql.table(table)} (${names(columns)}) values ${sql.join(values)}`.execute(to);
    }
  }
  const [expected, copied] = [await countRows(from), await countRows(to)];
  const short = TABLES.find((table) => copied[table] !== expected[table]);
  if (short) throw new Error(`${copied[short]} of the ${expected[short]} rows of ${short} arrived`);
  return copied;
}

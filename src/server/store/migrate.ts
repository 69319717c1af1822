import { DEFAULT_MIGRATION_TABLE, type Migration, Migrator, sql } from "kysely";
import * as first from "./migrations/001-accounts-and-matches.ts";
import { type Database, isPostgres, PRIMARY_KEYS } from "./tables.ts";

type Migrations = Readonly<Record<string, Migration>>;

/** They run in the order of their numbers. One that has been released is never changed. */
const MIGRATIONS: Migrations = { "001-accounts-and-matches": first };

/** The last migration, which names the format of this release's tables. */
export const FORMAT = Object.keys(MIGRATIONS).at(-1);

/** Its message goes after the database's name. */
export class UnknownFormat extends Error {}

/** A PostgreSQL database may have other programs' tables in other schemas. */
async function ownSchema(db: Database): Promise<string | undefined> {
  if (!isPostgres(db)) return undefined;
  const { rows } = await sql<{ name: string | null }>`select current_schema() as name`.execute(db);
  return rows[0]?.name ?? undefined;
}

/** The migrations that have run. It throws unless all are known. */
async function applied(db: Database, schema: string | undefined, known: Migrations): Promise<string[]> {
  const all = await db.introspection.getTables({ withInternalKyselyTables: true });
  const tables = all.filter((table) => table.schema === schema).map(({ name }) => name);
  const read = sql<{ name: string }>`select name from ${sql.table(DEFAULT_MIGRATION_TABLE)}`;
  const { rows } = tables.includes(DEFAULT_MIGRATION_TABLE) ? await read.execute(db) : { rows: [] };
  const names = rows.map(({ name }) => name);
  const unknown = names.find((name) => !Object.hasOwn(known, name));
  if (!names.some((name) => Object.hasOwn(known, name))) {
    const taken = unknown
      ? DEFAULT_MIGRATION_TABLE
      : tables.find((name) => Object.hasOwn(PRIMARY_KEYS, name));
    if (taken)
      throw new UnknownFormat(`has another program's table "${taken}". Give Trifulca an empty database.`);
  }
  if (unknown)
    throw new UnknownFormat(
      `was written by a newer release of Trifulca: it has migration ${unknown}. Upgrade.`,
    );
  return names;
}

/** Brings the database up to this release's format, in one transaction. Several processes may do so at once. */
export async function migrate(db: Database, migrations = MIGRATIONS): Promise<void> {
  const migrationTableSchema = await ownSchema(db);
  if ((await applied(db, migrationTableSchema, migrations)).length === Object.keys(migrations).length) return;
  const provider = { getMigrations: async () => migrations };
  const { error } = await new Migrator({ db, provider, migrationTableSchema }).migrateToLatest();
  if (error) throw error;
}

/** Throws unless this release or an older one made the database. Returns how many migrations it has had. */
export async function requireOurs(db: Database): Promise<number> {
  const { length } = await applied(db, await ownSchema(db), MIGRATIONS);
  if (length === 0) throw new UnknownFormat("holds nothing of Trifulca's.");
  return length;
}

/** Throws unless the database is in this release's format already. */
export async function requireCurrent(db: Database): Promise<void> {
  if ((await requireOurs(db)) < Object.keys(MIGRATIONS).length)
    throw new UnknownFormat("was written by an older release of Trifulca. Use that release for this.");
}

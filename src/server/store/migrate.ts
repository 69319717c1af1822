import { DEFAULT_MIGRATION_TABLE, type Migration, Migrator, sql } from "kysely";
import * as first from "./migrations/001-accounts-and-matches.ts";
import type { Database } from "./tables.ts";

/** They run in the order of their numbers. One that has been released is never changed. */
const MIGRATIONS: Readonly<Record<string, Migration>> = { "001-accounts-and-matches": first };

export class NewerFormat extends Error {}

async function applied(db: Database): Promise<string[]> {
  const tables = await db.introspection.getTables({ withInternalKyselyTables: true });
  if (!tables.some(({ name }) => name === DEFAULT_MIGRATION_TABLE)) return [];
  const { rows } = await sql<{
    name: string;
  }>`select name from ${sql.table(DEFAULT_MIGRATION_TABLE)}`.execute(db);
  return rows.map(({ name }) => name);
}

/** Brings the database up to this release's format, in one transaction. */
export async function migrate(db: Database, migrations = MIGRATIONS): Promise<void> {
  const unknown = (await applied(db)).find((name) => !Object.hasOwn(migrations, name));
  if (unknown)
    throw new NewerFormat(`was written by a newer release of Trifulca: it has migration ${unknown}.`);
  const provider = { getMigrations: async () => migrations };
  const { error } = await new Migrator({ db, provider }).migrateToLatest();
  if (error) throw error;
}

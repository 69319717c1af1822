import type { PostgresOptions } from "./postgres-dialect.ts";
import { openSqlite } from "./sqlite-file.ts";
import type { Database } from "./tables.ts";

export interface DatabasePlace {
  /** The folder for accounts, results and replays. Without one they live in memory, until the server closes. */
  readonly dataFolder?: string;
  /** A `postgres://` URL at which to keep them instead. The folder then holds only the results that wait for it. */
  readonly database?: string;
}

/** With `asItIs`, nothing is made or migrated, and the database must already be in this release's format. */
export async function openDatabase(
  { dataFolder, database }: DatabasePlace,
  options: PostgresOptions & { readonly asItIs?: boolean } = {},
): Promise<Database> {
  if (database === undefined) return openSqlite(dataFolder, options.asItIs);
  const { openPostgres } = await import("./postgres.ts");
  return openPostgres(database, options);
}

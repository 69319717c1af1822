/** Opens a PostgreSQL database, or says why it cannot. No message holds the URL, which may hold a password. */
import { Kysely, sql } from "kysely";
import { messageOf } from "../../wire/message-of.ts";
import { DatabaseAway } from "./database-away.ts";
import { migrate, requireCurrent, UnknownFormat } from "./migrate.ts";
import { type PostgresOptions, postgresDialect } from "./postgres-dialect.ts";
import type { Database, Tables } from "./tables.ts";

/** The database's name and place, fit to be shown. It throws if `url` is not one of PostgreSQL's. */
export function describePostgres(url: string): string {
  // A URL that leads to a socket file may have a user and no host.
  const withHost = url.replace("@/", "@localhost/");
  const parsed = /^postgres(ql)?:\/\//.test(url) && URL.canParse(withHost) ? new URL(withHost) : undefined;
  // An @ further on means that a password was cut in two, and its first half would be taken for the host.
  if (!parsed || /@/.test(parsed.pathname + parsed.search + parsed.hash)) {
    throw new Error(
      "--database must be a URL like postgres://USER:PASSWORD@HOST:5432/NAME. " +
        "In a password, write / ? # @ % as %2F %3F %23 %40 %25.",
    );
  }
  const host = parsed.searchParams.get("host") ?? (parsed.host || "localhost");
  return `PostgreSQL at ${host}${parsed.pathname}`;
}

async function prepare(db: Database, asItIs: boolean): Promise<void> {
  const { rows } = await sql<{ server_encoding: string }>`show server_encoding`.execute(db);
  const encoding = rows[0]?.server_encoding;
  if (encoding !== "UTF8") throw new Error(`its encoding is ${encoding}, and players' names need UTF8`);
  if (asItIs) return requireCurrent(db);
  await migrate(db);
  // A standby opens without complaint, and would fail at the first result.
  await db.deleteFrom("sessions").where("expires_at_ms", "<", 0).execute();
}

/** With `asItIs`, nothing is made or migrated, and the database must already be in this release's format. */
export async function openPostgres(
  url: string,
  { asItIs = false, ...options }: PostgresOptions & { readonly asItIs?: boolean } = {},
): Promise<Database> {
  const name = describePostgres(url);
  const patient = new Kysely<Tables>({ dialect: postgresDialect(url, { patient: true }) });
  try {
    await prepare(patient, asItIs);
  } catch (error) {
    if (error instanceof UnknownFormat) throw new Error(`${name} ${error.message}`);
    const reason = error instanceof DatabaseAway ? error.reason : messageOf(error);
    throw new Error(`${name} cannot be used: ${reason}. Check that it is running, and check --database.`);
  } finally {
    await patient.destroy();
  }
  return new Kysely<Tables>({ dialect: postgresDialect(url, options) });
}

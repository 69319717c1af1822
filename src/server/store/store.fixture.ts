import { sql } from "kysely";
import { onTestFinished } from "vitest";
import { openDatabase } from "./open-database.ts";
import { Store } from "./store.ts";
import { isPostgres } from "./tables.ts";

/** Test stores and servers use SQLite, unless `test/on-postgres.fixture.ts` has put in a function that gives a URL. */
export const backend = { urlFor: async (_dataFolder) => undefined };

export async function testStore(dataFolder, database) {
  const db = await openDatabase({ dataFolder, database: database ?? (await backend.urlFor(dataFolder)) });
  const store = new Store(db, (error) => {
    throw error;
  });
  onTestFinished(() => store.close());
  return { store, db };
}

/** Makes each insert into a table fail with "disk full", until the function that it resolves to is called. */
export async function breakTable(db, table, when = "true") {
  const run = (statement) => sql.raw(statement).execute(db);
  const trigger = `create trigger broken before insert on ${table} for each row when (${when})`;
  if (!isPostgres(db)) {
    await run(`${trigger} begin select raise(abort, 'disk full'); end`);
    return () => run("drop trigger broken");
  }
  await run("create function fail() returns trigger language plpgsql as $$ begin raise 'disk full'; end $$");
  await run(`${trigger} execute function fail()`);
  return () => run("drop function fail cascade");
}

let count = 0;

/** `places` run from first to last. Each is a user, a name for an unrecorded seat, or a list of those who tied. */
export function endedMatch(places, rest = {}) {
  const participants = [];
  for (const [index, tied] of places.entries()) {
    const place = participants.length + 1;
    const outcome = places.length === 1 ? "draw" : index === 0 ? "win" : "loss";
    for (const who of [tied].flat()) {
      const { id: user, name = who, guest: _, ...more } = typeof who === "string" ? {} : who;
      const seat = participants.length;
      participants.push({ seat, name, user, bot: false, outcome, place, forfeited: false, ...more });
    }
  }
  return {
    id: `m${String(++count).padStart(6, "0")}`,
    game: "tag",
    endedAtMs: Date.now(),
    durationMs: 5000,
    finished: true,
    private: false,
    options: {},
    participants,
    replay: Uint8Array.of(0, 1, 2, 255),
    ...rest,
  };
}

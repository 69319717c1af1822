import type { Database } from "./tables.ts";

const MOST_TRIES = 5;

/** A transaction was undone because another got in its way: by a deadlock, or by taking a unique key first. */
export class Collision extends Error {}

/**
 * Runs `work` whole or not at all, and again if it collides. SQLite has one writer at a time, but PostgreSQL has many,
 * and there each statement sees what others have committed by then. So `work` must lock the rows that it reasons
 * about, with `forUpdate`: users before matches, and each in the order of their ids.
 */
export async function transact<T>(db: Database, work: (trx: Database) => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await db.transaction().execute(work);
    } catch (error) {
      if (!(error instanceof Collision) || tries === MOST_TRIES) throw error;
    }
  }
}

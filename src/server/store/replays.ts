import type { SelectQueryBuilder } from "kysely";
import type { Database, Tables } from "./tables.ts";
import { transact } from "./transaction.ts";

export interface Retention {
  readonly keepMs: number;
  /** For all replays together. */
  readonly mostBytes: number;
}

const TRIM_BATCH = 100;

/** Each driver has its own type for them. */
export const bytesOf = (blob: ArrayBuffer | Uint8Array): Uint8Array =>
  blob instanceof Uint8Array
    ? new Uint8Array(blob.buffer, blob.byteOffset, blob.length)
    : new Uint8Array(blob);

type MatchIds = readonly string[] | SelectQueryBuilder<Tables, "participants", { match_id: string }>;

export async function lockMatches(trx: Database, ids: MatchIds): Promise<void> {
  await trx.selectFrom("matches").select("id").where("id", "in", ids).orderBy("id").forUpdate().execute();
}

export async function dropReplays(trx: Database, matchIds: MatchIds): Promise<void> {
  await lockMatches(trx, matchIds);
  await trx.deleteFrom("replays").where("match_id", "in", matchIds).execute();
  await trx.updateTable("matches").set({ replay_bytes: null }).where("id", "in", matchIds).execute();
}

/** The replay files, which are kept in the database so that each is written together with its result. */
export class Replays {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  async read(matchId: string): Promise<Uint8Array | undefined> {
    const row = await this.db
      .selectFrom("replays")
      .select("bytes")
      .where("match_id", "=", matchId)
      .executeTakeFirst();
    return row && bytesOf(row.bytes);
  }

  /** Drops those that are too old, then the oldest until the rest fit: first those of matches with no user in them. */
  async trim({ keepMs, mostBytes }: Retention): Promise<void> {
    const kept = this.db.selectFrom("matches").where("replay_bytes", "is not", null);
    const oldest = kept
      .select(["id", "replay_bytes"])
      .orderBy("has_users")
      .orderBy("ended_at_ms")
      .limit(TRIM_BATCH);
    const drop = (ids: string[]): Promise<void> => transact(this.db, (trx) => dropReplays(trx, ids));

    for (;;) {
      const expired = await oldest.where("ended_at_ms", "<=", Date.now() - keepMs).execute();
      if (expired.length === 0) break;
      await drop(expired.map(({ id }) => id));
    }
    const total = kept.select(({ fn }) => fn.sum("replay_bytes").as("sum")).as("total");
    for (;;) {
      // In one query, so that nodes which trim at once choose the same replays.
      const rows = await oldest.select(total).execute();
      let excess = Number(rows[0]?.total) - mostBytes;
      const ids: string[] = [];
      for (const { id, replay_bytes } of rows) {
        if (excess <= 0) break;
        ids.push(id);
        excess -= replay_bytes ?? 0;
      }
      if (ids.length === 0) break;
      await drop(ids);
      if (excess <= 0) break;
    }
    await this.db
      .deleteFrom("matches")
      .where("has_users", "=", 0)
      .where("replay_bytes", "is", null)
      .execute();
  }
}

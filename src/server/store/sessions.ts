import { createHash, randomBytes } from "node:crypto";
import type { User } from "../../protocol/accounts.ts";
import type { Database } from "./tables.ts";
import { transact } from "./transaction.ts";
import { DAY_MS, toUser } from "./users.ts";

/** Counted from a session's last use. */
export const SESSION_MS = 30 * DAY_MS;
/** Use is noted at most this often, so that reading seldom writes. */
const NOTE_EVERY_MS = 60_000;
/** Signing in once more ends the one that was used longest ago. */
export const MOST_SESSIONS = 100;

/** A token is too random to be guessed from its hash, so a fast one will do. */
const hashOf = (token: string): string => createHash("sha256").update(token).digest("hex");

/** Only hashes of tokens are stored, so a copy of the database signs nobody in. */
export class Sessions {
  private readonly db: Database;
  private readonly onError: (error: unknown) => void;

  constructor(db: Database, onError: (error: unknown) => void) {
    this.db = db;
    this.onError = onError;
  }

  /** Returns the token, or undefined if the user is gone or their password is no longer the one that was checked. */
  open(userId: string, passwordHash: string | null): Promise<string | undefined> {
    return transact(this.db, async (trx) => {
      const { numUpdatedRows } = await trx
        .updateTable("users")
        .set({ seen_at_ms: Date.now() })
        .where("id", "=", userId)
        .where("password_hash", passwordHash === null ? "is" : "=", passwordHash)
        .executeTakeFirstOrThrow();
      if (!numUpdatedRows) return undefined;
      const newest = trx
        .selectFrom("sessions")
        .select("token_hash")
        .where("user_id", "=", userId)
        .orderBy("expires_at_ms", "desc")
        .limit(MOST_SESSIONS - 1);
      await trx
        .deleteFrom("sessions")
        .where("user_id", "=", userId)
        .where("token_hash", "not in", newest)
        .execute();
      const token = randomBytes(32).toString("base64url");
      await trx
        .insertInto("sessions")
        .values({ token_hash: hashOf(token), user_id: userId, expires_at_ms: Date.now() + SESSION_MS })
        .execute();
      return token;
    });
  }

  /** Whose session it is. That counts as a use of it, and as a visit. */
  async use(token: string): Promise<User | undefined> {
    const row = await this.db
      .selectFrom("sessions")
      .innerJoin("users", "users.id", "sessions.user_id")
      .selectAll()
      .where("token_hash", "=", hashOf(token))
      .where("expires_at_ms", ">", Date.now())
      .executeTakeFirst();
    if (!row) return undefined;
    // Players stay signed in while the disk is full.
    if (row.expires_at_ms < Date.now() + SESSION_MS - NOTE_EVERY_MS)
      await this.renew(row.token_hash, row.id).catch(this.onError);
    return toUser(row);
  }

  async close(token: string): Promise<void> {
    await this.db.deleteFrom("sessions").where("token_hash", "=", hashOf(token)).execute();
  }

  async sweep(): Promise<void> {
    await this.db.deleteFrom("sessions").where("expires_at_ms", "<=", Date.now()).execute();
  }

  private renew(tokenHash: string, userId: string): Promise<void> {
    return transact(this.db, async (trx) => {
      await trx.updateTable("users").set({ seen_at_ms: Date.now() }).where("id", "=", userId).execute();
      await trx
        .updateTable("sessions")
        .set({ expires_at_ms: Date.now() + SESSION_MS })
        .where("token_hash", "=", tokenHash)
        .execute();
    });
  }
}

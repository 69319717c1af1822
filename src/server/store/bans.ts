import { randomUUID } from "node:crypto";
import type { Database } from "./tables.ts";

/** It is of a user or of an address, never of both. */
export interface StoredBan {
  readonly id: string;
  readonly userId: string | null;
  readonly address: string | null;
  /** What the user was called, or who was playing from the address. */
  readonly name: string;
  readonly reason: string;
  readonly createdAtMs: number;
  /** Null is for good. */
  readonly expiresAtMs: number | null;
}

/** Who is kept out. A user's ban goes when the user does. */
export class Bans {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** Newest first. Some may have expired since the last sweep. */
  all(): Promise<StoredBan[]> {
    return this.db
      .selectFrom("bans")
      .select(["id", "user_id as userId", "address", "name", "reason"])
      .select(["created_at_ms as createdAtMs", "expires_at_ms as expiresAtMs"])
      .orderBy("created_at_ms", "desc")
      .orderBy("id")
      .execute();
  }

  /** It takes the place of any earlier ban of that user or address. */
  async add({
    userId,
    address,
    name,
    reason,
    expiresAtMs,
  }: Omit<StoredBan, "id" | "createdAtMs">): Promise<void> {
    const terms = { name, reason, created_at_ms: Date.now(), expires_at_ms: expiresAtMs };
    await this.db
      .insertInto("bans")
      .values({ id: randomUUID(), user_id: userId, address, ...terms })
      .onConflict((conflict) => conflict.column(userId === null ? "address" : "user_id").doUpdateSet(terms))
      .execute();
  }

  /** Returns the ban, if there was one. */
  lift(id: string): Promise<Pick<StoredBan, "name" | "address"> | undefined> {
    return this.db.deleteFrom("bans").where("id", "=", id).returning(["name", "address"]).executeTakeFirst();
  }

  async sweep(): Promise<void> {
    await this.db.deleteFrom("bans").where("expires_at_ms", "<", Date.now()).execute();
  }
}

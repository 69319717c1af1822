import { createHash } from "node:crypto";
import { nameKeys } from "./name-keys.ts";
import type { Database } from "./tables.ts";

export const FAILURES_KEPT_MS = 3_600_000;

const hashOf = (name: string): string => createHash("sha256").update(nameKeys(name).case_key).digest("hex");

/** Wrong passwords in a row for each name, whether or not anyone has it. */
export class FailedSignIns {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  async of(name: string): Promise<{ failures: number; lastAtMs: number } | undefined> {
    return this.db
      .selectFrom("failed_sign_ins")
      .select(["failures", "last_at_ms as lastAtMs"])
      .where("name_hash", "=", hashOf(name))
      .executeTakeFirst();
  }

  async add(name: string): Promise<void> {
    await this.db
      .insertInto("failed_sign_ins")
      .values({ name_hash: hashOf(name), failures: 1, last_at_ms: Date.now() })
      .onConflict((conflict) =>
        conflict.column("name_hash").doUpdateSet((eb) => ({
          failures: eb("failed_sign_ins.failures", "+", 1),
          last_at_ms: Date.now(),
        })),
      )
      .execute();
  }

  async clear(name: string): Promise<void> {
    await this.db.deleteFrom("failed_sign_ins").where("name_hash", "=", hashOf(name)).execute();
  }

  async sweep(): Promise<void> {
    await this.db
      .deleteFrom("failed_sign_ins")
      .where("last_at_ms", "<", Date.now() - FAILURES_KEPT_MS)
      .execute();
  }
}

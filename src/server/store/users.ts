import { randomBytes } from "node:crypto";
import type { Expression, ExpressionBuilder, ExpressionWrapper, SqlBool } from "kysely";
import type { User } from "../../protocol/accounts.ts";
import { nameKeys } from "./name-keys.ts";
import { dropReplays, lockMatches } from "./replays.ts";
import type { Database, Tables } from "./tables.ts";
import { transact } from "./transaction.ts";

export const DAY_MS = 86_400_000;
/** How long after their last visit a guest's name is theirs: with matches, and with none. */
export const GUEST_KEPT_MS = 30 * DAY_MS;
export const NEW_GUEST_HELD_MS = 10 * 60_000;
/** If nobody else wants the name, a guest with no matches stays this long. */
const NEW_GUEST_KEPT_MS = DAY_MS;
const SWEEP_BATCH = 200;

export interface StoredUser {
  readonly user: User;
  readonly passwordHash: string | null;
  readonly createdAtMs: number;
}

export function toUser(row: Pick<Tables["users"], "id" | "name" | "password_hash">): User {
  return { id: row.id, name: row.name, guest: row.password_hash === null };
}

type OnUsers = ExpressionBuilder<Tables, "users">;
type Condition = ExpressionWrapper<Tables, "users", SqlBool>;

function bears(eb: OnUsers, name: string): Condition {
  const { case_key, look_key } = nameKeys(name);
  return eb.or([eb("case_key", "=", case_key), eb("look_key", "=", look_key)]);
}

function lapsed(eb: OnUsers, newGuestMs: number): Condition {
  const standings = eb.selectFrom("standings").select("game").whereRef("user_id", "=", "users.id");
  return eb.and([
    eb("password_hash", "is", null),
    eb("seen_at_ms", "<", Date.now() - newGuestMs),
    eb.or([eb("seen_at_ms", "<", Date.now() - GUEST_KEPT_MS), eb.not(eb.exists(standings))]),
  ]);
}

/** Locks the users who meet a condition, and returns their ids. */
async function lock(trx: Database, condition: (eb: OnUsers) => Expression<SqlBool>): Promise<string[]> {
  const rows = await trx
    .selectFrom("users")
    .select("id")
    .where(condition)
    .orderBy("id")
    .forUpdate()
    .execute();
  return rows.map(({ id }) => id);
}

/** For one who is locked. Their sessions, standings and best times go with them. Others' histories keep the name on the seat. */
async function remove(trx: Database, id: string): Promise<void> {
  const theirs = trx.selectFrom("participants").select("match_id").where("user_id", "=", id);
  // Or two who are removed at once would each leave their match to the other.
  await lockMatches(trx, theirs);
  await trx
    .updateTable("matches")
    .set({ has_users: 0 })
    .where("id", "in", theirs)
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom("participants")
            .select("seat")
            .whereRef("match_id", "=", "matches.id")
            .where("user_id", "<>", id),
        ),
      ),
    )
    .execute();
  await trx.deleteFrom("users").where("id", "=", id).execute();
}

/** Guests and accounts, each with a name that nobody else's can be taken for. */
export class Users {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** By the name in any case. Should two users' names both resemble it, that decides. */
  async named(name: string): Promise<StoredUser | undefined> {
    const row = await this.db
      .selectFrom("users")
      .selectAll()
      .where("case_key", "=", nameKeys(name).case_key)
      .executeTakeFirst();
    return row && { user: toUser(row), passwordHash: row.password_hash, createdAtMs: row.created_at_ms };
  }

  async withId(id: string): Promise<User | undefined> {
    const row = await this.db.selectFrom("users").selectAll().where("id", "=", id).executeTakeFirst();
    return row && toUser(row);
  }

  /** Who keeps others from taking this name. */
  async holderOf(name: string): Promise<User | undefined> {
    const rows = await this.db
      .selectFrom("users")
      .selectAll()
      .where((eb) => eb.and([bears(eb, name), eb.not(lapsed(eb, NEW_GUEST_HELD_MS))]))
      .execute();
    const row = rows.find((each) => each.name === name) ?? rows[0];
    return row && toUser(row);
  }

  /**
   * Gives a name to a new user, or to the guest `guestId`, and with a password makes them an account.
   * Returns undefined if the name is held.
   */
  claim(
    name: string,
    { guestId, passwordHash }: { guestId?: string; passwordHash?: string } = {},
  ): Promise<User | undefined> {
    return transact(this.db, async (trx) => {
      const locked = await lock(trx, (eb) => bears(eb, name).or("id", "=", guestId ?? ""));
      const rivals = await trx
        .selectFrom("users")
        .select((eb) => ["id", lapsed(eb, NEW_GUEST_HELD_MS).as("hasLapsed")])
        .where((eb) => bears(eb, name))
        .where((eb) => eb.or([eb("id", "<>", guestId ?? ""), eb("password_hash", "is not", null)]))
        .execute();
      if (rivals.some(({ id, hasLapsed }) => !hasLapsed || !locked.includes(id))) return undefined;
      for (const { id } of rivals) await remove(trx, id);

      const values = { name, ...nameKeys(name), password_hash: passwordHash ?? null, seen_at_ms: Date.now() };
      if (guestId) {
        const { numUpdatedRows } = await trx
          .updateTable("users")
          .set(values)
          .where("id", "=", guestId)
          .where("password_hash", "is", null)
          .executeTakeFirstOrThrow();
        if (numUpdatedRows) return toUser({ id: guestId, ...values });
      }
      const row = { id: randomBytes(12).toString("hex"), created_at_ms: Date.now(), ...values };
      const { numInsertedOrUpdatedRows } = await trx
        .insertInto("users")
        .values(row)
        .onConflict((conflict) => conflict.doNothing())
        .executeTakeFirstOrThrow();
      return numInsertedOrUpdatedRows ? toUser(row) : undefined;
    });
  }

  async markSeen(ids: readonly string[]): Promise<void> {
    for (let from = 0; from < ids.length; from += SWEEP_BATCH) {
      const batch = ids.slice(from, from + SWEEP_BATCH);
      // Waiting for one who is locked could deadlock, and the next round will do for them.
      const free = this.db.selectFrom("users").select("id").where("id", "in", batch).forUpdate().skipLocked();
      await this.db.updateTable("users").set({ seen_at_ms: Date.now() }).where("id", "in", free).execute();
    }
  }

  /** Ends every session too. It returns false, and does nothing, if the password is no longer `formerHash`. */
  changePassword(id: string, formerHash: string, hash: string): Promise<boolean> {
    return transact(this.db, async (trx) => {
      const { numUpdatedRows } = await trx
        .updateTable("users")
        .set({ password_hash: hash })
        .where("id", "=", id)
        .where("password_hash", "=", formerHash)
        .executeTakeFirstOrThrow();
      if (numUpdatedRows) await trx.deleteFrom("sessions").where("user_id", "=", id).execute();
      return numUpdatedRows > 0;
    });
  }

  /** For a guest who cannot come back. An account is left alone. */
  retireGuest(id: string): Promise<void> {
    return transact(this.db, async (trx) => {
      const [guest] = await lock(trx, (eb) => eb("id", "=", id).and("password_hash", "is", null));
      if (guest) await remove(trx, id);
    });
  }

  /** Also takes their name off every match, and deletes those matches' replays, which hold it. */
  erase(id: string): Promise<void> {
    return transact(this.db, async (trx) => {
      await lock(trx, (eb) => eb("id", "=", id));
      await dropReplays(trx, trx.selectFrom("participants").select("match_id").where("user_id", "=", id));
      await trx.updateTable("participants").set({ name: null }).where("user_id", "=", id).execute();
      await remove(trx, id);
    });
  }

  /** Removes the guests who have stayed away, a batch at a time so that other writes get their turn. */
  async sweep(): Promise<void> {
    for (let count = SWEEP_BATCH; count === SWEEP_BATCH; ) {
      count = await transact(this.db, async (trx) => {
        const due = trx
          .selectFrom("users")
          .select("id")
          .where((eb) => lapsed(eb, NEW_GUEST_KEPT_MS));
        const ids = (await due.limit(SWEEP_BATCH).forUpdate().skipLocked().execute()).map(({ id }) => id);
        if (ids.length === 0) return 0;
        // Asked again, since a first match may have been saved just before the lock was had.
        for (const { id } of await due.where("id", "in", ids).execute()) await remove(trx, id);
        return ids.length;
      });
    }
  }
}

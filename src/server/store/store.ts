import { Bans } from "./bans.ts";
import { BestTimes } from "./best-times.ts";
import { FailedSignIns } from "./failed-sign-ins.ts";
import { Matches } from "./matches.ts";
import { Replays, type Retention } from "./replays.ts";
import { Sessions } from "./sessions.ts";
import { Standings } from "./standings.ts";
import type { Database } from "./tables.ts";
import { Users } from "./users.ts";

/**
 * Everything that outlasts the process. A write that has resolved is on disk.
 * Nothing is cached here, so several processes may share one database.
 */
export class Store {
  readonly users: Users;
  readonly sessions: Sessions;
  readonly failedSignIns: FailedSignIns;
  readonly matches: Matches;
  readonly standings: Standings;
  readonly bestTimes: BestTimes;
  readonly replays: Replays;
  readonly bans: Bans;
  private readonly db: Database;

  /** `onError` hears of writes that nobody depends on. */
  constructor(db: Database, onError: (error: unknown) => void) {
    this.db = db;
    this.users = new Users(db);
    this.sessions = new Sessions(db, onError);
    this.failedSignIns = new FailedSignIns(db);
    this.matches = new Matches(db);
    this.standings = new Standings(db);
    this.bestTimes = new BestTimes(db);
    this.replays = new Replays(db);
    this.bans = new Bans(db);
  }

  /** Deletes whatever has outlived its time. */
  async sweep(retention: Retention): Promise<void> {
    await this.sessions.sweep();
    await this.failedSignIns.sweep();
    await this.users.sweep();
    await this.bans.sweep();
    await this.replays.trim(retention);
  }

  close(): Promise<void> {
    return this.db.destroy();
  }
}

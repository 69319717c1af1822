import type { Logger } from "pino";
import { Accounts } from "./accounts/accounts.ts";
import { Archive } from "./archive.ts";
import { openSqlite } from "./store/sqlite-file.ts";
import { Store } from "./store/store.ts";
import { DAY_MS } from "./store/users.ts";

export const DEFAULT_KEEP_REPLAYS_DAYS = 30;
export const DEFAULT_REPLAY_MEGABYTES = 1000;
/** Well within the time for which a new guest's name is held. */
const UPKEEP_EVERY_MS = 60_000;

export interface DataOptions {
  /** The folder for accounts, results and replays. Without one they live in memory, until the server closes. */
  readonly dataFolder?: string;
  /** The default is 30. With 0, none is recorded. */
  readonly keepReplaysDays?: number;
  /** The most that all replays may take up; the oldest make way. The default is 1,000. */
  readonly replayMegabytes?: number;
}

export interface StoredData {
  readonly store: Store;
  readonly identity: Accounts;
  readonly archive: Archive;
  /** Writes the results that wait, so close the rooms first. */
  close(): Promise<void>;
}

/** Opens the store, with what stands on it, and keeps it swept. */
export async function openStoredData(options: DataOptions, log: Logger): Promise<StoredData> {
  const { keepReplaysDays = DEFAULT_KEEP_REPLAYS_DAYS, replayMegabytes = DEFAULT_REPLAY_MEGABYTES } = options;
  const retention = { keepMs: Math.round(keepReplaysDays * DAY_MS), mostBytes: replayMegabytes * 1e6 };
  const warn = (error: unknown): void => log.warn({ err: error }, "the store could not be kept up");
  const store = new Store(await openSqlite(options.dataFolder), warn);
  const identity = new Accounts(store);
  const archive = new Archive(store, retention, log);

  let upkeep = store.sweep(retention).catch(warn);
  const timer = setInterval(() => {
    upkeep = upkeep
      .then(() => identity.renewHolds())
      .then(() => store.sweep(retention))
      .catch(warn);
  }, UPKEEP_EVERY_MS).unref();

  return {
    store,
    identity,
    archive,
    async close() {
      clearInterval(timer);
      await Promise.all([upkeep, archive.close()]);
      await store.close();
    },
  };
}

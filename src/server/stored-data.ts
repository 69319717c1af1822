import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Logger } from "pino";
import { Accounts } from "./accounts/accounts.ts";
import { Archive } from "./archive.ts";
import { ResultFolder } from "./result-folder.ts";
import { DatabaseAway } from "./store/database-away.ts";
import { type DatabasePlace, openDatabase } from "./store/open-database.ts";
import { DATABASE_FILE, prepareFolder } from "./store/sqlite-file.ts";
import { Store } from "./store/store.ts";
import { DAY_MS } from "./store/users.ts";

export const DEFAULT_KEEP_REPLAYS_DAYS = 30;
export const DEFAULT_MAX_REPLAYS_MEGABYTES = 1000;
/** Well within the time for which a new guest's name is held. */
const UPKEEP_EVERY_MS = 60_000;

export interface DataOptions extends DatabasePlace {
  /** How long replays are kept. The default is 30. With 0, none is recorded. */
  readonly keepReplaysDays?: number;
  /** The most that all replays may take up; the oldest make way. The default is 1,000. */
  readonly maxReplaysMegabytes?: number;
}

export interface StoredData {
  readonly store: Store;
  readonly identity: Accounts;
  readonly archive: Archive;
  /** As last known. While it is true, whatever needs the store is refused at once. */
  isAway(): boolean;
  /** Writes the results that wait, so close the rooms first. */
  close(): Promise<void>;
}

/** Opens the store, with what stands on it, and keeps it swept. */
export async function openStoredData(options: DataOptions, log: Logger): Promise<StoredData> {
  const {
    dataFolder,
    keepReplaysDays = DEFAULT_KEEP_REPLAYS_DAYS,
    maxReplaysMegabytes = DEFAULT_MAX_REPLAYS_MEGABYTES,
  } = options;
  const retention = { keepMs: Math.round(keepReplaysDays * DAY_MS), mostBytes: maxReplaysMegabytes * 1e6 };
  let isAway = false;
  function onAway(reason: string | undefined): void {
    isAway = reason !== undefined;
    if (isAway) log.error({ reason }, "the database is away");
    else log.info("the database is back");
  }
  function warn(error: unknown): void {
    if (!(error instanceof DatabaseAway && isAway))
      log.warn({ err: error }, "the store could not be kept up");
  }
  if (dataFolder !== undefined) await prepareFolder(dataFolder);
  const store = new Store(await openDatabase(options, { onAway }), warn);
  const file = dataFolder === undefined ? undefined : resolve(dataFolder, DATABASE_FILE);
  if (options.database !== undefined && file && existsSync(file))
    log.warn({ file }, "this file is not used beside PostgreSQL: run `trifulca db copy`, then move it away");
  const identity = new Accounts(store);
  const archive = new Archive(
    store,
    retention,
    log,
    dataFolder === undefined ? undefined : new ResultFolder(dataFolder, log),
  );
  await archive.recover().catch(warn);

  let upkeep = store.sweep(retention).catch(warn);
  const timer = setInterval(() => {
    upkeep = upkeep
      .then(() => archive.recover())
      .catch(warn)
      .then(() => identity.renewHolds())
      .then(() => store.sweep(retention))
      .catch(warn);
  }, UPKEEP_EVERY_MS).unref();

  return {
    store,
    identity,
    archive,
    isAway: () => isAway,
    async close() {
      clearInterval(timer);
      await upkeep;
      await archive.close();
      await store.close();
    },
  };
}

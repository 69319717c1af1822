/** Backing up, restoring and copying a whole database. */
import { join, resolve } from "node:path";
import { messageOf } from "../../wire/message-of.ts";
import { withBackup, writeBackup } from "./backup-file.ts";
import {
  asOnlyWriter,
  atOneMoment,
  copyRows,
  countRows,
  deleteRows,
  isEmpty,
  type RowCounts,
} from "./copy-rows.ts";
import { DatabaseAway } from "./database-away.ts";
import { type DatabasePlace, openDatabase } from "./open-database.ts";
import { describePostgres } from "./postgres.ts";
import { DATABASE_FILE, prepareFolder } from "./sqlite-file.ts";
import type { Database } from "./tables.ts";

export type Place = DatabasePlace & { readonly dataFolder: string };

export interface Transfer {
  readonly from: string;
  readonly to: string;
  readonly rows: RowCounts;
  /** A backup of what the database held before, if it held anything. */
  readonly replaced?: string;
}

const nameOf = ({ dataFolder, database }: Place): string =>
  database === undefined ? resolve(dataFolder, DATABASE_FILE) : describePostgres(database);

export function describeRows({ users, matches, replays, bans }: RowCounts): string {
  const some = (count = 0, one: string, many = `${one}s`): string =>
    `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
  return `${some(users, "user")}, ${some(matches, "match", "matches")}, ${some(replays, "replay")} and ${some(bans, "ban")}`;
}

async function using<T>(place: Place, asItIs: boolean, work: (db: Database) => Promise<T>): Promise<T> {
  const db = await openDatabase(place, { asItIs, patient: true });
  try {
    return await work(db);
  } catch (error) {
    const cause = error instanceof Error && error.cause instanceof DatabaseAway ? error.cause : error;
    if (!(cause instanceof DatabaseAway)) throw error;
    throw new Error(`${nameOf(place)} went away: ${cause.reason}. Nothing was left half done. Try again.`);
  } finally {
    await db.destroy();
  }
}

/** Returns the path of the backup that it makes in the data folder. */
async function setAside(trx: Database, { dataFolder }: Place): Promise<string> {
  await prepareFolder(dataFolder);
  const file = join(resolve(dataFolder), `replaced-${new Date().toISOString().replaceAll(":", "")}.db.gz`);
  await writeBackup(trx, file);
  return file;
}

function fill(source: Database, place: Place, replace: boolean): Promise<Omit<Transfer, "from">> {
  const to = nameOf(place);
  const write = async (trx: Database): Promise<Omit<Transfer, "from">> => {
    const held = await countRows(trx);
    if (!isEmpty(held) && !replace) {
      throw new Error(
        `${to} is not empty: it holds ${describeRows(held)}. ` +
          "Stop its servers and add --replace, which first saves those in a backup.",
      );
    }
    const replaced = isEmpty(held) ? undefined : await setAside(trx, place);
    try {
      await deleteRows(trx);
      return { to, rows: await atOneMoment(source, (from) => copyRows(from, trx)), replaced };
    } catch (cause) {
      throw new Error(`${to} could not be filled, and is as it was: ${messageOf(cause)}.`, { cause });
    }
  };
  return using(place, false, (db) => asOnlyWriter(db, write));
}

export async function backUp(place: Place, file: string, replace = false): Promise<Transfer> {
  const rows = await using(place, true, (db) => atOneMoment(db, (trx) => writeBackup(trx, file, replace)));
  return { from: nameOf(place), to: resolve(file), rows };
}

export async function restore(file: string, place: Place, replace = false): Promise<Transfer> {
  return { from: resolve(file), ...(await withBackup(file, (db) => fill(db, place, replace))) };
}

/** From the data folder's SQLite file, which stays as it is. */
export async function copyToPostgres(place: Required<Place>, replace = false): Promise<Transfer> {
  const source = { dataFolder: place.dataFolder };
  return { from: nameOf(source), ...(await using(source, true, (db) => fill(db, place, replace))) };
}

import { readdir, readFile, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { tempFolder } from "../accounts/visitor.fixture.ts";
import { bytesOf } from "./replays.ts";
import { DATABASE_FILE, openSqlite } from "./sqlite-file.ts";
import { backend, breakTable, endedMatch, testStore } from "./store.fixture.ts";
import { PRIMARY_KEYS } from "./tables.ts";
import { backUp, restore } from "./transfers.ts";

const FORMAT_1 = new URL("./format-1.fixture.db", import.meta.url);

async function place() {
  const dataFolder = await tempFolder();
  const database = await backend.urlFor(dataFolder);
  return {
    dataFolder,
    database,
    file: join(await tempFolder(), "b.db.gz"),
    ...(await testStore(dataFolder)),
  };
}

/** With a row in every table, and more seats and replays than are moved at once. */
async function filledPlace() {
  const filled = await place();
  const { store, db } = filled;
  const zoe = await store.users.claim("Zoë '; --", { passwordHash: "hash" });
  const bo = await store.users.claim("007");
  await store.sessions.open(zoe.id, "hash");
  await db
    .insertInto("failed_sign_ins")
    .values({ name_hash: "x", failures: 2, last_at_ms: 2 ** 45 })
    .execute();
  await store.bans.add({ userId: bo.id, address: null, name: "007", reason: "a\\b\n🎲", expiresAtMs: null });
  const time = { board: "park", ticks: 290, players: 2, withBots: false };
  await store.matches.save(endedMatch([zoe, bo, Array(600).fill("Crowd")], { time }));
  for (let count = 0; count < 10; count++) await store.matches.save(endedMatch([bo, zoe]));
  return filled;
}

async function contents(db) {
  const tables = {};
  for (const [table, key] of Object.entries(PRIMARY_KEYS)) {
    const query = key.reduce((rest, column) => rest.orderBy(column), db.selectFrom(table).selectAll());
    tables[table] = (await query.execute()).map((row) => ({
      ...row,
      bytes: row.bytes && [...bytesOf(row.bytes)],
    }));
  }
  return tables;
}

test("a backup restores every value of every table, and is a private SQLite file in gzip", async () => {
  const [from, to] = await Promise.all([filledPlace(), place()]);
  const before = await contents(from.db);
  const counts = Object.fromEntries(Object.entries(before).map(([table, rows]) => [table, rows.length]));
  expect(Object.values(counts)).not.toContain(0);
  expect((await backUp(from, from.file)).rows).toEqual(counts);
  expect(await readdir(dirname(from.file))).toEqual(["b.db.gz"]);
  expect((await stat(from.file)).mode & 0o077).toBe(0);
  expect(await restore(from.file, to)).toMatchObject({ rows: counts, replaced: undefined });
  expect(await contents(to.db)).toEqual(before);

  const folder = await tempFolder();
  await writeFile(join(folder, DATABASE_FILE), gunzipSync(await readFile(from.file)));
  const unpacked = await openSqlite(folder);
  const tables = (await unpacked.introspection.getTables()).map(({ name }) => name);
  expect(await contents(unpacked).finally(() => unpacked.destroy())).toEqual(before);
  expect(tables.sort()).toEqual(Object.keys(PRIMARY_KEYS).sort());
});

test("a backup that is made while matches are saved is of one moment", async () => {
  const from = await filledPlace();
  const players = [await from.store.users.claim("Cy"), await from.store.users.claim("Di")];
  let isDone = false;
  const made = backUp(from, from.file).finally(() => {
    isDone = true;
  });
  while (!isDone) await from.store.matches.save(endedMatch(players));
  const { matches, participants, replays } = (await made).rows;
  expect({ participants, replays }).toEqual({ participants: matches * 2 + 600, replays: matches });
  expect(matches).toBeLessThan((await contents(from.db)).matches.length);
});

test("what a database holds is replaced only when asked, whole or not at all, and can be had back", async () => {
  const to = await filledPlace();
  const before = await contents(to.db);
  await writeFile(to.file, gzipSync(await readFile(FORMAT_1)));
  await expect(restore(to.file, to)).rejects.toThrow("it holds 2 users, 11 matches, 11 replays and 1 ban.");
  const mend = await breakTable(to.db, "replays");
  await expect(restore(to.file, to, true)).rejects.toThrow("is as it was: disk full.");
  expect(await contents(to.db)).toEqual(before);
  await mend();

  const { replaced } = await restore(to.file, to, true);
  expect((await contents(to.db)).users.map(({ name }) => name).sort()).toEqual(["Bo", "Zoë"]);
  expect(dirname(replaced)).toBe(to.dataFolder);
  await restore(replaced, to, true);
  expect(await contents(to.db)).toEqual(before);
});

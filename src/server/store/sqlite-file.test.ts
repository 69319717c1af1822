import { chmod, copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { passTime, tempFolder, testServer, visitor } from "../accounts/visitor.fixture.ts";
import { migrate } from "./migrate.ts";
import * as first from "./migrations/001-accounts-and-matches.ts";
import { DATABASE_FILE, openSqlite } from "./sqlite-file.ts";
import { endedMatch, testStore } from "./store.fixture.ts";

const FORMAT_1 = new URL("./format-1.fixture.db", import.meta.url);

async function folderWith(bytes) {
  const folder = await tempFolder();
  await writeFile(join(folder, DATABASE_FILE), bytes);
  return folder;
}

test("a database of format 1 still opens, with its account, its result, its time and its replay", async () => {
  passTime(Date.UTC(2026, 0, 2) - Date.now());
  const server = await testServer({ dataFolder: await folderWith(await readFile(FORMAT_1)) });
  const zoe = visitor(server);
  expect((await zoe.signIn("ZOË")).user).toMatchObject({ name: "Zoë", guest: false });
  expect((await visitor(server).guest("B0")).status).toBe(409);
  expect((await zoe.get("/api/players/Zoë")).standings).toMatchObject([
    { game: "tag", wins: 1, rating: 1138 },
  ]);
  expect((await zoe.get("/api/times/tag/team?board=park")).you).toMatchObject({ ticks: 290, rank: 1 });
  const [match] = (await zoe.get("/api/players/Bo/matches")).matches;
  expect(match).toMatchObject({
    options: { laps: 3 },
    players: [{ name: "Zoë" }, { name: "Bo", forfeited: true }],
  });
  const replay = await fetch(`${server.url}/api/matches/${match.id}/replay`);
  expect([...new Uint8Array(await replay.arrayBuffer())]).toEqual([0, 1, 2, 255]);
});

test.each([
  ["text", () => Buffer.from("These are my notes, and no database.\n".repeat(9))],
  ["cut short", (bytes) => bytes.subarray(0, bytes.length / 2)],
  ["overwritten in the middle", (bytes) => bytes.fill(0x5a, bytes.length / 2, bytes.length * 0.75)],
])("a file that is %s is refused by name, and left as it was", async (_, damage) => {
  const bytes = damage(await readFile(FORMAT_1));
  const folder = await folderWith(bytes);
  await expect(openSqlite(folder)).rejects.toThrow(`${join(folder, DATABASE_FILE)} is damaged`);
  expect((await readFile(join(folder, DATABASE_FILE))).equals(bytes)).toBe(true);
});

test("a database from a newer release is refused, and left as it was", async () => {
  const { db } = await testStore();
  await migrate(db, { "001-accounts-and-matches": first, "999-later": { up: async () => {} } });
  const path = join(await tempFolder(), DATABASE_FILE);
  await sql`vacuum into ${path}`.execute(db);
  const before = await readFile(path);
  await expect(openSqlite(join(path, ".."))).rejects.toThrow(/newer release.*999-later/);
  expect((await readFile(path)).equals(before)).toBe(true);
});

test("a migration that fails half-way changes nothing", async () => {
  const { db } = await testStore();
  async function up(trx) {
    await sql`drop table replays`.execute(trx);
    throw new Error("power cut");
  }
  await expect(migrate(db, { "001-accounts-and-matches": first, "002-fails": { up } })).rejects.toThrow(
    "power cut",
  );
  expect(await db.selectFrom("replays").selectAll().execute()).toEqual([]);
  await migrate(db);
});

test("a folder or a file that cannot be had is named, with the way out", async () => {
  const folder = await tempFolder();
  const file = join(folder, "notes.txt");
  await writeFile(file, "");
  await expect(openSqlite(file)).rejects.toThrow(
    `${file} cannot be written: it is a file. Choose another with --data.`,
  );
  await expect(openSqlite(join(file, "data"))).rejects.toThrow("part of its path is a file");
  await mkdir(join(folder, DATABASE_FILE));
  await expect(openSqlite(folder)).rejects.toThrow(/trifulca\.db cannot be used: .*--data/);
});

// Permissions do not hold for root.
test.skipIf(process.getuid?.() === 0)("a read-only database is refused at the start", async () => {
  const folder = await folderWith(await readFile(FORMAT_1));
  await chmod(join(folder, DATABASE_FILE), 0o444);
  await expect(openSqlite(folder)).rejects.toThrow(/cannot be used: .*readonly/);
});

test("stores that start at once on one new folder share it, and lose no write", async () => {
  const folder = join(await tempFolder(), "a folder?", "däta #1");
  const stores = (await Promise.all([1, 2, 3].map(() => testStore(folder)))).map(({ store }) => store);
  const claims = await Promise.all(stores.map((store) => store.users.claim("Ana")));
  const [ana, ...others] = claims.filter(Boolean);
  expect(others).toEqual([]);
  const bo = await stores[0].users.claim("Bo");
  const matches = Array.from({ length: 20 }, () => endedMatch([ana, bo]));
  await Promise.all(stores.flatMap((store) => matches.map((match) => store.matches.save(match))));
  expect(await stores[1].standings.of(ana.id)).toMatchObject([{ wins: 20, ratedMatches: 20 }]);
});

test("a copy of the one file, made after the server has stopped, is a whole backup", async () => {
  const [dataFolder, backup] = [await tempFolder(), await tempFolder()];
  const server = await testServer({ dataFolder });
  const { user } = await visitor(server).guest("Ana");
  await server.close();
  await copyFile(join(dataFolder, DATABASE_FILE), join(backup, DATABASE_FILE));
  expect(await (await testStore(backup)).store.users.holderOf("Ana")).toEqual(user);
});

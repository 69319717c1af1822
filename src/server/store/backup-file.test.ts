import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { tempFolder } from "../accounts/visitor.fixture.ts";
import { DATABASE_FILE, openSqlite } from "./sqlite-file.ts";
import { testStore } from "./store.fixture.ts";
import { PRIMARY_KEYS } from "./tables.ts";
import { backUp, restore } from "./transfers.ts";

const FORMAT_1 = new URL("./format-1.fixture.db", import.meta.url);

test("a backup takes the place of an earlier one only when asked, and never of another file", async () => {
  const dataFolder = await tempFolder();
  const from = { dataFolder, file: join(dataFolder, "b.db.gz"), ...(await testStore(dataFolder)) };
  await writeFile(from.file, "");
  await backUp(from, from.file);
  await expect(backUp(from, from.file)).rejects.toThrow("it exists. Name a new file, or add --replace.");
  await from.store.users.claim("Ana");
  expect((await backUp(from, from.file, true)).rows.users).toBe(1);
  const database = await readFile(FORMAT_1);
  await writeFile(from.file, database);
  for (const taken of [from.file, from.dataFolder])
    await expect(backUp(from, taken, true)).rejects.toThrow("something that is not a backup has that name");
  expect((await readFile(from.file)).equals(database)).toBe(true);
  await expect(backUp({ dataFolder: join(from.dataFolder, "typo") }, from.file)).rejects.toThrow(
    "There is no",
  );
});

test("a file that is not a whole backup is refused by name, before the database is touched", async () => {
  const folder = await tempFolder();
  const plain = await readFile(FORMAT_1);
  const good = gzipSync(plain, { level: 0 });
  async function altered(statement) {
    const own = await tempFolder();
    const db = await openSqlite(own);
    for (const each of statement.split(";")) await sql.raw(each).execute(db);
    await db.destroy();
    return gzipSync(await readFile(join(own, DATABASE_FILE)));
  }
  const dropAll = [...Object.keys(PRIMARY_KEYS).reverse(), "kysely_migration"].map(
    (name) => `drop table ${name}`,
  );
  const hash = good.indexOf("scrypt");
  const file = join(folder, "b");
  const to = { dataFolder: join(folder, "data") };
  for (const [bytes, message] of [
    ["", "is empty."],
    ["-- PostgreSQL database dump", "is not a backup"],
    [gzipSync("notes"), "is not a backup"],
    [good.subarray(0, -1), "is damaged or cut short."],
    [good.with(hash, good[hash] ^ 1), "is damaged or cut short."],
    [plain.subarray(0, plain.length / 2), "is damaged or cut short."],
    [
      await altered("insert into kysely_migration values ('999-later', '')"),
      "was written by a newer release",
    ],
    [await altered(dropAll.join(";")), "holds nothing of Trifulca's."],
  ]) {
    await writeFile(file, bytes);
    await expect(restore(file, to, true)).rejects.toThrow(`${file} ${message}`);
  }
  await expect(restore(folder, to)).rejects.toThrow(`Cannot read ${folder}: it is a folder.`);
  await writeFile(file, plain);
  await writeFile(`${file}-wal`, "later writes");
  await expect(restore(file, to)).rejects.toThrow("has its latest writes in");
  expect(await readdir(folder)).toEqual(["b", "b-wal"]);
  await writeFile(`${file}-wal`, "");
  expect((await restore(file, to)).rows).toMatchObject({ users: 2, matches: 1 });
});

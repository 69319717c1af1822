import { readdirSync, readFileSync } from "node:fs";
import { readFile, utimes, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { tempFolder } from "./accounts/visitor.fixture.ts";
import { ResultQueue } from "./archive-queue.ts";
import { decodeResult, encodeResult } from "./result-file.ts";
import { ResultFolder } from "./result-folder.ts";
import { breakTable, endedMatch, testStore } from "./store/store.fixture.ts";

async function queued() {
  const { store, db } = await testStore();
  const logged = [];
  const log = pino({ level: "warn" }, { write: (line) => logged.push(JSON.parse(line)) });
  const folder = new ResultFolder(await tempFolder(), log);
  const [ana, bo] = [await store.users.claim("Ana"), await store.users.claim("Bo")];
  /** As a process does when it starts. */
  async function start() {
    const queue = new ResultQueue(store, { keepMs: 1e12, mostBytes: 1e6 }, log, folder);
    onTestFinished(() => queue.close());
    await queue.recover();
    await queue.settled();
    return queue;
  }
  const duel = (rest) => endedMatch([ana, bo], rest);
  const wins = async () => (await store.standings.of(ana.id))[0]?.wins ?? 0;
  const said = () => logged.map(({ msg }) => msg);
  return { store, db, folder, logged, said, start, duel, wins, files: () => readdirSync(folder.path).sort() };
}

test("a result is on disk before anything else can run, and leaves it once it is stored", async () => {
  const { folder, start, duel, wins, files } = await queued();
  const [queue, match] = [await start(), duel()];
  queue.add(match);
  expect(decodeResult(readFileSync(join(folder.path, files()[0])))).toEqual({ status: "whole", match });
  await queue.settled();
  expect([await wins(), files(), queue.length]).toEqual([1, [], 0]);
});

test("what a process left is stored once and in order, even by two, and even if it was stored already", async () => {
  const { store, folder, start, duel, wins, files, said } = await queued();
  const matches = [1, 2, 3].map((at) => duel({ endedAtMs: 10 ** (at + 10) }));
  for (const match of matches.toReversed()) folder.put(match);
  await store.matches.save(matches[0]);
  await Promise.all([start(), start()]);
  expect([await wins(), files(), said()]).toEqual([3, [], []]);
  const ratings = await Promise.all(
    matches.map(async ({ id }) => (await store.matches.byId(id)).players[0].rating),
  );
  expect(ratings).toEqual(ratings.toSorted((a, b) => a - b));
  expect(await store.replays.read(matches[2].id)).toEqual(matches[2].replay);
});

test("a result that the store refuses holds up no other, and waits for the next start", async () => {
  const { db, start, duel, wins, files, said } = await queued();
  const [queue, refused] = [await start(), duel()];
  const mend = await breakTable(db, "matches", `new.id = '${refused.id}'`);
  for (const match of [refused, duel()]) queue.add(match);
  await queue.settled();
  queue.add(duel());
  await queue.settled();
  expect([await wins(), files().length]).toEqual([2, 1]);
  await queue.close();
  expect(said().at(-1)).toBe("results wait for the next start");
  await mend();
  await start();
  expect([await wins(), files()]).toEqual([3, []]);
});

test("a torn file is reported and set aside, a newer one is left, and a torn replay costs no result", async () => {
  const { store, folder, start, duel, wins, files, logged } = await queued();
  const [match, unfinished] = [duel(), duel()];
  const whole = await readFile(folder.put(match));
  const left = {
    [files()[0]]: whole.subarray(0, -1),
    "a.result": whole.subarray(0, 60),
    "b.result": "",
    "c.result": "trifulca result 2\nwho knows",
    "d.result.part": encodeResult(unfinished),
    "e.result.part": "trifulca res",
    "notes.txt": "mine",
  };
  for (const [name, bytes] of Object.entries(left)) await writeFile(join(folder.path, name), bytes);
  await utimes(join(folder.path, "d.result.part"), 0, 0);
  const queue = await start();
  await queue.recover();
  await queue.settled();

  expect(await wins()).toBe(2);
  expect(await store.replays.read(match.id)).toBeUndefined();
  // The last part may be another server's, which is writing it this moment.
  expect(files()).toEqual(["a.result.damaged", "b.result.damaged", "c.result", "e.result.part", "notes.txt"]);
  expect(logged.map(({ file, msg }) => [basename(file), msg])).toEqual([
    [Object.keys(left)[0], "a waiting result is whole, but its replay is damaged"],
    ["a.result.damaged", "a waiting result is damaged, and was set aside"],
    ["b.result.damaged", "a waiting result is damaged, and was set aside"],
    ["c.result", "a waiting result is from a newer release, and is left for it"],
  ]);
});

test("a result that the folder cannot take is stored all the same", async () => {
  const { folder, start, duel, wins, said } = await queued();
  const queue = await start();
  await writeFile(folder.path, "in the way");
  queue.add(duel());
  await queue.settled();
  expect([await wins(), said()]).toEqual([1, ["a result could not be put on disk"]]);
});

import { expect, test } from "vitest";
import { Random } from "../../sim/random.ts";
import { passTime, tempFolder } from "../accounts/visitor.fixture.ts";
import { endedMatch, testStore } from "./store.fixture.ts";
import { DAY_MS, NEW_GUEST_HELD_MS } from "./users.ts";

/** Three nodes that start at once on one new database. `node()` gives each one's store in turn. */
async function nodes() {
  const folder = await tempFolder();
  const opened = await Promise.all([1, 2, 3].map(() => testStore(folder)));
  let turn = 0;
  const node = () => opened[turn++ % opened.length].store;
  const guests = (count) =>
    Promise.all(Array.from({ length: count }, (_, at) => node().users.claim(`Guest ${at}`)));
  const rows = (table) => opened[0].db.selectFrom(table).selectAll().execute();
  return { node, guests, rows };
}

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

test("nodes that save the same players' matches at once, each twice, count every one once", async () => {
  const { node, guests, rows } = await nodes();
  const users = await guests(4);
  const random = new Random(9);
  const matches = Array.from({ length: 30 }, () => {
    const left = [...users];
    return endedMatch([1, 2, 3].flatMap(() => left.splice(random.int(0, left.length - 1), 1)));
  });
  const saves = matches.flatMap((match) => [node().matches.save(match), node().matches.save(match)]);
  await Promise.all([...saves, node().users.markSeen(users.map(({ id }) => id))]);

  const seats = await rows("participants");
  expect(seats).toHaveLength(90);
  for (const { id } of users) {
    const own = seats.filter(({ user_id }) => user_id === id);
    const wins = own.filter(({ outcome }) => outcome === "win").length;
    // An update that was lost would be among the changes, and not in the rating.
    const rating = 1000 + sum(own.map(({ rating_change }) => rating_change));
    expect(await node().standings.of(id)).toMatchObject([{ wins, losses: own.length - wins, rating }]);
  }
});

test("of newcomers and guests who ask for a name at once, free or lapsed, one gets it and keeps it", async () => {
  const { node, guests, rows } = await nodes();
  const lapsed = ["Ana", "Bo", "Cy"];
  for (const name of lapsed) await node().users.claim(name);
  passTime(NEW_GUEST_HELD_MS + 1);
  const renamers = await guests(4);
  for (const name of [...lapsed, "Di", "Eve", "Flo"]) {
    const askers = renamers.flatMap(({ id }) => [{ guestId: id }, { passwordHash: "hash" }]);
    const claims = await Promise.all(askers.map((asker) => node().users.claim(name, asker)));
    expect(claims.filter(Boolean)).toEqual([await node().users.holderOf(name)]);
  }
  expect((await rows("users")).map(({ id }) => id)).toEqual(
    expect.arrayContaining(renamers.map(({ id }) => id)),
  );
});

test("users who are erased while their matches are saved leave no name, replay or match behind", async () => {
  const { node, guests, rows } = await nodes();
  const users = await guests(16);
  const duels = (step) => users.map((user, at) => node().matches.save(endedMatch([user, users[at ^ step]])));
  await Promise.all(duels(1));
  await Promise.all([...duels(2), ...users.map(({ id }) => node().users.erase(id)), ...duels(3)]);
  expect((await rows("participants")).filter(({ name }) => name !== null)).toEqual([]);
  expect(await rows("replays")).toEqual([]);
  await node().sweep({ keepMs: DAY_MS, mostBytes: 1e9 });
  expect(await rows("matches")).toEqual([]);
});

test("nodes that trim at once drop no more than one would", async () => {
  const { node, rows } = await nodes();
  for (let count = 0; count < 12; count++)
    await node().matches.save(endedMatch(["A", "B"], { endedAtMs: Date.now() - 100 + count }));
  await Promise.all([1, 2, 3, 4, 5, 6].map(() => node().sweep({ keepMs: DAY_MS, mostBytes: 8 * 4 })));
  expect(await rows("replays")).toHaveLength(8);
});

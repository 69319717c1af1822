import fc from "fast-check";
import { expect, test } from "vitest";
import { endedMatch, testStore } from "./store.fixture.ts";

const run = (users, ticks, board = "park") =>
  endedMatch([users], { together: true, time: { board, ticks, players: users.length, withBots: false } });
const NAMES = ["Ana", "Bo", "Cy", "Di"];

test("after any runs, saved twice, the pages of each table hold everyone's first best run once, in order", async () => {
  const { store } = await testStore();
  const users = [];
  for (const name of NAMES) users.push(await store.users.claim(name));
  const runs = fc.array(fc.tuple(fc.subarray(users, { minLength: 1, maxLength: 2 }), fc.nat(5)), {
    maxLength: 12,
  });
  let boards = 0;
  const holds = async (played) => {
    const board = `board ${boards++}`;
    const matches = played.map(([team, ticks]) => ({ team, ...run(team, ticks, board) }));
    for (const match of [...matches, ...matches]) await store.matches.save(match);
    for (const company of ["alone", "team"]) {
      const sorted = matches
        .filter(({ team }) => team.length > 1 === (company === "team"))
        .sort((a, b) => a.time.ticks - b.time.ticks);
      const bestOf = (user) => sorted.find(({ team }) => team.includes(user));
      const kept = sorted.filter((match) => match.team.some((user) => bestOf(user) === match));
      const expected = kept.map((match) => ({
        match: { id: match.id },
        ticks: match.time.ticks,
        rank: 1 + kept.filter(({ time }) => time.ticks < match.time.ticks).length,
        users: match.team.filter((user) => bestOf(user) === match),
      }));
      const pageAt = (offset) =>
        store.bestTimes.table({ game: "tag", board, company }, offset, 2, users[0].id);
      const [first, second] = [await pageAt(0), await pageAt(2)];
      expect([...first.times, ...second.times]).toMatchObject(expected);
      expect([first.total, first.next]).toEqual([kept.length, kept.length > 2 ? "2" : undefined]);
      expect(first.you).toEqual([...first.times, ...second.times][kept.indexOf(bestOf(users[0]))]);
    }
  };
  await fc.assert(fc.asyncProperty(runs, holds), { numRuns: 25, seed: 6 });
});

test("a best time outlasts its replay and a team-mate, and goes with its user", async () => {
  const { store } = await testStore();
  const [ana, bo] = [await store.users.claim("Ana"), await store.users.claim("Bo")];
  await store.matches.save(run([ana, bo], 70));
  await store.users.erase(bo.id);
  await store.sweep({ keepMs: 0, mostBytes: 0 });
  expect(await store.bestTimes.of(ana.id)).toMatchObject([
    { users: [ana], players: 2, match: { hasReplay: false } },
  ]);
  await store.users.erase(ana.id);
  expect(await store.bestTimes.boards("tag")).toEqual([]);
});

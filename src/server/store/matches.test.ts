import { expect, test } from "vitest";
import { passTime } from "../accounts/visitor.fixture.ts";
import { FAILURES_KEPT_MS } from "./failed-sign-ins.ts";
import { MOST_SESSIONS } from "./sessions.ts";
import { breakTable, endedMatch, testStore } from "./store.fixture.ts";
import { DAY_MS, GUEST_KEPT_MS } from "./users.ts";

const FOR_EVER = { keepMs: 1000 * DAY_MS, mostBytes: 1e9 };
const BOT = { name: "Computer", bot: true };

async function club() {
  const { store, db } = await testStore();
  const [ana, bo, cy, di] = await Promise.all(
    ["Ana", "Bo", "Cy", "Di"].map((name) => store.users.claim(name)),
  );
  async function play(places, rest) {
    const match = endedMatch(places, rest);
    await store.matches.save(match);
    return store.matches.byId(match.id);
  }
  const standing = async (user) => (await store.standings.of(user.id))[0];
  return { store, db, ana, bo, cy, di, play, standing };
}

const changes = (match) => match.players.map(({ ratingChange }) => ratingChange);

test("a result is written once, however often it is saved", async () => {
  const { store, ana, bo, standing } = await club();
  const match = endedMatch([ana, bo]);
  await Promise.all([1, 2, 3].map(() => store.matches.save(match)));
  // OpenSkill's first duel ends at a mean of 27.635 and 22.365, each with a deviation of 8.066.
  expect(await standing(ana)).toMatchObject({ wins: 1, losses: 0, ratedMatches: 1, rating: 1138, rank: 1 });
  expect(await standing(bo)).toMatchObject({ wins: 0, losses: 1, ratedMatches: 1, rating: 927, rank: 2 });
  expect(await store.replays.read(match.id)).toEqual(match.replay);
  expect(await store.standings.ratingOf(ana.id, "tag")).toBe(1138);
  expect(await store.standings.ratingOf(ana.id, "other")).toBe(1000);
});

test("a write that fails at its last step leaves nothing, and can be made again", async () => {
  const { store, db, ana, bo, standing } = await club();
  const mend = await breakTable(db, "replays");
  const match = endedMatch([ana, bo]);
  await expect(store.matches.save(match)).rejects.toThrow("disk full");
  expect([await store.matches.byId(match.id), await standing(ana)]).toEqual([undefined, undefined]);
  await mend();
  await store.matches.save(match);
  expect((await standing(ana)).wins).toBe(1);
});

test("wins, losses, draws, forfeits and abandoned matches are counted apart", async () => {
  const { ana, bo, play, standing } = await club();
  await play([ana, { ...bo, forfeited: true }]);
  await play([ana, bo]);
  await play([[ana, bo]]);
  const cutShort = await play(
    [[ana, bo].map((user) => ({ ...user, outcome: "abandoned", place: undefined }))],
    { finished: false },
  );
  expect(changes(cutShort)).toEqual([undefined, undefined]);
  expect(await standing(ana)).toMatchObject({
    wins: 2,
    losses: 0,
    draws: 1,
    forfeits: 0,
    abandoned: 1,
    ratedMatches: 3,
  });
  expect(await standing(bo)).toMatchObject({
    wins: 0,
    losses: 2,
    draws: 1,
    forfeits: 1,
    abandoned: 1,
    ratedMatches: 3,
  });
});

test("no rating comes of bots, unrecorded seats, oneself or team-mates alone", async () => {
  const { ana, bo, play, standing } = await club();
  for (const places of [
    [ana, BOT],
    [ana, "Stranger"],
    [ana, ana],
    [[ana, bo], BOT],
  ])
    await play(places);
  expect(await standing(ana)).toMatchObject({
    wins: 3,
    losses: 1,
    rating: 1000,
    ratedMatches: 0,
    rank: undefined,
  });
  expect(changes(await play([BOT, ana, "Stranger", bo]))).toEqual([undefined, 138, undefined, -73]);
});

test("team-mates move alike, and a draw brings two ratings closer", async () => {
  const { ana, bo, cy, di, play } = await club();
  const [a, b, c, d] = changes(
    await play([
      [ana, bo],
      [cy, di],
    ]),
  );
  expect([a, c]).toEqual([b, d]);
  expect([Math.sign(a), Math.sign(c)]).toEqual([1, -1]);
  const [stronger, weaker] = changes(await play([[ana, cy]]));
  expect(weaker).toBeGreaterThan(stronger);
});

test("whoever forfeits and comes back to win has lost, once", async () => {
  const { store, ana, bo, play, standing } = await club();
  expect(changes(await play([ana, bo, { ...ana, forfeited: true }]))).toEqual([undefined, 138, -73]);
  expect(await standing(ana)).toMatchObject({ wins: 0, losses: 1, forfeits: 1 });
  expect((await store.matches.history(ana.id, { limit: 9 })).matches).toHaveLength(1);
});

test("erasing a user takes their name and replays, and leaves their opponents' records", async () => {
  const { store, ana, bo, cy, play, standing } = await club();
  const [shared, alone, others] = [await play([bo, ana]), await play([ana, BOT]), await play([bo, cy])];
  const before = await standing(bo);
  await store.users.erase(ana.id);
  const running = await play([ana, cy]);
  await store.sweep(FOR_EVER);

  expect(await standing(bo)).toEqual(before);
  expect((await store.matches.byId(shared.id)).players[1]).toMatchObject({ name: null, userId: undefined });
  expect(running.players.map(({ name }) => name)).toEqual([null, "Cy"]);
  expect(await store.matches.byId(alone.id)).toBeUndefined();
  const replays = await Promise.all([shared, running, others].map(({ id }) => store.replays.read(id)));
  expect(replays.map(Boolean)).toEqual([false, false, true]);
});

test("old replays go, and then the oldest until the rest fit, those with no user first", async () => {
  const { store, ana, play } = await club();
  const at = (days) => ({ endedAtMs: Date.now() - days * DAY_MS, replay: new Uint8Array(100) });
  const matches = [
    await play([ana, BOT], at(9)),
    await play([ana, BOT], at(3)),
    await play([ana, BOT], at(2)),
  ];
  for (let count = 0; count < 150; count++) matches.push(await play([BOT, BOT], at(1)));
  const kept = async () => (await Promise.all(matches.map(({ id }) => store.replays.read(id)))).map(Boolean);

  await store.replays.trim({ keepMs: 7 * DAY_MS, mostBytes: 15_200 });
  expect(await kept()).toEqual([false, ...Array(152).fill(true)]);
  await store.replays.trim({ keepMs: 7 * DAY_MS, mostBytes: 199 });
  expect(await kept()).toEqual([false, false, true, ...Array(150).fill(false)]);
  expect(await store.matches.byId(matches[0].id)).toMatchObject({ replayBytes: undefined, finished: true });
  expect(await store.matches.byId(matches[3].id)).toBeUndefined();
});

test("the sweep takes failures, guests and sessions each in its time, and never an account", async () => {
  const { store, db, ana, bo, cy, play } = await club();
  const match = await play([ana, bo]);
  await store.users.claim("Bo", { guestId: bo.id, passwordHash: "hash" });
  await store.sessions.open(bo.id, "hash");
  await store.failedSignIns.add("Bo");
  await store.failedSignIns.add("BO");
  expect((await store.failedSignIns.of("bo")).failures).toBe(2);
  async function after(ms) {
    passTime(ms);
    await store.sweep(FOR_EVER);
    return (await db.selectFrom("users").select("name").orderBy("name").execute()).map(({ name }) => name);
  }

  expect(await after(FAILURES_KEPT_MS + 1)).toEqual(["Ana", "Bo", "Cy", "Di"]);
  expect(await store.failedSignIns.of("Bo")).toBeUndefined();
  expect([await store.users.holderOf("Ana"), await store.users.holderOf("Di")]).toEqual([ana, undefined]);
  await store.users.markSeen([cy.id]);
  expect(await after(DAY_MS - 1000)).toEqual(["Ana", "Bo", "Cy"]);
  expect(await after(GUEST_KEPT_MS)).toEqual(["Bo"]);
  expect(await db.selectFrom("sessions").selectAll().execute()).toEqual([]);
  expect((await store.matches.byId(match.id)).players[0]).toMatchObject({ name: "Ana", userId: undefined });
});

test("a password that was changed while it was being checked opens no session, and sessions are bounded", async () => {
  const { store, db } = await club();
  const { id } = await store.users.claim("Eve", { passwordHash: "old" });
  expect(await store.users.changePassword(id, "old", "new")).toBe(true);
  expect(await store.users.changePassword(id, "old", "other")).toBe(false);
  expect(await store.sessions.open(id, "old")).toBeUndefined();
  for (let count = 0; count < MOST_SESSIONS + 5; count++) await store.sessions.open(id, "new");
  expect(await db.selectFrom("sessions").selectAll().execute()).toHaveLength(MOST_SESSIONS);
});

test("text is ordered by its bytes, and odd text and large numbers come back", async () => {
  const { store, ana, play } = await club();
  const games = ["B", "a", "a-c", "a_b", "ab"];
  for (const game of games.toReversed()) await play([ana, BOT], { game });
  expect((await store.standings.of(ana.id)).map(({ game }) => game)).toEqual(games);

  // Its keys are the longest that a name can have.
  const long = await store.users.claim("\ufdfa".repeat(24));
  const odd = { endedAtMs: 2 ** 48 + 1, durationMs: 2 ** 33, options: { note: "\0 \ud800 \\u0000 '" } };
  const match = await play([long, { ...BOT, name: "Nul\0" }], odd);
  expect(match).toMatchObject({
    ...odd,
    players: [{ name: long.name }, { name: expect.stringMatching(/^Nul/) }],
  });
});

test("a session is renewed by use, and ends when it is closed or its guest retires", async () => {
  const { store, ana, bo } = await club();
  const [anas, bos] = [await store.sessions.open(ana.id, null), await store.sessions.open(bo.id, null)];
  const users = () => Promise.all([anas, bos].map((token) => store.sessions.use(token)));
  for (const days of [20, 20]) {
    passTime(days * DAY_MS);
    expect(await users()).toEqual([ana, bo]);
  }
  await store.sessions.close(anas);
  await store.users.retireGuest(bo.id);
  expect(await users()).toEqual([undefined, undefined]);
  expect([(await store.users.named("ANA")).user, await store.users.named("Bo")]).toEqual([ana, undefined]);
});

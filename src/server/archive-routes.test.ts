import { expect, test } from "vitest";
import { Leaderboard, MatchPage, MatchRecord, PlayerRecord } from "../protocol/records.ts";
import { TimeTable } from "../protocol/times.ts";
import { tempFolder, testServer, visitor } from "./accounts/visitor.fixture.ts";
import { endedMatch, testStore } from "./store/store.fixture.ts";

/** A server with guests, and a second store on its folder through which to add matches. */
async function club(...names) {
  const dataFolder = await tempFolder();
  const server = await testServer({ dataFolder });
  const { store } = await testStore(dataFolder);
  const guests = [];
  for (const name of names) {
    const guest = visitor(server);
    guests.push(Object.assign(guest, { user: (await guest.guest(name)).user }));
  }
  async function play(places, rest) {
    const match = endedMatch(
      places.map((who) => who.user ?? who),
      rest,
    );
    await store.matches.save(match);
    return match.id;
  }
  return { server, store, guests, play, anyone: visitor(server) };
}

const ids = (page) => MatchPage.parse(page).matches.map(({ id }) => id);

test("a guest's record follows them through renaming and registering", async () => {
  const { guests, play, anyone } = await club("Ana", "Bo");
  const [ana, bo] = guests;
  const id = await play([ana, bo], { options: { size: 6, note: "<b>" } });
  await ana.guest("Anita");
  await ana.register("Anastasia");

  expect(PlayerRecord.parse(await anyone.get("/api/players/anastasia"))).toMatchObject({
    user: { id: ana.user.id, name: "Anastasia", guest: false },
    standings: [{ game: "tag", wins: 1, rating: 1138, rank: 1 }],
  });
  expect(MatchRecord.parse(await anyone.get(`/api/matches/${id}`))).toMatchObject({
    options: { size: 6, note: "<b>" },
    replayBytes: 4,
    players: [
      { name: "Anastasia", userId: ana.user.id, outcome: "win", place: 1, ratingChange: 138 },
      { name: "Bo", outcome: "loss", place: 2, rating: 927 },
    ],
  });
  expect((await anyone.get("/api/players/Ana")).status).toBe(404);
});

test.each(["/api/players/Ana/matches", "/api/matches"])(
  "pages of %s neither skip nor repeat while matches are added",
  async (path) => {
    const { guests, play, anyone } = await club("Ana", "Bo");
    const played = [];
    const startMs = Date.now() - 1000;
    for (let count = 0; count < 9; count++)
      played.unshift(await play(guests, { endedAtMs: startMs + (count >> 2) }));
    const other = await play(guests, { game: "other" });

    const seen = [];
    for (let after = ""; after !== undefined; ) {
      const page = await anyone.get(`${path}?game=tag&limit=3${after}`);
      seen.push(ids(page));
      after = page.next && `&after=${page.next}`;
      await play(guests);
    }
    expect(seen).toEqual([played.slice(0, 3), played.slice(3, 6), played.slice(6)]);
    expect(ids(await anyone.get(path))).toContain(other);
  },
);

test("a private match is listed only to its players, and one with no user only on request", async () => {
  const { guests, play, anyone } = await club("Ana", "Bo", "Cy");
  const [ana, bo, cy] = guests;
  const hidden = await play([ana, bo], { private: true });
  const load = await play(["Bot 1", "Bot 2"]);
  const histories = await Promise.all(
    [ana, bo, cy, anyone].map((each) => each.get("/api/players/Ana/matches")),
  );
  expect(histories.map(ids)).toEqual([[hidden], [hidden], [], []]);
  expect(ids(await ana.get("/api/matches"))).toEqual([]);
  expect(ids(await ana.get("/api/matches?users=none"))).toEqual([load]);
  expect((await anyone.get(`/api/matches/${hidden}`)).private).toBe(true);
});

test("the leaderboard shares ranks across pages, leaves out the unrated, and tells the asker's place", async () => {
  const { guests, play, anyone } = await club("A", "B", "C", "D", "E", "F", "Solo");
  for (const pair of [0, 2, 4]) await play(guests.slice(pair, pair + 2));
  await play([guests[6], { name: "Computer", bot: true }]);

  const first = Leaderboard.parse(await guests[1].get("/api/leaderboards/tag?limit=2"));
  const rest = Leaderboard.parse(await anyone.get(`/api/leaderboards/tag?after=${first.next}`));
  const leaders = [...first.leaders, ...rest.leaders];
  expect(leaders.map(({ rank }) => rank)).toEqual([1, 1, 1, 4, 4, 4]);
  expect(
    leaders
      .slice(0, 3)
      .map(({ user }) => user.name)
      .sort(),
  ).toEqual(["A", "C", "E"]);
  expect(first).toMatchObject({ total: 6, you: { user: { name: "B" }, rank: 4 } });
  expect([rest.you, rest.next]).toEqual([undefined, undefined]);
});

test("a replay downloads byte for byte, and says so when it is gone", async () => {
  const { server, guests, play, anyone } = await club("Ana", "Bo");
  const replay = Uint8Array.from({ length: 3 << 20 }, (_, index) => index % 251);
  const id = await play(guests, { replay });
  const response = await fetch(`${server.url}/api/matches/${id}/replay`);
  expect(response.headers.get("content-disposition")).toBe(`attachment; filename="tag-${id}.replay"`);
  expect(Buffer.from(await response.arrayBuffer()).equals(replay)).toBe(true);

  await guests[0].call("DELETE", "/api/me");
  expect(await anyone.get(`/api/matches/${id}/replay`)).toMatchObject({
    status: 410,
    error: "The replay of this match is no longer kept.",
  });
});

test("what is not there, or is badly asked for, is refused with its cause", async () => {
  const anyone = visitor(await testServer());
  for (const [path, status, cause] of [
    ["players/%00", 404, "no player"],
    ["players/nobody/matches", 404, "no player"],
    ["matches/x'%20or%201=1", 404, "no such match"],
    ["matches/abc/replay", 404, "no such match"],
    ["leaderboards/tga", 404, 'did you mean "tag"'],
    ["matches?limit=101", 400, "from 1 to 100"],
    ["matches?limit=many", 400, "from 1 to 100"],
    ["matches?after=soon", 400, "earlier page"],
    ["matches?game=a&game=b", 400, "name of a game"],
    ["leaderboards/tag?after=-1", 400, "earlier page"],
  ])
    expect(await anyone.get(`/api/${path}`)).toMatchObject({ status, error: expect.stringContaining(cause) });
});

test("best times are listed by board, and a private room's match is named only to its players", async () => {
  const { guests, play, anyone } = await club("Ana", "Bo");
  const [ana, bo] = guests;
  const board = "../Zoë's & co/1";
  const timed = (ticks) => ({ together: true, time: { board, ticks, players: 1, withBots: false } });
  const hidden = await play([ana], { ...timed(50), private: true });
  const open = await play([bo], timed(60));
  const path = `/api/times/tag/alone?${new URLSearchParams({ board })}`;
  const matchesIn = (times) => times.map(({ match }) => match?.id);

  expect((await anyone.get("/api/times/tag")).boards).toEqual([board]);
  expect(matchesIn(TimeTable.parse(await bo.get(path)).times)).toEqual([undefined, open]);
  expect(matchesIn((await ana.get(path)).times)).toEqual([hidden, open]);
  expect(await bo.get(`${path}&limit=1`)).toMatchObject({ total: 2, next: "1", you: { rank: 2, ticks: 60 } });
  expect(matchesIn((await anyone.get("/api/players/Ana")).bestTimes)).toEqual([undefined]);
  expect(matchesIn((await ana.get("/api/players/Ana")).bestTimes)).toEqual([hidden]);
  expect(await anyone.get(path.replace("alone", "team"))).toMatchObject({ times: [], total: 0 });
  expect(await anyone.get("/api/times/tag/alone")).toMatchObject({
    status: 400,
    error: "board must be the name of a board.",
  });
  expect((await anyone.get("/api/times/chess")).status).toBe(404);
});

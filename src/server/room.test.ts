import { expect, test } from "vitest";
import { KEPT_MS } from "./booking.ts";
import { matchUp, pass, testLobby } from "./lobby/lobby.fixture.ts";

const BARE = { game: "party", code: "BARE" };
const names = ({ room }) => room.seats.map(({ name }) => name);
const records = ({ participants }) =>
  participants.flatMap(({ user, outcome }) => (user ? `${user} ${outcome}` : []));

async function matched(terms) {
  const lobby = await testLobby();
  const [ana, ben] = [lobby.open("Ana"), lobby.open("Ben")];
  return { ...lobby, ana, ben, room: await matchUp(ana, ben, terms) };
}

test("a stranger cannot sit in a listed match, even under a player's name, but may watch", async () => {
  const { enter, room } = await matched({ game: "party" });
  await expect(enter(undefined, room, { names: ["Ana"] })).rejects.toThrow("are kept for others");
  await expect(enter("Cy", room)).rejects.toThrow("are kept for others");
  const watcher = await enter("Cy", room, { names: [], watch: true, bots: 2 });
  await pass(500);
  expect([names(watcher), watcher.room.phase]).toEqual([["Ana", "Ben"], "waiting"]);
});

test("a private match's link gives a friend a spare seat, and never a kept one", async () => {
  const { enter, room } = await matched({ game: "party", private: true });
  const friends = [await enter("Cy", room), await enter("Dee", room)];
  expect(friends.flatMap(({ seats }) => seats)).toEqual([2, 3]);
  await expect(enter("Eve", room)).rejects.toThrow("is full");
});

test("a match waits for a slow download, and seats no computer meanwhile", async () => {
  const { enter, room } = await matched();
  const ana = await enter("Ana", room, { bots: 1 });
  await pass(KEPT_MS - 2000);
  expect(ana.room.phase).toBe("waiting");
  await enter("Ben", room);
  await pass(3000);
  expect([names(ana), ana.room.phase]).toEqual([["Ana", "Ben"], "playing"]);
});

test("whoever never turns up loses nothing, and the other is told and let go", async () => {
  const { enter, room, ana, reports } = await matched();
  const client = await enter("Ana", room);
  await pass(KEPT_MS + 1500);
  expect(client.endReason).toBe("Ben did not turn up. Nobody loses by it.");
  expect([reports, ana.whereabouts]).toEqual([[], { Ana: "lobby", Ben: "lobby" }]);
  await expect(enter("Ben", room)).rejects.toThrow("The room for this match has closed.");
});

test("a quick match of three starts with two if the third backs out", async () => {
  const { open, enter } = await testLobby();
  const pages = ["Ana", "Ben", "Cy"].map((name) => open(name));
  for (const page of pages) await page.ask({ type: "search", game: "party" });
  await pass(10_000);
  const [room] = pages[0].sentTo;
  const [ana] = [await enter("Ana", room), await enter("Ben", room)];
  await pass(5000);
  expect(ana.room.phase).toBe("waiting");
  await pages[2].ask({ type: "leaveRoom" });
  await pass(1500);
  expect([names(ana).sort(), ana.room.phase]).toEqual([["Ana", "Ben"], "playing"]);
});

test("a user whose tab closed gets their seat back by their cookie alone", async () => {
  const { enter, open } = await testLobby();
  const [first] = [await enter("Ana", BARE), await enter("Ben", BARE)];
  await pass(1000);
  first.vanish();
  await pass(10_000);
  expect(open("Ana").yours.room).toEqual(BARE);
  const second = await enter("Ana", BARE);
  await pass(500);
  expect([second.seats, names(second)]).toEqual([[0], ["Ana", "Ben"]]);
});

test("giving up a seat from the lobby forfeits its match", async () => {
  const { enter, room, ben, reports } = await matched();
  await Promise.all([enter("Ana", room), enter("Ben", room)]);
  await pass(1000);
  await ben.ask({ type: "leaveRoom" });
  expect(reports.map(records)).toEqual([["id-Ana win", "id-Ben loss"]]);
});

test("no seat shows under a name that another user holds, and such a seat has no record", async () => {
  const { enter, open, reports } = await testLobby();
  open("Ana");
  const couch = await enter("Ben", BARE, { names: ["BEN", "ana"] });
  await enter(undefined, BARE, { names: ["Ana"] });
  await enter("Cy", BARE, { names: ["Zed"] });
  await pass(13_000);
  expect(names(couch)).toEqual(["Ben", "ana (2)", "Ana (2)", "Zed"]);
  expect(reports.map(records)).toEqual([["id-Ben win"]]);
});

test.for(["Ana", "Alias"])(
  "a match against one's own second tab, as %s, counts for neither",
  async (name) => {
    const { enter, reports } = await testLobby();
    await Promise.all([enter("Ana", BARE), enter("Ana", BARE, { names: [name] }), enter("Ben", BARE)]);
    await pass(13_000);
    expect(reports.map(records)).toEqual([["id-Ben loss"]]);
  },
);

test("a second tab in the middle of a match cancels a win, and not a loss", async () => {
  const { enter, reports } = await testLobby();
  await Promise.all([enter("Ana", BARE), enter("Ben", BARE)]);
  await pass(1000);
  await Promise.all([enter("Ana", BARE, { names: ["Alias"] }), enter("Ben", BARE)]);
  await pass(13_000);
  expect(reports.map(records)).toEqual([["id-Ben loss"]]);
});

test("whoever forfeits and comes back has the one loss", async () => {
  const { enter, reports } = await testLobby();
  const [ana] = await Promise.all(["Ana", "Ben", "Cy"].map((name) => enter(name, BARE)));
  await pass(1000);
  ana.leave();
  await pass(1000);
  await enter("Ana", BARE);
  await pass(13_000);
  expect(records(reports[0]).filter((line) => line.includes("Ana"))).toEqual(["id-Ana loss"]);
});

test("a rematch that starts after someone has closed their tab is no loss for them", async () => {
  const { enter, reports } = await testLobby();
  const [ana, ben] = [await enter("Ana", BARE), await enter("Ben", BARE)];
  await pass(13_000);
  ben.vanish();
  ana.rematch();
  await pass(35_000);
  expect(reports.map(records)).toEqual([["id-Ana win", "id-Ben loss"], ["id-Ana win"]]);
});

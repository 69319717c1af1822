import { expect, test } from "vitest";
import { CHAT_TOO_FAST } from "../../protocol/chat.ts";
import { matchUp, pass, testLobby } from "./lobby.fixture.ts";

test("a visitor sees who is online, is not listed, and may not act", async () => {
  const { open } = await testLobby({ ratings: { Ana: 1234 } });
  const ana = open("Ana");
  await pass(100);
  const visitor = open();
  expect(visitor.messages).toEqual([
    {
      type: "welcome",
      people: [
        {
          id: ana.id,
          name: "Ana",
          guest: true,
          where: "lobby",
          ratings: { duel: 1234, party: 1234, solo: 1234 },
        },
      ],
      rooms: [],
      chat: [],
    },
  ]);
  expect(await visitor.ask({ type: "chat", text: "hi" })).toBe("Choose a name first.");
  expect(ana.whereabouts).toEqual({ Ana: "lobby" });
  expect(ana.messages[0].you).toEqual({ id: ana.id, name: "Ana" });
});

test("several tabs are one person, who leaves a few seconds after the last", async () => {
  const { open, held } = await testLobby();
  const [visitor, first, second] = [open(), open("Ana"), open("Ana")];
  first.close();
  await pass(10_000);
  second.close();
  await pass(4000);
  expect(visitor.whereabouts).toEqual({ Ana: "lobby" });
  await pass(2500);
  expect(visitor.of("changes").map(({ people, left }) => [people.length, left])).toEqual([
    [1, []],
    [0, ["id-Ana"]],
  ]);
  expect(held.size).toBe(0);
});

test("the hop to a game and back does not show as leaving", async () => {
  const { open, enter } = await testLobby();
  const [visitor, ana] = [open(), open("Ana")];
  await pass(100);
  ana.close();
  await pass(3000);
  const client = await enter("Ana", { game: "party", code: "SECRET" }, { bots: 1 });
  await pass(10_000);
  expect(visitor.people.get(ana.id)).toMatchObject({ where: "playing", game: "party" });
  client.leave();
  await pass(3000);
  open("Ana");
  await pass(10_000);
  expect(visitor.whereabouts).toEqual({ Ana: "lobby" });
  expect(visitor.of("changes").flatMap(({ left }) => left)).toEqual([]);
  expect(JSON.stringify(visitor.messages)).not.toContain("SECRET");
});

test("a crowd arrives in one batch, and a quiet lobby sends nothing", async () => {
  const { open } = await testLobby();
  const visitor = open();
  for (let count = 0; count < 150; count++) open(`User ${count}`);
  await pass(60_000);
  open("Late");
  await pass(60_000);
  expect(visitor.of("changes").map(({ people }) => people.length)).toEqual([150, 1]);
});

test("chat arrives as typed, and a newcomer gets the last 50 lines once", async () => {
  const { open } = await testLobby();
  const [ana, ben] = [open("Ana"), open("Ben")];
  const text = `<b onclick="x">'é' 👨‍👩‍👧 שלום</b>`;
  ana.say('{"type":"typing"}');
  await pass(100);
  expect(ben.of("changes").at(-1).typing).toEqual([{ id: ana.id, name: "Ana" }]);
  await ana.ask({ type: "chat", text });
  expect(ben.chat).toMatchObject([{ from: { id: ana.id, name: "Ana" }, text }]);

  for (let count = 0; count < 60; count++) {
    await pass(2000);
    ana.tell({ type: "chat", text: `line ${count}` });
  }
  await pass(0);
  const late = open();
  await pass(100);
  expect(late.chat.length).toBeLessThanOrEqual(51);
  expect(late.chat.slice(-50)).toEqual(ben.chat.slice(-50));
  expect(ben.chat).toHaveLength(61);
});

test("the chat's rate limit follows a user from tab to tab, and wears off", async () => {
  const { open } = await testLobby();
  const first = open("Ana");
  for (let count = 0; count < 5; count++) expect(await first.ask({ type: "chat", text: "hi" })).toBe("done");
  first.close();
  const second = open("Ana");
  expect(await second.ask({ type: "chat", text: "hi" })).toBe(CHAT_TOO_FAST);
  await pass(2000);
  expect(await second.ask({ type: "chat", text: "hi" })).toBe("done");
});

test.each([
  [{ type: "chat", text: "hi", from: "id-Ben" }, 'This request has no field "from".'],
  [{ type: "search", game: "duel", rating: 3000 }, 'This request has no field "rating".'],
  [{ type: "chat", text: " \n" }, "A message needs 1 to 300 characters."],
  [{ type: "shout" }, "A request must be a JSON object of a known type."],
  [{ type: "invite", game: "duel" }, "to must be text."],
  [{ type: "invite", game: "duel", to: "id-Ana" }, "You cannot invite yourself."],
  [{ type: "invite", game: "duel", to: "nobody" }, "That player has left."],
  [{ type: "search", game: "solo" }, "Solo is for one player."],
  [{ type: "search", game: "dual" }, 'This server has no game "dual"; did you mean "duel"?'],
  [
    { type: "createRoom", game: "duel", options: { laps: 9 } },
    'The option "laps" cannot be "9"; it goes from 1 to 5.',
  ],
  [{ type: "accept", invitation: "guess" }, "That invitation is no longer open."],
  [{ type: "stopSearch" }, "You are not looking for a match."],
  [{ type: "leaveRoom" }, "You have no seat in a room."],
])("%j is refused with a reason", async (request, reason) => {
  const { open } = await testLobby();
  expect(await open("Ana").ask(request)).toBe(reason);
});

test("malformed messages are answered, until there have been too many", async () => {
  const { open } = await testLobby();
  const ana = open("Ana");
  for (const text of ["", "{", "null", "[]", "7", undefined, '{"id":"x"}', "{}", "{}", "{}"]) ana.say(text);
  expect([ana.of("reply").length, ana.closed]).toEqual([10, undefined]);
  ana.say("{}");
  expect(ana.closed).toMatchObject({ code: 4000, reason: expect.stringMatching(/^Too many/) });
});

test("a user's seventeenth tab is turned away", async () => {
  const { open } = await testLobby();
  const tabs = Array.from({ length: 17 }, () => open("Ana"));
  expect(tabs.flatMap(({ closed }) => closed?.reason ?? [])).toEqual([
    "You have 16 tabs in the lobby. Close one.",
  ]);
});

test("a public room is listed as it fills, plays and closes", async () => {
  const { open, enter } = await testLobby();
  const [visitor, ana] = [open(), open("Ana")];
  await ana.ask({ type: "createRoom", game: "duel", options: { laps: 5 } });
  const [room] = ana.sentTo;
  const listed = () => [...visitor.rooms.values()];
  const players = [{ name: "Ana", bot: false }];
  expect(listed()).toEqual([
    {
      ...room,
      kind: "open",
      phase: "waiting",
      players,
      seats: 2,
      freeSeats: 1,
      spectators: 0,
      options: { laps: 5 },
    },
  ]);

  const stranger = await enter(undefined, room, { names: ["Ben"] });
  await expect(enter(undefined, room, { names: ["Cy"] })).rejects.toThrow("is full");
  const clients = [await enter("Ana", room), stranger];
  await enter("Dee", room, { names: [], watch: true });
  await pass(500);
  expect(stranger.room.leader).toBe(clients[0].seats[0]);
  for (const client of clients) client.ask({ type: "ready", seat: client.seats[0], ready: true });
  await pass(500);
  expect(listed()).toMatchObject([{ phase: "playing", freeSeats: 0, spectators: 1 }]);
  expect(visitor.whereabouts).toEqual({ Ana: "playing", Dee: "watching" });
  expect(visitor.people.get(ana.id).code).toBe(room.code);

  for (const client of clients) client.leave();
  await pass(500);
  expect(listed()).toEqual([]);
});

test("only its own people learn a private room's code", async () => {
  const { open, enter } = await testLobby();
  const [ana, ben, cy, dee] = ["Ana", "Ben", "Cy", "Dee"].map((name) => open(name));
  await cy.ask({ type: "createRoom", game: "party", private: true });
  const rooms = [await matchUp(ana, ben, { private: true }), cy.sentTo[0]];
  await Promise.all([enter("Ana", rooms[0]), enter("Ben", rooms[0]), enter("Cy", rooms[1])]);
  await pass(1000);
  expect(dee.whereabouts).toEqual({ Ana: "playing", Ben: "playing", Cy: "waiting", Dee: "lobby" });
  const heard = JSON.stringify([dee.messages, open().messages]);
  for (const { code } of rooms) {
    expect(code).toMatch(/^(VS-)?[A-Z2-9]{12}$/);
    expect(heard).not.toContain(code);
  }
});

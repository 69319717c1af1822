import { expect, test } from "vitest";
import { matchUp, pass, testLobby } from "./lobby.fixture.ts";

async function invited(settings) {
  const lobby = await testLobby(settings);
  const [ana, ben] = [lobby.open("Ana"), lobby.open("Ben")];
  await ana.ask({ type: "invite", to: ben.id, game: "duel", options: { laps: 1 } });
  return { ...lobby, ana, ben, invitation: ben.yours.received[0].id };
}

test("an accepted invitation starts a match with its options, which others can watch", async () => {
  const { ana, ben, invitation, enter } = await invited();
  expect(ana.yours.sent).toEqual(ben.yours.received);
  expect(ana.yours.sent).toMatchObject([{ from: { name: "Ana" }, to: { name: "Ben" }, state: "open" }]);
  expect(await ben.ask({ type: "accept", invitation })).toBe("done");
  const [room] = ana.sentTo;
  expect(ben.sentTo).toEqual([room]);
  expect(ben.yours).toEqual({ type: "yours", received: [], sent: [], room });

  const client = await enter("Ben", room);
  await enter("Ana", room);
  await pass(500);
  expect(client.room).toMatchObject({ phase: "playing", options: { laps: 1 }, yours: [1] });
  expect([...ana.rooms.values()]).toMatchObject([{ ...room, kind: "invited", phase: "playing" }]);
});

test("a declined invitation tells its sender, and a cancelled one just goes", async () => {
  const { ana, ben, invitation } = await invited();
  await ben.ask({ type: "decline", invitation });
  expect(ana.of("notice")).toMatchObject([{ text: "Ben declined your invitation." }]);
  expect(await ben.ask({ type: "accept", invitation })).toBe("That invitation is no longer open.");
  await ana.ask({ type: "invite", to: ben.id, game: "duel" });
  await ana.ask({ type: "cancel", invitation: ana.yours.sent[0].id });
  expect([ana.yours.sent, ben.yours.received, ben.of("notice")]).toEqual([[], [], []]);
});

test("nobody but the invited can answer, and nobody but the sender cancel", async () => {
  const { ana, ben, invitation, open } = await invited();
  const cy = open("Cy");
  await ana.ask({ type: "invite", to: cy.id, game: "duel" });
  const attempts = [
    [cy, "accept"],
    [cy, "decline"],
    [cy, "cancel"],
    [ana, "accept"],
    [ben, "cancel"],
  ];
  for (const [page, type] of attempts)
    expect(await page.ask({ type, invitation })).toBe("That invitation is no longer open.");
  expect(ben.yours.received).toHaveLength(1);
});

test("an invitation expires, and its sender is told once, however many processes notice", async () => {
  const { ana, ben } = await invited({ nodes: 3 });
  await pass(118_000);
  expect(ben.yours.received).toHaveLength(1);
  await pass(4000);
  expect(ben.yours.received).toEqual([]);
  expect(ana.of("notice")).toMatchObject([{ text: "Ben did not answer your invitation." }]);
});

test("an invitation says that its sender has left or is busy, and opens again when they are back", async () => {
  const { ana, ben, invitation, open } = await invited();
  const attempt = async () => [await ben.ask({ type: "accept", invitation }), ben.yours.received[0]?.state];
  ana.close();
  await pass(10_000);
  expect(await attempt()).toEqual(["Ana has left.", "left"]);
  const back = open("Ana");
  await back.ask({ type: "createRoom", game: "party" });
  expect(await attempt()).toEqual(["Ana is in another room.", "busy"]);
  expect(await ben.ask({ type: "invite", to: ana.id, game: "duel" })).toBe("Ana is in another room.");
  await back.ask({ type: "leaveRoom" });
  expect(await attempt()).toEqual(["done", undefined]);
});

test("a second invitation to one person replaces the first, and a ninth person is too many", async () => {
  const { ana, ben, open } = await invited();
  await ana.ask({ type: "invite", to: ben.id, game: "party" });
  expect(ben.yours.received).toMatchObject([{ game: "party" }]);
  const answers = [];
  for (let count = 0; count < 8; count++)
    answers.push(await ana.ask({ type: "invite", to: open(`User ${count}`).id, game: "duel" }));
  expect(answers.slice(-2)).toEqual(["done", "You have 8 invitations out. Cancel one first."]);
});

test("nobody can be buried in invitations", async () => {
  const { ben, open } = await invited();
  const answers = [];
  for (let count = 0; count < 32; count++)
    answers.push(await open(`User ${count}`).ask({ type: "invite", to: ben.id, game: "duel" }));
  expect(answers.slice(-2)).toEqual(["done", "Ben has too many invitations to answer."]);
});

test.for([1, 2, 3, 4, 5])(
  "invitations that cross between two processes make one match (seed %i)",
  async (seed) => {
    const { open, servers } = await testLobby({ nodes: 2, seed });
    const [ana, ben] = [open("Ana", 0), open("Ben", 1)];
    await pass(500);
    ana.tell({ type: "invite", to: ben.id, game: "duel" });
    ben.tell({ type: "invite", to: ana.id, game: "duel", private: true });
    await pass(1000);
    expect(servers[0].rooms.count + servers[1].rooms.count).toBe(1);
    expect(ana.sentTo).toHaveLength(1);
    expect(ben.sentTo).toEqual(ana.sentTo);
    expect([ana.yours.sent, ben.yours.sent, ana.rooms.size]).toEqual([[], [], 0]);
  },
);

test("only the tab that was used last is sent to the room", async () => {
  const { open } = await testLobby();
  const [used, idle, ben] = [open("Ana"), open("Ana"), open("Ben")];
  await pass(100);
  const room = await matchUp(used, ben);
  expect([used.sentTo, idle.sentTo, idle.yours.room]).toEqual([[room], [], room]);
});

test("a seat that was walked away from after a match is given up for the next", async () => {
  const { open, enter, reports } = await testLobby();
  const [ana, ben, cy] = [open("Ana"), open("Ben"), open("Cy")];
  const room = await matchUp(ana, ben);
  const [first, second] = [await enter("Ana", room), await enter("Ben", room)];
  await pass(13_000);
  first.vanish();
  await pass(100);
  await matchUp(ana, cy);
  expect(second.room.seats.map(({ name }) => name)).toEqual(["Ben"]);
  expect(reports).toHaveLength(1);
});

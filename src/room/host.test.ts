import { testMatch } from "trifulca/testing";
import { expect, test } from "vitest";
import { Runner, runnerOf, tagGame } from "../../test/tag.fixture.ts";

const names = (match) => match.world.players.map(({ name }) => name);

function finished(options = {}) {
  const match = testMatch(tagGame({ winningScore: 1 }), { players: 2, link: { rttMs: 100 }, ...options });
  match.clients[0].hold({ fire: true });
  match.runUntil(() => match.clients.every(({ room }) => room.phase === "finished"));
  match.clients[0].hold({});
  match.run(60);
  return match;
}

test("a room waits for enough players, and a computer can be the other", () => {
  const match = testMatch(tagGame(), { players: 1 });
  match.run(60);
  expect(match.clients[0].room.phase).toBe("waiting");
  match.clients[0].guest.ask({ type: "addBot" });
  match.run(120);
  expect(names(match)).toEqual(["Player 1", "Computer"]);
  expect(match.world.get(runnerOf(match.world, 1), Runner).throws).toBeGreaterThan(0);
});

test("a late player drops in, takes a computer's seat when the room is full, and is refused after that", () => {
  const match = testMatch(tagGame(), { players: 3, bots: 1 });
  const late = match.join({ name: "Player 1" });
  match.run(60);
  expect(names(late)).toEqual(["Player 1", "Player 2", "Player 3", "Player 1 (2)"]);
  expect(late.world.player(3).bot).toBe(false);
  expect(() => match.join()).toThrow("the room is full");
});

test("everyone gets the same result and the final state, through loss", () => {
  const match = finished({ link: { rttMs: 100, loss: 0.2 } });
  for (const { room, world } of match.clients) {
    expect(room.places).toEqual([[{ seat: 0, name: "Player 1" }], [{ seat: 1, name: "Player 2" }]]);
    expect(world.state.hash("shared")).toBe(match.world.state.hash("shared"));
  }
});

test("a rematch starts when all have asked, in a fresh world", () => {
  const match = finished();
  match.clients[0].rematch();
  match.run(120);
  expect(match.clients[1].room.seats.map(({ wantsRematch }) => wantsRematch)).toEqual([true, false]);
  match.clients[1].rematch();
  match.run(60);
  for (const { room, world } of match.clients) {
    expect(room).toMatchObject({ phase: "playing", match: 2 });
    expect(world.get(runnerOf(world, 0), Runner).score).toBe(0);
  }
});

test("a player who does not answer holds up a rematch for twenty seconds", () => {
  const match = finished();
  match.clients[0].rematch();
  expect(Math.round(match.runUntil(() => !match.result) / 60)).toBe(20);
});

test("a computer takes the place of someone who left before the rematch", () => {
  const match = finished();
  match.clients[1].leave();
  match.clients[0].rematch();
  match.run(60);
  expect(names(match)).toEqual(["Player 1", "Computer"]);
});

test("leaving frees a seat at once, and silence after thirty seconds", () => {
  const match = testMatch(tagGame(), { players: 3 });
  match.clients[1].leave();
  match.clients[2].setLink({ loss: 1 });
  match.run(29 * 60);
  expect(names(match)).toEqual(["Player 1", "Player 3"]);
  expect(match.clients[0].room.seats.map(({ connected }) => connected)).toEqual([true, false]);
  match.run(2 * 60);
  expect(names(match)).toEqual(["Player 1"]);
});

test("without world prediction a client gets neither the seed nor anyone's input", () => {
  const match = testMatch(tagGame({ sync: { predict: "none" } }), { players: 2 });
  match.clients[1].hold({ fire: true });
  match.run(60);
  const { world } = match.clients[0];
  const seed = world.schema.components.find(({ name }) => name === "$seed");
  expect([match.world.player(1).input.fire, world.player(1).input.fire]).toEqual([true, false]);
  expect(world.get(world.root, seed).toJSON()).toEqual({ low: 0, high: 0 });
});

test("a spectator starts from a full state, takes no seat, and has no say", () => {
  const match = finished({ players: 4 });
  const spectator = match.join({ seats: 0 });
  spectator.rematch();
  match.run(25 * 60);
  expect(spectator.world.state.hash("shared")).toBe(match.world.state.hash("shared"));
  expect(spectator.room).toMatchObject({ phase: "finished", spectators: 1, yours: [] });
  for (const client of match.clients.slice(0, 4)) client.rematch();
  match.run(60);
  expect([spectator.room.match, spectator.frame().players.length, spectator.stats.rollbacks]).toEqual([
    2, 4, 0,
  ]);
});

test("a rematch waits for someone who is reloading the page", () => {
  const match = finished();
  match.clients[0].rematch();
  match.clients[1].links[0].serverPort.end({ cause: "lost", reason: "The socket closed." });
  match.run(10 * 60);
  expect(match.host.phase).toBe("finished");
});

test("a rematch does not start short of players while a seat is kept for a newcomer", () => {
  const match = testMatch(tagGame({ winningScore: 1, players: { min: 2, max: 2 } }), { players: 2 });
  match.clients[0].hold({ fire: true });
  match.runUntil(() => match.result);
  match.clients[1].leave();
  match.run(10);
  match.join({ name: "Slow", link: { rttMs: 1000 } });
  match.clients[0].rematch();
  match.runUntil(() => !match.result);
  expect(names(match)).toEqual(["Player 1", "Slow"]);
});

test("a resting room tells a newcomer how it stands at once", () => {
  const match = testMatch(tagGame(), { players: 1, gather: true });
  match.run(100);
  const newcomer = match.join();
  expect(match.runUntil(() => newcomer.room)).toBeLessThan(6);
});

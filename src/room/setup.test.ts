import { choices } from "trifulca";
import { testMatch } from "trifulca/testing";
import { expect, test } from "vitest";
import { tagGame } from "../../test/tag.fixture.ts";
import { defineGame } from "../sim/game.ts";
import { expectedStatus } from "./expected-status.ts";

const Rules = choices("rules", { laps: { label: "Laps", min: 1, max: 9 } });
const Pick = choices("pick", { hat: { label: "Hat", among: { cap: "Cap", fez: "Fez" } } });
const game = defineGame({ ...tagGame({ winningScore: 1 }), options: Rules, picks: Pick });

function gathered(options = {}) {
  const match = testMatch(game, { players: 2, gather: true, link: { rttMs: 100, loss: 0.05 }, ...options });
  match.run(60);
  const ask = (client, request) => {
    match.clients[client].ask(request);
    match.runUntil(() => match.clients[client].guest.unheard.length === 0, 600);
    match.run(30);
  };
  const ready = (client) => {
    for (const seat of match.clients[client].seats) ask(client, { type: "ready", seat, ready: true });
  };
  const seats = (key) => match.clients[0].room.seats.map((seat) => seat[key]);
  return { match, ask, ready, seats };
}
const hats = ({ world }) => world.players.map(({ entity }) => world.get(entity, Pick).hat);

test("a gathering room starts when all are ready, with what they chose", () => {
  const { match, ask, ready } = gathered();
  ask(0, { type: "options", options: { laps: 4 } });
  ask(0, { type: "addBot" });
  ask(0, { type: "pick", seat: 2, picks: { hat: "fez" } });
  ask(1, { type: "pick", seat: 1, picks: { hat: "fez" } });
  ready(0);
  expect(match.host.phase).toBe("waiting");
  ready(1);
  const { world } = match.clients[1];
  expect([world.get(world.root, Rules).laps, hats(match.clients[1])]).toEqual([4, ["cap", "fez", "fez"]]);
});

test("what is not a client's to ask, or is no choice of the game's, changes nothing", () => {
  const { match, ask } = gathered({ bots: 1 });
  const before = match.clients[0].room;
  ask(1, { type: "options", options: { laps: 4 } });
  ask(1, { type: "addBot" });
  for (const seat of [0, 2, 99]) {
    ask(1, { type: "pick", seat, picks: { hat: "fez" } });
    ask(1, { type: "ready", seat, ready: true });
    ask(1, { type: "removeSeat", seat });
  }
  ask(1, { type: "removeSeat", seat: 1 });
  ask(0, { type: "removeSeat", seat: 1 });
  ask(0, { type: "options", options: { laps: 10 } });
  ask(0, { type: "pick", seat: 0, picks: { hat: "fez", shoes: 1 } });
  expect(match.clients[0].room).toEqual({ ...before, heard: 3 });
});

test("a changed option unreadies the others", () => {
  const { ask, ready, seats } = gathered({ players: 3 });
  ready(0);
  ready(1);
  ask(0, { type: "options", options: { laps: 1 } });
  expect(seats("ready")).toEqual([true, true, false]);
  ask(0, { type: "options", options: { laps: 2 } });
  expect(seats("ready")).toEqual([true, false, false]);
});

test("a client adds and drops seats, and its inputs reach those that it kept", () => {
  const { match, ask, ready, seats } = gathered({ bots: 1 });
  for (let count = 0; count < 3; count++) ask(1, { type: "addSeat" });
  expect([match.clients[1].room.yours, seats("bot")]).toEqual([[1, 3, 2], Array(4).fill(false)]);
  ask(1, { type: "removeSeat", seat: 1 });
  ready(0);
  ready(1);
  match.clients[1].hold({ move: { x: 1, y: 0 } }, 1);
  match.run(30);
  expect(match.world.players.map(({ seat, input }) => [seat, input.move.x])).toEqual([
    [0, 0],
    [2, 1],
    [3, 0],
  ]);
});

test("someone idle holds up the others for a minute, with a countdown, and a change gives more time", () => {
  const { match, ask, ready } = gathered();
  match.run(90 * 60);
  ready(1);
  match.run(50 * 60);
  expect(match.clients[0].room.startsInSeconds).toBeLessThanOrEqual(10);
  ask(0, { type: "pick", seat: 0, picks: { hat: "fez" } });
  expect(match.clients[0].room.startsInSeconds).toBeUndefined();
  expect(Math.ceil(match.runUntil(() => match.host.match) / 60)).toBe(60);
});

test("the lead passes on while the leader is away, and one ready player alone goes on waiting", () => {
  const { match, ask, ready } = gathered();
  match.clients[0].setLink({ loss: 1 });
  ready(1);
  match.run(90 * 60);
  expect(match.clients[1].room).toMatchObject({ phase: "waiting", leader: 1 });
  ask(1, { type: "addBot" });
  expect(match.clients[1].room.match).toBe(1);
});

test("one player takes the room back to set-up after a match but not during it, and picks are kept", () => {
  const { match, ask, ready, seats } = gathered({ gather: false, picks: [{ hat: "fez" }] });
  ask(1, { type: "setup" });
  expect(match.host.phase).toBe("playing");
  match.clients[0].hold({ fire: true });
  match.runUntil(() => match.result);
  match.clients[0].hold({});
  ask(1, { type: "setup" });
  expect(match.clients[0].room).toMatchObject({ phase: "waiting", gathering: true, match: 1 });
  expect([seats("ready"), match.clients[0].guest.match]).toEqual([[false, false], undefined]);
  ready(0);
  ready(1);
  match.join({ picks: [{ hat: "fez" }] });
  match.run(60);
  expect([match.clients[0].room.match, hats(match.clients[0])]).toEqual([2, ["fez", "cap", "fez"]]);
  expect(match.clients.map(({ stats }) => stats.desyncs)).toEqual([0, 0, 0]);
});

test("a player with only computers for company may give up a match", () => {
  const { match, ask } = gathered({ gather: false, players: 1, bots: 1 });
  ask(0, { type: "setup" });
  expect(match.clients[0].room.phase).toBe("waiting");
});

test("a computer that only made up the numbers is gone in set-up", () => {
  const { match, ask, seats } = gathered({ gather: false });
  match.clients[0].hold({ fire: true });
  match.runUntil(() => match.result);
  match.clients[1].leave();
  match.run(60);
  ask(0, { type: "rematch" });
  expect(seats("bot")).toEqual([false, true]);
  ask(0, { type: "setup" });
  expect(seats("bot")).toEqual([false]);
});

test("after a result, and not before, the leader alone can change the options for the rematch", () => {
  const { match, ask } = gathered({ gather: false });
  const laps = () => match.clients[1].world.get(match.clients[1].world.root, Rules).laps;
  ask(0, { type: "options", options: { laps: 2 } });
  match.clients[0].hold({ fire: true });
  match.runUntil(() => match.result);
  match.clients[0].hold({ fire: false });
  ask(1, { type: "options", options: { laps: 3 } });
  expect(match.clients[1].room.options.laps).toBe(1);
  ask(0, { type: "options", options: { laps: 4 } });
  expect([match.host.phase, laps()]).toEqual(["finished", 1]);
  for (const client of [0, 1]) ask(client, { type: "rematch" });
  expect([match.clients[1].room.match, laps()]).toEqual([2, 4]);
});

test("a menu shows a request at once, and the host's answer once it comes", () => {
  const { match } = gathered();
  const { guest } = match.clients[1];
  guest.ask({ type: "pick", seat: 1, picks: { hat: "fez" } });
  guest.ask({ type: "options", options: { laps: 5 } });
  const shown = () => expectedStatus(guest.room, guest.unheard);
  expect([shown().seats[1].picks.hat, shown().options.laps]).toEqual(["fez", 5]);
  match.run(60);
  expect([shown().seats[1].picks.hat, shown().options.laps]).toEqual(["fez", 1]);
});

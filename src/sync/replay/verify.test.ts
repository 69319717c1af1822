import { component, defineGame, hostRecord, int } from "trifulca";
import { expect, test } from "vitest";
import { Body, runnerOf, tagGame } from "../../../test/tag.fixture.ts";
import { asLoaded } from "../../testing/content.ts";
import { forgedJson, record } from "./recording.fixture.ts";
import { Replay } from "./replay.ts";
import { verifyReplay } from "./verify.ts";

const tag = tagGame({ winningScore: 2 });
const verify = (file, game = tag) => verifyReplay(new Replay(file), asLoaded(game));
const won = record(tag, { ticks: 1e5, bots: 4 });
const { ticks } = new Replay(won).ending;

test("a whole match verifies to its result", () => {
  expect(new Replay(won).ending.finished).toBe(true);
  expect(verify(won)).toMatchObject({ ticks, mismatch: undefined, damage: undefined });
});

test("a state that its records do not lead to is named, with the first tick that has it", () => {
  const afterTick = (world) => {
    if (world.tick === 31) world.get(runnerOf(world, 1), Body).y += 5;
  };
  const { ticks, mismatch } = verify(record(tag, { ticks: 90, afterTick }));
  expect(ticks).toBe(30);
  expect(mismatch).toMatchObject({ tick: 33, in: "state", entity: "6 (body, runner)", field: "body.y" });
  expect(mismatch.expected - mismatch.actual).toBe(5);
});

const hearing = (extra) => ({
  ticks: 90,
  heard: (records, tick) => (tick === 40 ? [...records, extra] : records),
});

test("a record that never happened shows at the next state", () => {
  const { mismatch } = verify(record(tag, hearing({ type: "leave", seat: 1 })));
  expect(mismatch).toMatchObject({ tick: 42, in: "state", field: "exists", expected: true, actual: false });
});

test("a difference in what is not watchable shows in the next hash", () => {
  const Secret = component("secret", { value: int(0, 9) }, { local: true });
  const game = tagGame({ sync: { predict: "none" }, setup: (world) => world.add(world.root, Secret()) });
  const secretive = defineGame({ ...game, components: [...game.components, Secret] });
  const afterTick = (world) => world.tick === 70 && world.add(world.root, Secret({ value: 1 }));
  expect(verify(record(secretive, { ticks: 200, afterTick }), secretive)).toMatchObject({
    ticks: 117,
    hashes: 2,
    mismatch: { tick: 120, in: "hash" },
  });
});

test("another seed differs in the first tick", () => {
  const file = forgedJson(won, "H", (header) => header.seed[1]++);
  expect(verify(file).mismatch).toMatchObject({ tick: 1, in: "state", field: "$seed.high" });
});

test.each([
  [
    "two seats swapped",
    ({ players: [a, b] }) => ([a.seat, a.name, b.seat, b.name] = [b.seat, b.name, a.seat, a.name]),
  ],
  ["the winner renamed", ({ players }) => (players[0].name = "Me")],
  ["a loss made a win", ({ players }) => (players[1].outcome = "win")],
  ["a better place", ({ players }) => (players[2].place = 2)],
  ["the winner left out", ({ players }) => players.shift()],
  ["no result", (ending) => (ending.finished = false)],
])("an ending with %s is caught", (_, edit) => {
  expect(verify(forgedJson(won, "E", edit)).mismatch).toEqual({ tick: ticks, in: "result" });
});

test.each([
  ["a result", (ending) => (ending.finished = true)],
  ["a winner", ({ players }) => (players[0].outcome = "win")],
])("a match that was cut short cannot be given %s", (_, edit) => {
  const file = record(tag, { ticks: 10 });
  expect(verify(file).mismatch).toBeUndefined();
  expect(verify(forgedJson(file, "E", edit)).mismatch).toEqual({ tick: 10, in: "result" });
});

test.each([
  { type: "join", seat: 4, name: "Extra", bot: false },
  { type: "leave", seat: -1 },
  { type: "input", seat: 0, words: [0, 0, 0, 0] },
  { type: "input", seat: 0, words: [17, 0, 0] },
  { type: "input", seat: 0, words: [0, -17, 0] },
  { type: "cheat", seat: 0 },
])("the record %j never reaches the rules", (extra) => {
  expect(verify(record(tag, hearing(extra)))).toMatchObject({
    ticks: 39,
    damage: { problem: "corrupt", message: "The replay is corrupt: a record of tick 40 makes no sense." },
  });
});

test("an exception in the rules is a difference", () => {
  const { mismatch } = verify(record(tag, hearing({ type: "game", name: "nothing", values: {} })));
  expect(mismatch).toMatchObject({ tick: 40, in: "rules", error: expect.stringContaining('"nothing"') });
});

test("the host side is never run: its records stand for it", () => {
  const Push = hostRecord("push", { x: int(-9, 9) }, (world, { x }) => world.spawn(Body({ x })));
  let hosts = 0;
  const host = (post) => {
    hosts++;
    return { tick: (world) => world.tick % 7 === 0 && post.record(Push({ x: (world.tick % 19) - 9 })) };
  };
  const game = tagGame({ records: [Push], host });
  expect(verify(record(game, { ticks: 60 }), game)).toEqual({ ticks: 60, states: 21, hashes: 2 });
  expect(hosts).toBe(1);
});

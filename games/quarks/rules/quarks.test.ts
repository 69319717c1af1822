import fc from "fast-check";
import { syncTest, testMatch, testWorld } from "trifulca/testing";
import { expect, test } from "vitest";
import { Rules } from "./choices.ts";
import { EMOTE_TICKS, Emote, Place, Point, Resign } from "./commands.ts";
import { boardOf, cellsOf, Ending, LastMove, Mood, Position, Turn } from "./components.ts";
import game from "./index.ts";
import { Pointer, Pointers } from "./pointers.ts";
import { moveLimit } from "./referee.ts";
import { chainTicks } from "./timing.ts";

/** A 3 by 3 game. In `cells`, the starter's particles are positive. */
function start(options = {}, cells?, seed = 1) {
  const quarks = testWorld(game, { players: 2, seed, options: { size: 3, ...options } });
  quarks.run(1);
  const { world } = quarks;
  const turn = world.get(world.root, Turn);
  const first = turn.seat;
  if (cells) world.get(world.root, Position).cells = cells.map((charge) => (first === 0 ? charge : -charge));
  const cause = () => world.find(world.root, Ending)?.cause;
  return { quarks, world, turn, first, second: 1 - first, cause };
}

const TWO_WAVES = [3, -5, 0, 0, 0, 0, 0, 0, -1];

test("either seat is as likely to start", () => {
  const starts = Array.from({ length: 200 }, (_, seed) => start({}, undefined, seed).first);
  expect(Math.abs(starts.filter((seat) => seat === 0).length - 100)).toBeLessThan(25);
});

test("a move that is not allowed says why and changes nothing", () => {
  const { quarks, world, first, second } = start({}, TWO_WAVES);
  const before = cellsOf(world);
  expect(quarks.command(second, Place({ cell: 2 }))).toBe("It is not your turn.");
  expect(quarks.command(first, Place({ cell: 9 }))).toBe("That cell is not on the board.");
  expect(quarks.command(first, Place({ cell: 1 }))).toBe("That cell is your opponent's.");
  expect(quarks.command(first, Point({ cell: 2 }))).toBeUndefined();
  expect(quarks.command(first, Point({ cell: 3 }))).toBe("You have pointed already.");
  expect(cellsOf(world)).toEqual(before);
});

test("an option lets an opponent's cell be played", () => {
  const { quarks, first } = start({ steal: true }, TWO_WAVES);
  expect(quarks.command(first, Place({ cell: 8 }))).toBeUndefined();
});

test("the next turn and its clock wait for the chain", () => {
  const { quarks, world, turn, first, second } = start({ clock: "10" }, TWO_WAVES);
  quarks.command(first, Place({ cell: 0 }));
  expect(quarks.command(second, Place({ cell: 8 }))).toBe("Wait for the reaction to end.");
  quarks.run(chainTicks(2) + 599);
  expect([turn.open, turn.moves]).toEqual([true, 1]);
  quarks.run(1);
  expect(world.get(world.root, LastMove).toJSON()).toMatchObject({ seat: second, forced: true });
});

test("three turns in a row left to the clock lose, and a move in between forgives them", () => {
  const { quarks, world, turn, first, second, cause } = start({ clock: "10", size: 8, steal: true });
  quarks.run(4 * 600);
  quarks.command(first, Place({ cell: 27 }));
  quarks.run(600);
  expect([cause(), world.get(world.root, Ending).winner, turn.seat]).toEqual(["clock", first, second]);

  const forgiven = start({ clock: "10", size: 8, steal: true });
  forgiven.quarks.run(4 * 600);
  for (const seat of [first, second]) forgiven.quarks.command(seat, Place({ cell: 27 }));
  forgiven.quarks.run(4 * 600);
  expect(forgiven.cause()).toBeUndefined();
});

test("the result waits for the winning chain, and leaving meanwhile changes nothing", () => {
  const { quarks, world, first, second } = start({ target: 5 }, TWO_WAVES);
  quarks.command(first, Place({ cell: 0 }));
  const decidedTick = world.tick;
  quarks.leave(first);
  quarks.run(chainTicks(2));
  expect(quarks.result).toBeUndefined();
  quarks.run(120);
  expect(quarks.result).toEqual({ places: [[first], [second]], decidedTick });
});

test("taking every cell wins where the target cannot be reached", () => {
  const { quarks, first, cause } = start({ target: 250 }, [3, -5, -3, -5, -8, -5, -3, -5, -3]);
  quarks.command(first, Place({ cell: 0 }));
  expect(cause()).toBe("board");
});

test.each([
  [[2, 0, 0, 0, 0, 0, 0, 0, -3], "draw"],
  [[1, 0, 0, 0, 0, 0, 0, 0, -3], "limit"],
])("when the plain rule's moves run out, the score decides: %j", (cells, expected) => {
  const { quarks, world, turn, first, second, cause } = start({ reaction: "plain" }, cells);
  turn.moves = moveLimit(world.get(world.root, Rules)) - 1;
  quarks.command(first, Place({ cell: 0 }));
  quarks.run(120);
  expect(cause()).toBe(expected);
  expect(quarks.result.places).toEqual(expected === "draw" ? [[0, 1]] : [[second], [first]]);
});

test("whoever resigns or leaves loses", () => {
  for (const quit of [(quarks) => quarks.command(0, Resign()), (quarks) => quarks.leave(0)]) {
    const { quarks } = start();
    quit(quarks);
    quarks.run(120);
    expect(quarks.result.places).toEqual([[1], [0]]);
  }
});

test("a person takes over from a computer", () => {
  const match = testMatch(game, { players: 1, bots: 1 });
  match.run(30);
  const late = match.join({ seats: 1 });
  match.run(40 * 60);
  expect(late.seats).toEqual([1]);
  expect(match.world.has(match.world.root, Ending)).toBe(false);
});

test("a seat that a computer gave up loses if nobody comes", () => {
  const quarks = testWorld(game, { players: 1, bots: 1, options: { clock: "off" } });
  quarks.run(1);
  quarks.leave(1);
  quarks.run(32 * 60);
  expect(quarks.result.places).toEqual([[0], [1]]);
});

test("emotes are limited for each player", () => {
  const { quarks, world } = start();
  expect(quarks.command(0, Emote({ emote: "wow" }))).toBeUndefined();
  expect(quarks.command(0, Emote({ emote: "oops" }))).toBe("One emote at a time.");
  expect(quarks.command(1, Emote({ emote: "oops" }))).toBeUndefined();
  quarks.run(EMOTE_TICKS);
  quarks.command(0, Emote({ emote: "bravo" }));
  expect(world.get(world.player(0).entity, Mood).emote).toBe("bravo");
});

test("every game ends under any options, and until then there is a move", () => {
  const options = fc.record({
    size: fc.integer({ min: 3, max: 8 }),
    target: fc.integer({ min: 1, max: 50 }).map((fives) => fives * 5),
    steal: fc.boolean(),
    reaction: fc.constantFrom("chain", "plain"),
  });
  fc.assert(
    fc.property(options, fc.array(fc.nat(63), { minLength: 1 }), (chosen, habits) => {
      const { quarks, world, turn, cause } = start({ ...chosen, clock: "off" });
      const board = boardOf(world);
      while (!cause()) {
        const moves = board.moves(cellsOf(world), turn.seat);
        expect(moves).not.toEqual([]);
        expect(turn.moves).toBeLessThan(chosen.reaction === "chain" ? 2 * chosen.target : moveLimit(chosen));
        const cell = moves[habits[turn.moves % habits.length] % moves.length];
        expect(quarks.command(turn.seat, Place({ cell }))).toBeUndefined();
        quarks.run(turn.fromTick - world.tick);
      }
      if (chosen.reaction === "chain") expect(["target", "board"]).toContain(cause());
      quarks.run(120);
      expect(quarks.result).toBeDefined();
      expect([...quarks.misfits]).toEqual([]);
    }),
    { numRuns: 40 },
  );
});

test("two clients finish a game on a bad network, and a latecomer sees the same last move", () => {
  const link = { rttMs: 150, jitterMs: 20, loss: 0.1 };
  const match = testMatch(game, { players: 2, link, options: { size: 3, target: 15 } });
  for (const client of match.clients) client.autoplay();
  match.run(600);
  const watcher = match.join({ seats: 0, link });
  match.run(4000);
  const seen = (world) => [Position, LastMove, Ending].map((each) => world.get(world.root, each).toJSON());
  for (const client of [...match.clients, watcher]) expect(seen(client.world)).toEqual(seen(match.world));
  expect(match.warnings).toEqual([]);
});

test("pointers reach everyone under their sender's seat, and a spectator has none", () => {
  const match = testMatch(game, { players: 2 });
  const [first, second] = match.clients;
  const watcher = match.join({ seats: 0 });
  match.run(30);
  second.send(Pointer({ x: 0.25, y: 0.5, present: true }));
  first.send(Pointer({ x: 1, y: 0, present: true }));
  watcher.send(Pointer({ x: 0.75, y: 0.75, present: true }));
  match.run(30);
  for (const client of [first, second, watcher]) {
    expect(client.messages.at(-1).as(Pointers)).toEqual({
      first: { x: 1, y: 0, present: true },
      second: { x: 0.25, y: 0.5, present: true },
    });
  }
});

test("the rules keep nothing outside the world", () => {
  const report = syncTest(game, { ticks: 400, picks: [{ level: "easy" }] });
  expect(report).toMatchObject({ mismatches: 0, misfits: {} });
  expect(report.matches).toBeGreaterThan(1);
});

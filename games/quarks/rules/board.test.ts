import fc from "fast-check";
import { expect, test } from "vitest";
import { Board, holdsAll, LARGEST_SIZE, MOST_IN_CELL, scoreOf } from "./board.ts";

function play(before, seat, cell, rules = {}) {
  const cells = Int8Array.from(before);
  const waves = [];
  const board = new Board({ size: Math.sqrt(before.length), steal: false, reaction: "chain", ...rules });
  board.play(cells, seat, cell, (reacting) => {
    waves.push(reacting);
    if (waves.length > 1000) throw new Error("the chain does not end");
  });
  return { after: [...cells], waves };
}

test("a corner holds 3, an edge 5 and an inner cell 8", () => {
  const board = new Board({ size: 4, steal: false, reaction: "chain" });
  expect([0, 1, 5, 7, 15].map((cell) => board.capacity(cell))).toEqual([3, 5, 8, 5, 3]);
});

test("a cell fills without reacting, and takes the mover's colour", () => {
  expect(play([-2, 0, 0, 0, 0, 0, 0, 0, 0], 0, 0)).toEqual({ after: [3, 0, 0, 0, 0, 0, 0, 0, 0], waves: [] });
});

test("one more, and it keeps one while each neighbour gains one and turns", () => {
  expect(play([3, -2, -1, 0, 4, 0, 0, 0, 0], 0, 0).after).toEqual([1, 3, -1, 1, 5, 0, 0, 0, 0]);
});

test("cells that overflow together react in one wave, and keep what they give each other", () => {
  expect(play([3, -5, 0, -5, 0, 0, 0, 0, -1], 0, 0)).toEqual({
    after: [3, 2, 1, 2, 3, 1, 1, 1, -1],
    waves: [[0], [1, 3]],
  });
});

test("under the plain rule neighbours only change colour, so nothing chains", () => {
  expect(play([3, -5, -1, 0, -8, 0, 0, 0, 0], 0, 0, { reaction: "plain" })).toEqual({
    after: [1, 5, -1, 0, 8, 0, 0, 0, 0],
    waves: [[0]],
  });
});

/** Boards at rest, many of them full or nearly so, with any move. */
const situations = fc
  .record({
    size: fc.integer({ min: 3, max: LARGEST_SIZE }),
    reaction: fc.constantFrom("chain", "plain"),
    slack: fc.integer({ min: 1, max: 9 }),
    draws: fc.array(fc.tuple(fc.nat(8), fc.constantFrom(1, -1)), { minLength: 64, maxLength: 64 }),
    seat: fc.nat(1),
    place: fc.nat(63),
  })
  .map(({ size, reaction, slack, draws, seat, place }) => {
    const board = new Board({ size, reaction, steal: true });
    const before = draws
      .slice(0, size * size)
      .map(([gap, sign], cell) => sign * Math.max(0, board.capacity(cell) - (gap % slack)) || 0);
    return { board, before, seat, cell: place % before.length };
  });

const total = (cells) => scoreOf(cells, 0) + scoreOf(cells, 1);

test("every chain ends, at rest or with the whole board taken, and gives the opponent nothing", () => {
  fc.assert(
    fc.property(situations, ({ board, before, seat, cell }) => {
      const { after } = play(before, seat, cell, board.rules);
      const isAtRest = after.every((charge, each) => Math.abs(charge) <= board.capacity(each));
      expect(isAtRest || holdsAll(after, seat)).toBe(true);
      expect(Math.max(...after.map(Math.abs))).toBeLessThanOrEqual(MOST_IN_CELL);
      expect(scoreOf(after, 1 - seat)).toBeLessThanOrEqual(scoreOf(before, 1 - seat));
      if (board.rules.reaction === "chain") expect(total(after)).toBe(total(before) + 1);
    }),
    { numRuns: 2000 },
  );
});

test("no direction and no colour is favoured", () => {
  fc.assert(
    fc.property(situations, ({ board, before, seat, cell }) => {
      const { size } = board.rules;
      const { after } = play(before, seat, cell, board.rules);
      const transposed = (each) => (each % size) * size + Math.floor(each / size);
      const mirrored = (each) => each + size - 1 - 2 * (each % size);
      for (const image of [transposed, mirrored]) {
        const flip = (cells) => cells.map((_, each) => -cells[image(each)] || 0);
        expect(play(flip(before), 1 - seat, image(cell), board.rules).after).toEqual(flip(after));
      }
    }),
    { numRuns: 500 },
  );
});

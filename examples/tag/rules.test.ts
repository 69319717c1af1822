import { syncTest, testMatch } from "trifulca/testing";
import { expect, test } from "vitest";
import game, { It } from "./rules.ts";

test("running into someone makes them it, for everyone, on a bad network", () => {
  const match = testMatch(game, { players: 2, link: { rttMs: 150, jitterMs: 20, loss: 0.1 } });
  const seatOfIt = (world) => world.players.find(({ entity }) => world.has(entity, It)).seat;
  const chaser = seatOfIt(match.world);
  match.run(60);
  match.clients[chaser].hold({ move: { x: chaser === 0 ? 1 : -1, y: 0 } });
  match.run(60);
  expect(match.clients.map(({ world }) => seatOfIt(world))).toEqual([1 - chaser, 1 - chaser]);
});

test("the rules can be rolled back", () => {
  expect(syncTest(game, { ticks: 2000, options: { seconds: 30 } })).toMatchObject({
    mismatches: 0,
    matches: 2,
  });
});

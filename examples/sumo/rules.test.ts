import { syncTest, testMatch } from "trifulca/testing";
import { expect, test } from "vitest";
import game from "./rules.ts";

test("a shove knocks the other player out, even on a bad network", () => {
  const match = testMatch(game, { players: 2, link: { rttMs: 150, loss: 0.1 } });
  match.clients[0]?.hold({ move: { x: 1, y: 0 } });
  match.run(45);
  match.clients[0]?.hold({ move: { x: 1, y: 0 }, shove: true });
  match.runUntil(() => match.result);
  expect(match.result?.places).toEqual([[0], [1]]);
});

test("the rules can be rolled back", () => {
  expect(syncTest(game, { ticks: 2000 }).mismatches).toBe(0);
});

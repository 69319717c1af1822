import { expect, test } from "vitest";
import { Body, Runner, tagGame } from "../../test/tag.fixture.ts";
import { syncTest } from "./sync-test.ts";

test("rules that keep to the world have no mismatch, and a hash that follows the seed", () => {
  const report = syncTest(tagGame({ winningScore: 1 }), { ticks: 4000, seed: 5 });
  expect(report).toMatchObject({ ticks: 4000, mismatches: 0, firstMismatch: undefined, misfits: {} });
  expect(report.matches).toBeGreaterThan(1);
  expect(syncTest(tagGame({ winningScore: 1 }), { ticks: 4000, seed: 5 }).hash).toBe(report.hash);
  expect(syncTest(tagGame({ winningScore: 1 }), { ticks: 4000, seed: 6 }).hash).not.toBe(report.hash);
});

test("state kept outside the world is found by tick, entity and field", () => {
  let calls = 0;
  const leak = (world) => {
    if (world.tick < 50) return;
    for (const [, runner] of world.query(Runner)) runner.score = ++calls % 1000;
  };
  const report = syncTest(tagGame({ systems: [leak] }), { ticks: 60, players: 2 });
  expect(report.mismatches).toBe(11);
  expect(report.firstMismatch).toEqual({
    match: 1,
    tick: 50,
    options: {},
    entity: "5 (body, runner)",
    field: "runner.score",
    expected: 1,
    actual: 3,
  });
});

test("a value outside its range is reported by name", () => {
  const overshoot = (world) => {
    for (const [, body] of world.query(Body)) body.y = 70;
  };
  expect(syncTest(tagGame({ systems: [overshoot] }), { ticks: 5 }).misfits).toEqual({ "body.y": "70" });
});

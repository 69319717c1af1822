import { syncTest, testMatch, withContent } from "trifulca/testing";
import { expect, test } from "vitest";
import game from "./rules.ts";
import { Thing } from "./things.ts";

const loaded = await withContent(game, new URL("content", import.meta.url));

test("the turret's bolts decide a match, and clients on a bad network agree on it", () => {
  const match = testMatch(loaded, { players: 2, link: { rttMs: 150, jitterMs: 20, loss: 0.1 } });
  match.runUntil(() => match.result, 3600);
  match.run(60);
  const health = (world) => world.players.map(({ entity }) => world.get(entity, Thing).health);
  expect(health(match.world)).toContain(0);
  for (const { world, stats } of match.clients) {
    expect([health(world), stats.desyncs]).toEqual([health(match.world), 0]);
  }
  expect(loaded.content.scripts.faults(match.world)).toEqual([]);
});

test("the scripts can be rolled back", () => {
  expect(syncTest(loaded, { ticks: 1500 })).toMatchObject({ mismatches: 0, misfits: {} });
});

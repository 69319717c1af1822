import { expect, test } from "vitest";
import brawl, { Crate, Thing, thingKindOf } from "../games/brawl/rules/index.ts";
import { Playback } from "../src/sync/replay/playback.ts";
import { record } from "../src/sync/replay/recording.fixture.ts";
import { Replay } from "../src/sync/replay/replay.ts";
import { verifyReplay } from "../src/sync/replay/verify.ts";
import { withContent } from "../src/testing/content.ts";

const loaded = await withContent(brawl, new URL("../games/brawl/content", import.meta.url));
const thingsIn = (world) => [...world.query(Thing)].map(([, thing]) => thingKindOf(world, thing).script);
const things = new Map();
const replay = new Replay(
  record(loaded, {
    ticks: 1200,
    bots: 4,
    options: { stage: "harbour" },
    picks: ["ember", "basalt", "pip", "vela"].map((fighter) => ({ fighter, level: "hard" })),
    afterTick: (world) => world.tick % 30 === 0 && things.set(world.tick, thingsIn(world)),
  }),
);

test("a fight among crates verifies from its records, with no host side to step them", () => {
  const names = [...replay.steps()].flatMap(({ records }) => records.map(({ name }) => name));
  expect(names).toContain("prop-course");
  const game = { ...brawl, host: undefined };
  expect(verifyReplay(replay, { ...loaded, game })).toEqual({ ticks: 1200, states: 401, hashes: 21 });
});

test("it shows the same projectiles after the content has been renumbered", () => {
  const content = { ...loaded.content, things: loaded.content.things.toReversed() };
  const playback = new Playback(replay, { ...loaded, content });
  expect([...things.values()].flat()).not.toEqual([]);
  for (const [tick, expected] of things) {
    playback.seek(tick);
    expect(thingsIn(playback.frame(0))).toEqual(expected);
  }
  expect([...playback.frame(0).query(Crate)]).not.toEqual([]);
  expect([...playback.gone]).toEqual([]);
});

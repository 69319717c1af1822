import {
  choices,
  component,
  defineGame,
  fixed,
  int,
  lockstep,
  oneOf,
  snapshots,
  string,
  variables,
} from "trifulca";
import { testMatch } from "trifulca/testing";
import { expect, test } from "vitest";
import { zonedGame } from "../../test/crossings.fixture.ts";
import { bodyOf } from "../../test/field.fixture.ts";
import { TestClient } from "../testing/test-client.ts";

const FIELDS = { x: fixed(0, 1e4, 1 / 4), mood: oneOf(["calm", "cross"]), label: string(16) };

function version({ fields = FIELDS, step = 1, more = [], join = [], ...rest } = {}) {
  const Walker = component("walker", fields);
  const walk = (world) => {
    for (const [, walker] of world.query(Walker)) walker.x += step;
  };
  const game = defineGame({
    name: "walk",
    players: { min: 1, max: 3 },
    input: {},
    components: [...more, Walker],
    onJoin: (world, { entity, name }) => world.add(entity, Walker({ label: name, mood: "cross" }), ...join),
    systems: [walk],
    ...rest,
  });
  return {
    game,
    content: undefined,
    of: (world, seat = 0) => world.get(world.player(seat).entity, Walker).toJSON(),
  };
}

/** Takes up a client's seats again, as its page does once it has the new version. */
function rejoin(match, loaded, index = 0) {
  const { member, random } = match.clients[index];
  member.restart(match.nowMs);
  const client = new TestClient(loaded, member, {}, random, match.nowMs);
  match.clients[index] = client;
  match.runUntil(() => client.guest.match?.started);
  return client;
}

test.for([snapshots(), lockstep()])(
  "a match goes on under new rules, with its state matched by name",
  (sync) => {
    const first = version({ sync });
    const match = testMatch(first.game, { players: 1, bots: 1 });
    match.run(100);
    const { tick } = match.world;
    const { x } = first.of(match.world);
    const fields = {
      age: int(3, 9),
      label: string(16),
      mood: oneOf(["cross", "glad", "calm"]),
      x: fixed(0, 1e5, 1 / 64),
    };
    const second = version({ sync, fields, step: 10, more: [component("new")] });

    expect(match.host.reload(second)).toBe("kept");
    expect([match.world.tick, second.of(match.world)]).toEqual([
      tick,
      { x, age: 3, label: "Player 1", mood: "cross" },
    ]);
    match.run(30);
    expect([second.of(match.world, 1).x, match.clients[0].endReason]).toEqual([x + 300, undefined]);
    const client = rejoin(match, second);
    match.run(70);
    expect([second.of(client.world).x > x + 900, client.stats.desyncs, client.seats]).toEqual([true, 0, [0]]);
  },
);

test("rules that need what only a fresh start gives begin the match again", () => {
  const Purse = component("purse");
  const match = testMatch(version().game);
  match.run(100);
  const second = version({
    more: [Purse],
    join: [Purse()],
    systems: [(world) => world.players.map(({ entity }) => world.get(entity, Purse))],
  });
  expect(match.host.reload(second)).toBe("restarted");
  expect(rejoin(match, second).world.tick).toBeLessThan(20);
});

test("rules that cannot run at all are refused, and the old ones play on", () => {
  const first = version();
  const match = testMatch(first.game);
  expect(() => match.host.reload(version({ systems: [(world) => world.nothing()] }))).toThrow(
    "nothing is not a function",
  );
  expect(() => match.host.reload(version({ players: { min: 1, max: 4 } }))).toThrow("players.max");
  match.run(60);
  expect(first.of(match.clients[0].world).x).toBeGreaterThan(60);
});

test("options that are gone take their defaults; variables follow the rules unless they were set", () => {
  const make = (among, initial) => {
    const options = choices("rules", {
      map: { label: "Map", among },
      laps: { label: "Laps", min: 1, max: 9 },
    });
    const tuning = variables("tuning", {
      a: { field: int(0, 9), initial },
      b: { field: int(0, 9), initial },
    });
    return { ...version({ options, variables: tuning }), tuning };
  };
  const match = testMatch(make({ town: "Town", farm: "Farm" }, 1).game, {
    options: { map: "farm", laps: 4 },
  });
  match.clients[0].console("a 7");
  match.run(10);
  const second = make({ town: "Town" }, 2);
  match.host.reload(second);
  const { room, world } = rejoin(match, second);
  expect([room.options, world.get(world.root, second.tuning).toJSON()]).toEqual([
    { map: "town", laps: 4 },
    { a: 7, b: 2 },
  ]);
});

test("players stay in their zones", () => {
  const make = () => ({
    game: zonedGame({ start: (seat) => ({ x: seat * 8 - 4, y: -30 }) }),
    content: undefined,
  });
  const match = testMatch(make().game, { players: 2 });
  match.run(10);
  const second = make();
  expect(match.host.reload(second)).toBe("kept");
  const client = rejoin(match, second, 1);
  match.run(20);
  const scene = client.frame();
  expect([scene.zone, bodyOf(scene, 0).x, bodyOf(scene, 1).x]).toEqual(["se", -4, 4]);
});

import fc from "fast-check";
import {
  button,
  component,
  defineGame,
  event,
  eventManager,
  int,
  on,
  setTimeline,
  snapshots,
  Timeline,
} from "trifulca";
import { syncTest, testMatch, testWorld } from "trifulca/testing";
import { expect, test } from "vitest";

const id = { id: int(0, 9999) };
const Low = event("low", id, { priority: -1, maxAgeTicks: 5 });
const Plain = event("plain", id);
const High = event("high", id, { priority: 3 });
const Thing = component("thing", { count: int(0, 1e6) });

const gameWith = (systems, more = {}) =>
  defineGame({
    name: "events",
    players: { min: 1, max: 4 },
    input: { go: button() },
    components: [Thing, Timeline],
    events: [Low, Plain, High],
    systems,
    ...more,
  });

/** A world whose handlers note each event as `id@tick`. */
function noting(options, ...others) {
  const log = [];
  const note = (world, { id }, { raisedTick }) => log.push({ id, tick: world.tick, raisedTick });
  const test = testWorld(
    gameWith([eventManager([...[Low, Plain, High].map((type) => on(type, note)), ...others], options)]),
  );
  return { test, world: test.world, log, notes: () => log.map(({ id, tick }) => `${id}@${tick}`).join(" ") };
}

test("events run by priority, and then in the order in which they were raised", () => {
  const { test, world, notes } = noting();
  for (const [index, type] of [Low, Plain, High, Plain, High].entries()) world.raise(type({ id: index }));
  test.run();
  expect(notes()).toBe("2@2 4@2 1@2 3@2 0@2");
});

test("what a handler raises takes its place by priority at once", () => {
  const { test, world, notes } = noting(
    {},
    on(Plain, (world, { id }) => id === 1 && world.raise(High({ id: 9 }))),
  );
  for (const id of [1, 2]) world.raise(Plain({ id }));
  test.run();
  expect(notes()).toBe("1@2 9@2 2@2");
});

test("follow-ups are raised when their event has been handled, each with its own delay", () => {
  const { test, world, log, notes } = noting();
  const last = Plain({ id: 3 })
    .after(5)
    .followedBy(Plain({ id: 4 }));
  world.raise(
    Low({ id: 1 })
      .after(10)
      .followedBy(High({ id: 2 }), last),
  );
  test.run(30);
  expect(notes()).toBe("1@11 2@11 3@16 4@16");
  expect(log.map(({ raisedTick }) => raisedTick)).toEqual([1, 11, 11, 16]);
  expect(world.state.hash("all")).toBe(Object.assign(noting().world.state, { tick: 31 }).hash("all"));
});

test("a delay runs on its subject's timeline", () => {
  const { test, world, notes } = noting();
  const slow = world.spawn(Thing());
  setTimeline(world, slow, { speed: 0.5 });
  world.raise(Plain({ id: 1 }).after(10), slow);
  world.raise(Plain({ id: 2 }).after(10));
  test.run(30);
  expect(notes()).toBe("2@11 1@21");
});

test("however flooded the manager is, no event waits past its age, and the budget yields only to those", () => {
  const raises = fc.array(fc.array(fc.constantFrom(0, 1, 2), { maxLength: 8 }), {
    minLength: 20,
    maxLength: 90,
  });
  fc.assert(
    fc.property(raises, fc.integer({ min: 0, max: 3 }), (ticks, perTick) => {
      const { test, world, log } = noting({ perTick });
      const types = [];
      for (const kinds of ticks) {
        for (const type of kinds.map((kind) => [Low, Plain, High][kind]))
          world.raise(type({ id: types.push(type) - 1 }));
        test.run();
      }
      test.run(61);
      const spare = ({ id, tick, raisedTick }) => types[id].maxAgeTicks - (tick - raisedTick - 1);
      expect(log.map(({ id }) => id).sort((a, b) => a - b)).toEqual([...types.keys()]);
      expect(log.filter((each) => spare(each) < 0)).toEqual([]);
      for (const { tick } of log)
        expect(log.filter((each) => each.tick === tick && spare(each) > 0).length).toBeLessThanOrEqual(
          perTick,
        );
    }),
    { numRuns: 25 },
  );
});

test("handlers that raise each other without end are stopped, by name", () => {
  const { test, world } = noting(
    {},
    on(High, (world) => world.raise(High())),
  );
  world.raise(High());
  expect(() => test.run()).toThrow('"event:high" keeps being raised');
});

function counting(sync) {
  const press = (world) => {
    for (const player of world.players)
      if (player.pressed("go")) world.raise(Plain().after(4).followedBy(Low().after(20)), player.entity);
  };
  const count =
    (by) =>
    (world, _, { subject }) => {
      world.get(subject, Thing).count += by;
    };
  const onJoin = (world, { entity }) => world.add(entity, Thing());
  return gameWith([press, eventManager([on(Plain, count(1)), on(Low, count(100))], { perTick: 1 })], {
    onJoin,
    sync,
  });
}

test("the queue rolls back with the world", () => {
  expect(syncTest(counting(), { ticks: 900 }).mismatches).toBe(0);
});

test.for(["world", "own"])(
  "a client that predicts its %s runs an event once, ahead of the host",
  (predict) => {
    const match = testMatch(counting(snapshots({ predict })), { players: 2, link: { rttMs: 200 } });
    const [client] = match.clients;
    const countIn = (world) => world.get(world.player(0).entity, Thing).count;
    match.run(60);
    client.hold({ go: true });
    const seen = new Set();
    for (let tick = 0; tick < 90; tick++) {
      match.run();
      seen.add(`${countIn(client.world)}/${countIn(match.world)}`);
    }
    expect([...seen]).toEqual(["0/0", "1/0", "1/1", "101/1", "101/101"]);
  },
);

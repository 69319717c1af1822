import {
  button,
  childOf,
  component,
  defineGame,
  effect,
  entity,
  hostRecord,
  int,
  NO_ENTITY,
  ownedBy,
  prefab,
  string,
  withChild,
} from "trifulca";
import { syncTest, testWorld } from "trifulca/testing";
import { expect, test } from "vitest";
import { State } from "./state.ts";

const Health = component("health", { now: int(0, 100), most: int(1, 100) });
const Label = component("label", { text: string(), target: entity() });
const Burning = component("burning");
const Pop = effect("pop", { size: int(0, 9) });

const gameWith = (more = {}) =>
  defineGame({
    name: "sample",
    players: { min: 1, max: 2 },
    input: { go: button() },
    components: [Health, Label, Burning],
    effects: [Pop],
    systems: [],
    ...more,
  });
const entitiesOf = (world, ...components) => [...world.query(...components)].map(([found]) => found);

test("components come and go at run time, and start afresh", () => {
  const { world } = testWorld(gameWith());
  const torch = world.spawn(Health({ now: 40 }));
  world.add(torch, Burning(), Health({ most: 50 }));
  expect(world.get(torch, Health).toJSON()).toEqual({ now: 40, most: 50 });
  expect(entitiesOf(world, Health, Burning)).toEqual([torch]);
  world.remove(torch, Health);
  expect([entitiesOf(world, Health, Burning), world.find(torch, Health)]).toEqual([[], undefined]);
  world.add(torch, Health());
  expect(world.get(torch, Health).toJSON()).toEqual({ now: 0, most: 1 });
});

test("a reference stays dead when its slot is used again", () => {
  const sample = testWorld(gameWith());
  const { world } = sample;
  const first = world.spawn(Burning());
  const holder = world.spawn(Label({ target: first }));
  world.despawn(first);
  const sameTick = world.spawn(Burning());
  sample.run();
  const later = world.spawn(Burning());
  expect(later & 0xffff).toBe(first & 0xffff);
  expect(new Set([first, sameTick, later]).size).toBe(3);
  expect(world.exists(world.get(holder, Label).target)).toBe(false);
});

test("a query skips what its loop despawns, and leaves what it spawns", () => {
  const { world } = testWorld(gameWith());
  const [a, b, c] = [1, 2, 3].map((now) => world.spawn(Health({ now })));
  const seen = [];
  for (const [found] of world.query(Health)) {
    seen.push(found);
    world.despawn(b);
    world.spawn(Health());
  }
  expect(seen).toEqual([a, c]);
});

test("a tree is spawned from a prefab, rearranged, and despawned from the top", () => {
  const { world } = testWorld(gameWith());
  const cart = world.spawn(prefab(Health({ now: 5, most: 9 }), withChild(Burning())), Health({ now: 7 }));
  const [flame] = world.children(cart);
  const spark = world.spawn(childOf(flame));
  const ember = world.spawn(childOf(flame));
  expect(world.get(cart, Health).toJSON()).toEqual({ now: 7, most: 9 });
  expect(() => world.setParent(cart, spark)).toThrow("beneath itself");
  world.setParent(ember, NO_ENTITY);
  world.despawn(cart);
  expect([cart, flame, spark, ember].map((one) => world.exists(one))).toEqual([false, false, false, true]);
});

test("a player's entities leave with them, unless they were given away", () => {
  const made = {};
  const sample = testWorld(
    gameWith({
      onJoin: (world, player) =>
        Object.assign(made, { hat: world.spawn(ownedBy(player)), flag: world.spawn(ownedBy(player)) }),
      onLeave: (world) => world.setOwner(made.flag, undefined),
    }),
  );
  sample.leave(0);
  sample.run();
  expect([sample.world.players, sample.world.exists(made.hat), sample.world.exists(made.flag)]).toEqual([
    [],
    false,
    true,
  ]);
});

test("a press and a release each show for one tick, and systems run in order", () => {
  const log = [];
  const note = (name) => (world) => world.player(0)[name]("go") && log.push(`${name} ${world.tick}`);
  const sample = testWorld(
    gameWith({ systems: [note("pressed"), (world) => log.push(world.tick), note("released")] }),
  );
  sample.hold(0, { go: true });
  sample.run(2);
  sample.hold(0, {});
  sample.run(2);
  expect(log).toEqual([1, "pressed 2", 2, 3, 4, "released 4", 5]);
});

test("restoring a saved tick brings back its values, strings, entities, hash and random numbers", () => {
  const roll = (world) => world.spawn(Label({ text: `roll ${world.random.int(0, 1e9)}` }));
  const { world, simulation } = testWorld(gameWith({ systems: [roll] }));
  const texts = () => [...world.query(Label)].map(([found, { text }]) => [found, text]);
  const saved = State.empty(world.schema);
  saved.copyFrom(simulation.state);
  const before = texts();
  simulation.step([]);
  const after = { texts: texts(), hash: simulation.state.hash("all") };
  expect(after.hash).not.toBe(saved.hash("all"));
  world.get(before[0][0], Label).text = "changed";
  simulation.state.copyFrom(saved);
  expect(texts()).toEqual(before);
  simulation.step([]);
  expect({ texts: texts(), hash: simulation.state.hash("all") }).toEqual(after);
});

test("an effect lasts half a second", () => {
  const sample = testWorld(gameWith());
  sample.world.emit(Pop({ size: 3 }));
  sample.run(29);
  expect(sample.effects(Pop)).toEqual([{ size: 3 }]);
  sample.run();
  expect(sample.effects(Pop)).toEqual([]);
});

test("what only the host knows enters as a record, and so rolls back", () => {
  const Weather = hostRecord("weather", { heat: int(0, 100) }, (world, { heat }) =>
    world.add(world.root, Health({ now: heat })),
  );
  const host = (post) => {
    let calls = 0;
    return { tick: () => post.record(Weather({ heat: ++calls + 0.2 })) };
  };
  const game = gameWith({ records: [Weather], host });
  const sample = testWorld(game);
  sample.run(4);
  expect(sample.world.get(sample.world.root, Health).now).toBe(5);
  expect(syncTest(game, { ticks: 50 }).mismatches).toBe(0);
});

test("more than thirty components work alike", () => {
  const many = Array.from({ length: 70 }, (_, index) => component(`c${index}`, { n: int(0, 99) }));
  const { world } = testWorld(gameWith({ components: many }));
  const picked = [0, 29, 30, 59, 60, 69];
  const one = world.spawn(...picked.map((n) => many[n]({ n })));
  expect(many.flatMap((kind) => world.find(one, kind)?.n ?? [])).toEqual(picked);
});

test.each([
  [(world) => world.spawn(component("stray")()), `"stray" is not among the game's components`],
  [(world) => world.spawn(Health), "call a component to make one"],
  [(world) => world.get(world.root, Health), 'cannot get "health": the entity has none'],
  [(world) => world.despawn(world.root), "cannot be despawned"],
  [(world) => world.add(12345, Burning()), "does not exist"],
  [(world) => world.spawn(ownedBy({ seat: 1 })), "seat 1 is empty"],
  [() => gameWith({ name: "My Game" }), "the name must be a lower-case letter"],
  [() => gameWith({ players: { min: 3, max: 2 } }), "1 ≤ min ≤ max"],
  [() => gameWith({ components: [Health, Health] }), '"health" is declared twice'],
  [() => gameWith({ input: { say: string() } }), "input cannot hold strings"],
])("a maker's mistake is named: %#", (mistake, message) => {
  expect(() => mistake(testWorld(gameWith()).world)).toThrow(message);
});

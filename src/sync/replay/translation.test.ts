import {
  angle,
  array,
  bool,
  childOf,
  choices,
  component,
  defineGame,
  entity,
  fixed,
  int,
  oneOf,
  quaternion,
  snapshots,
  string,
  struct,
} from "trifulca";
import { expect, test } from "vitest";
import { Playback } from "./playback.ts";
import { record } from "./recording.fixture.ts";
import { Replay } from "./replay.ts";

const gameOf = (rest, content?) => ({
  content,
  game: defineGame({
    name: "game",
    players: { min: 1, max: 4 },
    input: {},
    components: [],
    systems: [],
    ...rest,
  }),
});

function watch(then, today, options = {}) {
  const playback = new Playback(new Replay(record(then, { ticks: 3, ...options })), today);
  return { scene: playback.frame(0), gone: [...playback.gone] };
}

function translate(old, value, field) {
  const [Then, Today] = [old, field].map((value) => component("thing", { value }));
  const setup = (world) => world.add(world.root, Then({ value }));
  const { scene, gone } = watch(gameOf({ components: [Then], setup }), gameOf({ components: [Today] }));
  return { value: scene.get(scene.root, Today).value, gone };
}

const TURN = { x: 0.6, y: 0, z: 0, w: -0.8 };
const near = (value) => expect.closeTo(value, 2);

test.each([
  ["a finer step", fixed(0, 9, 0.25), 2.75, fixed(-99, 99, 0.01), 2.75],
  ["a coarser step", fixed(0, 9, 0.25), 2.75, int(0, 9), 3],
  ["a narrower range", int(-99, 99), -50, int(-9, 9), -9],
  ["an angle with more bits", angle(4), -Math.PI / 2, angle(16), -Math.PI / 2],
  ["a number made an angle", fixed(0, 9, 0.01), 4, angle(), near(4 - 2 * Math.PI)],
  ["a switch made a count", bool(), true, int(0, 5), 1],
  ["a count made a switch", int(0, 5), 3, bool(), true],
  ["names reordered and added", oneOf(["a", "b"]), "b", oneOf(["b", "c", "a"]), "b"],
  ["names made text", oneOf(["a", "b"]), "b", string(), "b"],
  ["text made names", string(), "b", oneOf(["a", "b"]), "b"],
  ["shorter text", string(), "é😀 long", string(3), "é😀"],
  [
    "a rotation with more bits",
    quaternion(10),
    TURN,
    quaternion(16),
    { x: near(-0.6), y: 0, z: 0, w: near(0.8) },
  ],
  ["a shorter array", array(int(0, 9), 4), [1, 2, 3], array(fixed(0, 9, 0.5), 2), [1, 2]],
  [
    "structs in a longer array",
    array(struct({ a: int(0, 9), gone: bool(), b: string() }), 2),
    [
      { a: 1, gone: true, b: "x" },
      { a: 2, gone: true, b: "y" },
    ],
    array(struct({ b: string(), added: int(5, 9), a: int(0, 9) }), 9),
    [
      { b: "x", added: 5, a: 1 },
      { b: "y", added: 5, a: 2 },
    ],
  ],
  ["another kind altogether", string(), "7", int(3, 9), 3],
])("a field is read through %s", (_, old, value, field, expected) => {
  expect(translate(old, value, field)).toEqual({ value: expected, gone: [] });
});

test("a name that is gone becomes the first, and is noted", () => {
  expect(translate(oneOf(["a", "b"]), "b", oneOf(["c", "a"]))).toEqual({ value: "c", gone: ["b"] });
});

test("components and fields are matched by name, whatever was added, removed or reordered", () => {
  const then = [component("a", { x: int(0, 9), y: int(0, 9), z: bool() }), component("gone"), component("b")];
  const setup = (world) => world.spawn(then[0]({ x: 1, y: 2 }), then[1](), then[2]());
  const [B, Added, A] = [
    component("b"),
    component("added"),
    component("a", { w: int(4, 9), y: int(0, 9), x: int(0, 9) }),
  ];
  const { scene } = watch(gameOf({ components: then, setup }), gameOf({ components: [B, Added, A] }));
  expect([...scene.query(A, B)].map(([, a]) => a.toJSON())).toEqual([{ w: 4, y: 2, x: 1 }]);
  expect([...scene.query(Added)]).toEqual([]);
});

const Link = component("link", { to: entity(), player: entity() });
const linked = (max) =>
  gameOf({
    players: { min: 1, max },
    components: [Link],
    onJoin(world, player) {
      const to = world.spawn();
      world.setOwner(world.spawn(Link({ to, player: player.entity }), childOf(to)), player);
    },
  });

test.each([2, 9])(
  "entities keep their links, parents and owners when the game has come to have %d seats",
  (max) => {
    const { scene } = watch(linked(4), linked(max));
    const links = [...scene.query(Link)];
    expect(scene.players.map(({ name }) => name)).toEqual(["Bot 1", "Bot 2"]);
    expect(links.map(([one]) => scene.owner(one).seat)).toEqual([0, 1]);
    for (const [one, { to, player }] of links) {
      expect([scene.exists(to), scene.parent(one), scene.owner(one).entity]).toEqual([true, to, player]);
    }
  },
);

test("more players than the game now seats are refused", () => {
  expect(() => watch(linked(4), linked(2), { bots: 3 })).toThrow(
    "The replay has more players than game can hold today.",
  );
});

test("a world that would take today's game too much memory is refused", () => {
  const Small = component("thing");
  const setup = (world) => Array.from({ length: 3000 }, () => world.spawn(Small()));
  const Large = component("thing", { list: array(bool(), 4096) });
  expect(() => watch(gameOf({ components: [Small], setup }), gameOf({ components: [Large] }))).toThrow(
    "The replay has more entities than game can hold today.",
  );
});

test("indexes into the content follow their legends", () => {
  const Pet = component("pet", { trick: int(0, 9), kind: int(0, 9) });
  const legends = (tricks) => [
    { component: Pet, field: "kind", names: Object.keys(tricks) },
    ...Object.entries(tricks).map(([kind, names]) => ({
      component: Pet,
      field: "trick",
      names,
      where: ["kind", kind],
    })),
  ];
  const pets = [
    { kind: 0, trick: 1 },
    { kind: 1, trick: 0 },
    { kind: 1, trick: 1 },
  ];
  const setup = (world) => pets.map((pet) => world.spawn(Pet(pet)));
  const { scene, gone } = watch(
    gameOf({ components: [Pet], legends, setup }, { cat: ["nap", "purr"], dog: ["sit", "beg"] }),
    gameOf(
      { components: [Pet], legends },
      { ant: ["dig"], dog: ["run", "sit"], cat: ["nap", "hiss", "purr"] },
    ),
  );
  expect([...scene.query(Pet)].map(([, pet]) => pet.toJSON())).toEqual([
    { kind: 2, trick: 2 },
    { kind: 1, trick: 1 },
    { kind: 1, trick: 0 },
  ]);
  expect(gone).toEqual(["beg"]);
});

test("a choice whose content is gone is noted", () => {
  const options = choices("rules", { map: { label: "Map", among: (maps) => maps } });
  const then = gameOf({ options }, { hill: "Hill", cave: "Cave" });
  const goneFor = (map) => watch(then, gameOf({ options }, { hill: "Hill" }), { options: { map } }).gone;
  expect([goneFor("hill"), goneFor("cave")]).toEqual([[], ["cave"]]);
});

test.each([
  ["world", 7],
  ["none", 0],
])("with predict %s, a local value is %d in the file, as on a client", (predict, expected) => {
  const Secret = component("secret", { value: int(0, 9) }, { local: true });
  const setup = (world) => world.add(world.root, Secret({ value: 7 }));
  const game = gameOf({ components: [Secret], sync: snapshots({ predict }), setup });
  const { scene } = watch(game, game);
  expect(scene.get(scene.root, Secret).value).toBe(expected);
});

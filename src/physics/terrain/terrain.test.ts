import { expect, test } from "vitest";
import { button, capsuleShape, defineGame, Mover, Solids } from "../../index.ts";
import { syncTest, testMatch } from "../../testing/index.ts";
import { Cuts, Terrain, triangulate } from "./index.ts";
import { areaOf, carvedQuarry, emptyWorld, QUARRY, rectangle } from "./quarry.fixture.ts";

const slab = () => new Terrain([{ points: rectangle(-10, -3, 10, 0), tag: 7 }]);
const bridge = () =>
  new Terrain([
    { points: rectangle(-2, -2, 2, 0), core: true },
    { points: rectangle(2, -0.4, 9, 0) },
    { points: rectangle(7, 0, 8, 1) },
  ]);

test.each([
  [
    [
      [0, 0],
      [1, 1],
    ],
    /piece 1 has no area/,
  ],
  [
    [
      [0, 0],
      [1, 1],
      [2, 2],
    ],
    /piece 1 has no area/,
  ],
  [[], /piece 1 has no area/],
  [
    [
      [0, 0],
      [2, 2],
      [2, 0],
      [0, 2],
    ],
    /piece 1 crosses or touches itself: the edge from \(0, 0\) meets the edge from \(2, 0\)/,
  ],
  [
    [
      [0, 0],
      [1, Number.NaN],
      [2, 0],
    ],
    /piece 1 has point 1 at \(1, NaN\)/,
  ],
  [
    [
      [0, 0],
      [1, 1],
      [900, 0],
    ],
    /piece 1 has point 2 at \(900, 0\); both must be numbers from -500 to 500/,
  ],
])("the outline %j is refused with its index and the cause", (points, message) => {
  expect(() => new Terrain([{ points: rectangle(0, 0, 1, 1) }, { points }])).toThrow(message);
});

test("an outline may wind either way and repeat its first point", () => {
  const points = rectangle(0, 0, 2, 1).reverse();
  const { regions } = new Terrain([{ points: [...points, points[0]] }]).of(emptyWorld());
  expect(regions.map(areaOf)).toEqual([2]);
});

test("a cut adds one entry, tags its solids and marks only its own edges as broken", () => {
  const [terrain, world] = [slab(), emptyWorld()];
  expect(terrain.carve(world, 1.02, 0, 1)).toBe(true);
  expect(world.get(world.root, Cuts).list).toEqual([{ x: 1, y: 0, radius: 1 }]);
  const { regions, solids, cutCount } = terrain.of(world);
  expect(cutCount).toBe(1);
  expect(new Set(solids.map(({ tag }) => tag))).toEqual(new Set([7]));
  const [{ outline, broken }] = regions;
  const inCrater = (index) => Math.abs(outline[index % outline.length][0] - 1) <= 1;
  expect(broken).toEqual([outline.map((_, index) => inCrater(index) && inCrater(index + 1))]);
  expect(broken[0].filter(Boolean)).toHaveLength(5);
});

test("a cut in the air, in a core, in the same crater or past the cap adds nothing", () => {
  const [terrain, world] = [new Terrain(QUARRY), emptyWorld()];
  const whole = terrain.of(world);
  expect(terrain.carve(world, 0, 20, 1)).toBe(false);
  expect(terrain.carve(world, 1e9, 0, 1)).toBe(false);
  expect(terrain.carve(world, 0, -3.8, 0.8)).toBe(false);
  expect(terrain.carve(world, 11, 0, 0)).toBe(false);
  expect(terrain.of(world)).toBe(whole);
  expect(terrain.carve(world, 11, 0, 1)).toBe(true);
  expect(terrain.carve(world, 11, 0, 1)).toBe(false);
  expect(() => terrain.carve(world, Number.NaN, 0, 1)).toThrow(/cannot carve at \(NaN, 0\)/);

  const [wide, other] = [new Terrain([{ points: rectangle(-50, -3, 50, 0) }]), emptyWorld()];
  const accepted = Array.from({ length: 70 }, (_, index) => wide.carve(other, index * 1.2 - 45, 0, 0.5));
  expect(accepted.lastIndexOf(true)).toBe(63);
  expect(other.get(other.root, Cuts).list).toHaveLength(64);
});

test("what a cut parts from the core comes loose, with what stood on it, and the ledge moves in", () => {
  const [terrain, world] = [bridge(), emptyWorld()];
  expect(terrain.of(world).ledges.at(-1)).toEqual({ x: 9, y: 0, side: 1 });
  terrain.carve(world, 5, 0, 1.2);
  const { loose, regions, ledges, solids } = terrain.of(world);
  expect(loose.map(({ cut, index, piece }) => [cut, index, piece])).toEqual([
    [0, 0, 1],
    [0, 1, 2],
  ]);
  expect(loose[1]).toMatchObject({ x: 7.5, y: 0.5, area: 1 });
  expect(loose[1].outline).toContainEqual([-0.5, -0.5]);
  expect(regions.map(({ piece }) => piece)).toEqual([0, 1]);
  expect(Math.max(...solids.map(({ shape }) => shape.maxX))).toBeLessThan(5);
  expect(ledges.map(({ side }) => side)).toEqual([-1, 1]);
  expect(ledges[1].x).toBeLessThan(5);
});

test("an island without a core keeps its larger part", () => {
  const [terrain, world] = [new Terrain([{ points: rectangle(-10, -0.4, 10, 0) }]), emptyWorld()];
  terrain.carve(world, -4, 0, 1.2);
  expect(terrain.of(world).loose.map(({ x }) => x < -4)).toEqual([true]);
  expect(terrain.of(world).regions).toHaveLength(1);
});

test("a cut that would leave a thin skin goes through it", () => {
  const [terrain, world] = [slab(), emptyWorld()];
  terrain.carve(world, 0, -1, 1);
  expect(terrain.of(world).regions[0].holes).toEqual([]);
  terrain.carve(world, 5, -1.5, 1);
  expect(terrain.of(world).regions[0].holes).toHaveLength(1);
});

test("a low step, a seam between pieces and a corner under a roof are no ledges", () => {
  const { ledges } = new Terrain([
    { points: rectangle(-10, -3, 0, 0) },
    { points: rectangle(0, -3, 10, 0) },
    { points: rectangle(-5, 0, -3, 1) },
    { points: rectangle(8, 1.2, 12, 1.5) },
  ]).of(emptyWorld());
  expect(ledges).toEqual([
    { x: -10, y: 0, side: -1 },
    { x: 12, y: 1.5, side: 1 },
  ]);
});

test("what a cut leaves alone keeps its identity, and a rollback finds the same shapes", () => {
  const { terrain, world, shape: before } = carvedQuarry(3, 12);
  const { list } = world.get(world.root, Cuts);
  const { solids } = before;
  expect(terrain.carve(world, 12, -1, 0.8)).toBe(true);
  const after = terrain.of(world);
  expect(
    after.regions.filter((region) => !before.regions.includes(region)).map(({ piece }) => piece),
  ).toEqual([0]);
  expect(after.solids.filter((solid) => solids.includes(solid)).length).toBeGreaterThan(solids.length - 8);

  world.add(world.root, Cuts({ list }));
  expect(terrain.of(world)).toBe(before);
  terrain.carve(world, 12, -1, 0.8);
  expect(terrain.of(world)).toBe(after);
  world.remove(world.root, Cuts);
  expect(terrain.of(world).cutCount).toBe(0);
});

test("a cut that a game wrote itself and that does nothing is counted, but never accepted by carve", () => {
  const [terrain, world] = [slab(), emptyWorld()];
  world.add(world.root, Cuts({ list: [{ x: 0, y: 9, radius: 1 }] }));
  expect(terrain.of(world).cutCount).toBe(1);
  expect(terrain.carve(emptyWorld(), 0, 9, 1)).toBe(false);
});

test("triangles fill each region, holes and all, facing the front", () => {
  const { regions } = carvedQuarry(5, 20).shape;
  expect(regions.some(({ holes }) => holes.length > 0)).toBe(true);
  for (const region of regions) {
    const points = [region.outline, ...region.holes].flat();
    const indexes = triangulate(region);
    let total = 0;
    for (let at = 0; at < indexes.length; at += 3) {
      total += areaOf({ outline: indexes.slice(at, at + 3).map((index) => points[index]) });
    }
    expect(total).toBeCloseTo(areaOf(region), 6);
  }
});

test.each([0.3, 0.55])(
  "a capsule of radius %d walks through any one crater, both ways, never leaving the ground",
  (radius) => {
    const mover = new Mover({ snapDistance: 0.1 });
    const capsule = capsuleShape(radius, 1.7);
    const terrain = slab();
    for (let index = 0; index < 80; index++) {
      const world = emptyWorld();
      terrain.carve(world, (index % 16) / 16, (index % 3) / 16, 0.5 + (index % 40) / 16);
      const solids = new Solids(terrain.of(world).solids);
      const side = index % 2 ? 1 : -1;
      const body = { x: -5 * side, y: 0.85, vx: 0, vy: 0 };
      for (let tick = 0; tick < 150; tick++) {
        Object.assign(body, { vx: 5 * side, vy: body.vy - 0.5 });
        expect(mover.move(solids, capsule, body, 1 / 60).grounded).toBe(true);
      }
      expect(body.x * side).toBeGreaterThan(5);
    }
  },
);

function digging(terrain) {
  const dig = (world) => {
    for (const player of world.players) {
      if (player.pressed("dig"))
        terrain.carve(world, world.random.int(-13, 13), world.random.int(-3, 0), 1.1);
    }
  };
  return defineGame({
    name: "dig",
    players: { min: 1, max: 4 },
    input: { dig: button() },
    components: [Cuts],
    systems: [dig],
  });
}

test("carving passes the sync test", () => {
  expect(syncTest(digging(new Terrain(QUARRY)), { ticks: 600 })).toMatchObject({
    mismatches: 0,
    misfits: {},
  });
});

test("a late joiner's scene has the host's shape, from a cold cache", () => {
  const terrain = new Terrain(QUARRY);
  const match = testMatch(digging(terrain), { players: 2, link: { rttMs: 150, loss: 0.05 } });
  for (const client of match.clients) client.autoplay();
  match.runUntil(() => terrain.of(match.world).cutCount > 20);
  for (const client of match.clients) client.hold({});
  const late = match.join();
  match.run(90);
  const { regions, loose, ledges } = terrain.of(match.world);
  const cold = new Terrain(QUARRY).of(late.frame());
  expect([cold.regions, cold.loose, cold.ledges]).toEqual([regions, loose, ledges]);
  expect(match.clients.map(({ stats }) => stats.desyncs)).toEqual([0, 0, 0]);
});

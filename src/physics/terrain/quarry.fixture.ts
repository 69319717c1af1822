import { defineGame } from "../../sim/game.ts";
import { Random } from "../../sim/random.ts";
import { testWorld } from "../../testing/test-world.ts";
import { Cuts, Terrain } from "./index.ts";

export const rectangle = (left, bottom, right, top) => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];

/** A concave hull around a core, a tower that overlaps it, turf that lies on it, and an island with no core. */
export const QUARRY = [
  {
    points: [
      [-13, 0],
      [-13, -1.5],
      [-8, -4],
      [-5, -7],
      [5, -7],
      [8, -4],
      [13, -1.5],
      [13, 0],
      [4, 0],
      [3, -0.6],
      [1, -0.6],
      [0, 0],
    ],
    tag: 1,
  },
  {
    points: [
      [-4, -2.5],
      [4, -2.5],
      [2.5, -5],
      [-2.5, -5],
    ],
    core: true,
    tag: 2,
  },
  { points: rectangle(7, -0.5, 9, 4), tag: 3 },
  { points: rectangle(-10, 0, -4, 0.4), tag: 4 },
  { points: rectangle(-9, 5, -2, 6.2), tag: 5 },
];

const game = defineGame({
  name: "quarry",
  players: { min: 1, max: 1 },
  input: {},
  components: [Cuts],
  systems: [],
});

export const emptyWorld = () => testWorld(game).world;

/** Carves at a random point near the surface, as fighters do, or now and then deep inside. */
export function carveAtRandom(terrain, world, random) {
  const between = (low, high) => low + (random.int(0, 10_000) / 10_000) * (high - low);
  const soft = terrain.of(world).regions.filter(({ core }) => !core);
  const edges = soft.flatMap(({ outline }) =>
    outline.map((from, at) => [from, outline[(at + 1) % outline.length]]),
  );
  if (edges.length === 0) return false;
  const [[x1, y1], [x2, y2]] = edges[random.int(0, edges.length - 1)];
  const share = between(0, 1);
  const spread = random.chance(0.15) ? 2 : 0.3;
  const x = x1 + (x2 - x1) * share + between(-spread, spread);
  return terrain.carve(world, x, y1 + (y2 - y1) * share + between(-spread, spread), between(0.4, 1.5));
}

export function carvedQuarry(seed, tries, terrain = new Terrain(QUARRY)) {
  const world = emptyWorld();
  const random = new Random(seed);
  for (let count = 0; count < tries; count++) carveAtRandom(terrain, world, random);
  return { terrain, world, random, shape: terrain.of(world) };
}

export function areaOf({ outline, holes = [] }) {
  const signed = (ring) =>
    ring.reduce((sum, [x, y], at) => sum + (ring.at(at - 1)[0] * y - x * ring.at(at - 1)[1]) / 2, 0);
  return [outline, ...holes].reduce((sum, ring) => sum + signed(ring), 0);
}

export function inside({ outline, holes }, x, y) {
  const crossings = [outline, ...holes].flatMap((ring) =>
    ring.filter(([x2, y2], at) => {
      const [x1, y1] = ring.at(at - 1);
      return y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1);
    }),
  );
  return crossings.length % 2 === 1;
}

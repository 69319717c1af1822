/**
 * The cost of one `Mover.move`, with the gravity and rounding that a game puts around it.
 * Run with `npx tsx bench/physics.ts`.
 */
import { cpus } from "node:os";
import { GCProfiler, getHeapStatistics } from "node:v8";
import {
  boxShape,
  type ConvexShape,
  capsuleShape,
  Mover,
  type MovingSolid,
  polygonShape,
  type SolidInit,
  Solids,
  segmentShape,
} from "../src/physics/index.ts";

const MOVES_A_ROUND = 192_000;
const ROUNDS = 9;

interface Scene {
  name: string;
  level: SolidInit[];
  shape: ConvexShape;
  bodies: number;
  width: number;
  /** The bodies are solid to each other. */
  stacking: boolean;
}

class Runner {
  x = 0;
  y = 0;
  vx = 0;
  vy = 0;
  grounded = false;
  readonly options: { ignore: MovingSolid | undefined } = { ignore: undefined };
}

const stage: SolidInit[] = [
  {
    shape: polygonShape([
      [-12, 0],
      [12, 0],
      [9, -3],
      [-9, -3],
    ]),
  },
  {
    shape: polygonShape([
      [-3, 0],
      [0, 1.5],
      [3, 0],
    ]),
  },
  { shape: boxShape(1, 30), x: -12 },
  { shape: boxShape(1, 30), x: 12 },
  ...[-6, 0, 6].map((x): SolidInit => ({ shape: segmentShape(-2, 0, 2, 0), x, y: x ? 2 : 4, oneWay: true })),
];

const tile = boxShape(1, 1);
const tiles: SolidInit[] = Array.from({ length: 1000 }, (_, column) =>
  Array.from({ length: 10 }, (_, row) => ({
    shape: tile,
    x: column - 500,
    y: (column % 16 < 4 ? 1 : 0) - row,
  })),
).flat();

const player = boxShape(0.75, 1.5);
const scenes: Scene[] = [
  {
    name: "8 capsules, 7 solids",
    level: stage,
    shape: capsuleShape(0.4, 1.6),
    bodies: 8,
    width: 20,
    stacking: false,
  },
  { name: "64 boxes, 10,000 tiles", level: tiles, shape: player, bodies: 64, width: 400, stacking: false },
  {
    name: "the same, solid to each other",
    level: tiles,
    shape: player,
    bodies: 64,
    width: 400,
    stacking: true,
  },
];

/** Returns a function that plays one tick: every body runs to and fro and jumps every two seconds. */
function play({ level, shape, bodies, width, stacking }: Scene): () => void {
  const solids = new Solids(level);
  const mover = new Mover({ stepHeight: 0.3, snapDistance: 0.3 });
  const runners = Array.from({ length: bodies }, (_, index) =>
    Object.assign(new Runner(), { x: ((index + 0.5) / bodies - 0.5) * width, y: 6.5 }),
  );
  let tick = 0;
  return (): void => {
    let phase = tick++;
    solids.clearMoving();
    if (stacking) for (const body of runners) body.options.ignore = solids.addMoving(shape, body.x, body.y);
    for (const body of runners) {
      phase += 37;
      body.vx = phase % 240 < 120 ? 6.5 : -6.5;
      body.vy = body.grounded && phase % 120 === 60 ? 12 : body.vy - 0.5;
      body.grounded = mover.move(solids, shape, body, 1 / 60, body.options).grounded;
      body.x = Math.round(body.x * 256) / 256;
      body.y = Math.round(body.y * 256) / 256;
      const own = body.options.ignore;
      if (own) {
        own.x = body.x;
        own.y = body.y;
      }
    }
  };
}

/** Processor time, so that other work on the machine counts for less. */
function round(step: () => void, ticks: number): { microseconds: number; bytes: number } {
  const profiler = new GCProfiler();
  profiler.start();
  const heap = getHeapStatistics().used_heap_size;
  const start = process.cpuUsage();
  for (let tick = 0; tick < ticks; tick++) step();
  const { user, system } = process.cpuUsage(start);
  let bytes = getHeapStatistics().used_heap_size - heap;
  for (const { beforeGC, afterGC } of profiler.stop().statistics) {
    bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  }
  return { microseconds: (user + system) / MOVES_A_ROUND, bytes: bytes / MOVES_A_ROUND };
}

const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] ?? 0;

console.log(
  `Node ${process.version}, ${cpus()[0]?.model}; medians of ${ROUNDS} rounds of ${MOVES_A_ROUND} moves`,
);
for (const scene of scenes) {
  const step = play(scene);
  const rounds = Array.from({ length: ROUNDS + 1 }, () => round(step, MOVES_A_ROUND / scene.bodies)).slice(1);
  const microseconds = median(rounds.map((result) => result.microseconds)).toFixed(2);
  const bytes = median(rounds.map((result) => result.bytes)).toFixed(1);
  console.log(`${scene.name.padEnd(32)} ${microseconds} µs and ${bytes} bytes a move`);
}

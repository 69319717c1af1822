/** The cost of a cut, of a rollback over one, and of a match's caches. Run with `npm run bench -- terrain`. */
import { cpus } from "node:os";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Solids } from "../src/physics/index.ts";
import { Cuts, Terrain } from "../src/physics/terrain/index.ts";
import { carvedQuarry, emptyWorld, QUARRY } from "../src/physics/terrain/quarry.fixture.ts";
import { State } from "../src/sim/state.ts";

const MATCHES = 100;
setFlagsFromString("--expose-gc");

/** The median is of elapsed time. The mean is of processor time, and includes the collector's threads. */
function report<T>(name: string, items: readonly T[], work: (item: T) => unknown, repeats = 1): void {
  const start = process.cpuUsage();
  const times = items.map((item) => {
    const startMs = performance.now();
    for (let count = 0; count < repeats; count++) work(item);
    return ((performance.now() - startMs) * 1000) / repeats;
  });
  const { user, system } = process.cpuUsage(start);
  const median = times.sort((a, b) => a - b)[times.length >> 1];
  const mean = (user + system) / items.length / repeats;
  console.log(`${name.padEnd(44)} median ${median.toFixed(1)} µs, mean ${mean.toFixed(1)} µs`);
}

function heapBytes(): number {
  runInNewContext("gc")();
  return process.memoryUsage().heapUsed;
}

console.log(`Node ${process.version}, ${cpus()[0]?.model}; ${MATCHES} matches on one Terrain`);
const lists = Array.from({ length: MATCHES }, (_, seed) => {
  const { world } = carvedQuarry(seed, 120);
  return world.get(world.root, Cuts).list;
}).filter((list) => list.length === 64);

const terrain = new Terrain(QUARRY);
// The compiler's own time would count otherwise.
for (const list of lists.slice(0, 30)) {
  const world = emptyWorld();
  for (const { x, y, radius } of list) {
    terrain.carve(world, x, y, radius);
    new Solids(terrain.of(world).solids);
    void terrain.of(world).ledges;
  }
}
const matches = lists.map((list) => ({ list, world: emptyWorld(), next: 60 }));
const emptyBytes = heapBytes();
report("a late joiner's 60 cuts", matches, ({ world, list }) => {
  world.add(world.root, Cuts({ list: list.slice(0, 60) }));
  return terrain.of(world).ledges;
});
report(
  "cuts 61 to 63, with solids and ledges",
  matches,
  (match) => {
    const { x, y, radius } = match.list[match.next++];
    terrain.carve(match.world, x, y, radius);
    return terrain.of(match.world).ledges;
  },
  3,
);
report("new Solids of the result", matches, ({ world }) => new Solids(terrain.of(world).solids), 20);
report("`of` with no change", matches, ({ world }) => terrain.of(world), 20_000);

const rollbacks = matches.map(({ world, list }) => {
  const saved = State.empty(world.schema);
  saved.copyFrom(world.state);
  const { x, y, radius } = list[63];
  terrain.carve(world, x, y, radius);
  return (): unknown => {
    world.state.copyFrom(saved);
    terrain.of(world);
    terrain.carve(world, x, y, radius);
    return terrain.of(world).ledges;
  };
});
for (const rollback of rollbacks) rollback();
report("back and forth over cut 64", rollbacks, (rollback) => rollback(), 500);

for (const { world, list } of matches) {
  for (let count = 54; count <= 64; count++) {
    world.add(world.root, Cuts({ list: list.slice(0, count) }));
    void [terrain.of(world).ledges, terrain.of(world).regions];
  }
}
const kilobytes = (heapBytes() - emptyBytes) / matches.length / 1000;
console.log(`${"a match's full cache".padEnd(44)} ${kilobytes.toFixed(0)} kB`);

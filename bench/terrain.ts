/** The cost of a cut, of a rollback over one, and of a match's caches. Run with `npm run bench -- terrain`. */
import { cpus } from "node:os";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Solids } from "../src/physics/index.ts";
import { Cuts, Terrain } from "../src/physics/terrain/index.ts";
import { carvedQuarry, emptyWorld, QUARRY } from "../src/physics/terrain/quarry.fixture.ts";
import { State } from "../src/sim/state.ts";

const MATCHES = 100;

/** Processor time for each item, so that other work on the machine counts for less. */
function report<T>(name: string, items: readonly T[], work: (item: T) => unknown, repeats = 1): void {
  const start = process.cpuUsage();
  for (const item of items) for (let count = 0; count < repeats; count++) work(item);
  const { user, system } = process.cpuUsage(start);
  console.log(`${name.padEnd(44)} ${((user + system) / items.length / repeats).toFixed(2)} µs`);
}

setFlagsFromString("--expose-gc");
function heapBytes(): number {
  runInNewContext("gc")();
  return process.memoryUsage().heapUsed;
}

console.log(`Node ${process.version}, ${cpus()[0]?.model}; means over ${MATCHES} matches on one Terrain`);
const lists = Array.from({ length: MATCHES }, (_, seed) => {
  const { world } = carvedQuarry(seed, 120);
  return world.get(world.root, Cuts).list;
}).filter((list) => list.length === 64);

const terrain = new Terrain(QUARRY);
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

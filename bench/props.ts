/** What props cost in bytes and time, and how true a client's picture is. Run with `npm run bench -- props`. */
import { cpus } from "node:os";
import { BoxOutline, PropPose } from "../src/physics/props/index.ts";
import { clockOf, cratesOf, HALF, percentile, watchKicks, yard } from "../src/physics/props/yard.fixture.ts";
import { carvedQuarry } from "../src/physics/terrain/quarry.fixture.ts";
import { testWorld } from "../src/testing/index.ts";

/** Processor time, so that other work on the machine counts for less. */
function report(name: string, repeats: number, work: (count: number) => unknown): void {
  for (let count = 0; count < repeats; count++) work(count);
  const start = process.cpuUsage();
  for (let count = 0; count < repeats; count++) work(count);
  const { user, system } = process.cpuUsage(start);
  console.log(`${name.padEnd(40)} ${((user + system) / repeats).toFixed(2)} µs`);
}

console.log(`Node ${process.version}, ${cpus()[0]?.model}; 13 crates, 15 snapshots a second`);
for (const [rttMs, everyTicks] of [
  [30, 150],
  [150, 150],
  [150, 30],
]) {
  const seen = await watchKicks({ rttMs, everyTicks, kicks: 12_000 / everyTicks });
  const centimetres = (sorted: number[]): string =>
    `${(percentile(sorted, 0.99) * 100).toFixed(1)} cm (worst ${(percentile(sorted, 1) * 100).toFixed(0)})`;
  console.log(
    `${rttMs} ms, a kick every ${everyTicks} ticks: ${seen.movingCrates.toFixed(1)} moving, ` +
      `${seen.bytesPerMovingSecond.toFixed(0)} B/s each, ${seen.bytesPerKick.toFixed(0)} B a kick; 99% of frames sink under ${centimetres(seen.depths)} ` +
      `and jump under ${centimetres(seen.jumps)}, or ${centimetres(seen.rawJumps)} without easing`,
  );
}

const { game, props, hosts } = await yard();
const test = testWorld(game);
const { world } = test;
const crates = cratesOf(world);
const [pose, outline] = [new PropPose(), new BoxOutline()];
const read = (count: number, ticksAhead: number): unknown =>
  props.boxOutline(props.pose(world, crates[count % 13], clockOf(world) + ticksAhead, pose), HALF, outline);
test.run(300);
let later = clockOf(world);
report("the host's tick, all resting", 100_000, () => hosts[0].tick(world, ++later));
report("pose and outline, resting", 500_000, (count) => read(count, 0));
const toss = (entity: number): void =>
  props.kick(world, entity, clockOf(world), {
    vx: -Math.sign(props.pose(world, entity, 0).x),
    vy: 6,
    spinZ: 5,
    spinX: 1,
  });
report("a whole tick, all tumbling", 6000, (count) => {
  if (count % 60 === 0) crates.forEach(toss);
  test.run();
});
crates.forEach(toss);
report("pose and outline, a new pose", 50_000, (count) => read(count, count / 2000));
report("pose and outline, a tick run again", 200_000, (count) => read(count, count % 12));
const { terrain, world: quarry, shape: before } = carvedQuarry(1, 60);
terrain.carve(quarry, before.ledges[0].x, before.ledges[0].y, 1);
const levels = [before, terrain.of(quarry)].map(({ solids }) =>
  solids.map((solid) => ({ ...solid, back: -3, front: 3 })),
);
report(`setLevel after a cut, ${before.solids.length} solids`, 500, (count) =>
  hosts[0].setLevel(levels[count % 2]),
);
test.close();

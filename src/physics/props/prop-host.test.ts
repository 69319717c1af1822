import { expect, test, vi } from "vitest";
import { segmentShape } from "../../index.ts";
import { syncTest, testMatch, testWorld } from "../../testing/index.ts";
import { carvedQuarry, inside } from "../terrain/quarry.fixture.ts";
import { loadRigidBodies, Prop } from "./index.ts";
import { CourseRecord } from "./prop.ts";
import {
  Clock,
  clockOf,
  cratesOf,
  Debris,
  HALF,
  percentile,
  SPOTS,
  terrain,
  watchKicks,
  yard,
} from "./yard.fixture.ts";

const instantiate = vi.spyOn(WebAssembly, "instantiate");
await loadRigidBodies();
const { instance } = await instantiate.mock.results[0].value;
const wasmBytes = () => instance.exports.memory.buffer.byteLength;

async function start(options) {
  const { game, props, hosts } = await yard(options);
  const run = testWorld(game);
  const { world } = run;
  const crates = cratesOf(world);
  const at = (entity) => props.pose(world, entity, clockOf(world));
  const kick = (entity, velocity) => props.kick(world, entity, clockOf(world), velocity);
  const settle = () => {
    run.run(10);
    run.runUntil(() => {
      const { steps } = hosts[0];
      run.run(4);
      return hosts[0].steps === steps;
    }, 300);
  };
  return { run, world, props, host: hosts[0], crates, at, kick, settle };
}

test("stacks stay as they were built, and then cost no steps and no records", async () => {
  const { run, host, crates, at, settle } = await start();
  settle();
  const { steps } = host;
  for (let tick = 0; tick < 600; tick++) expect(run.step()).toEqual([]);
  expect(host.steps).toBe(steps);
  for (const [index, { x, y }] of SPOTS.entries()) {
    const pose = at(crates[index]);
    expect(Math.hypot(pose.x - x, pose.y - y, pose.z)).toBeLessThan(0.03);
    expect(pose.resting).toBe(true);
  }
});

test("a crate thrown at a stack scatters it in three dimensions, at 30 steps a second, and all settle", async () => {
  const { run, props, host, crates, at, kick, settle } = await start();
  settle();
  const { steps } = host;
  kick(crates[12], { vx: -30, vy: 3, vz: 0.5, spinY: 4 });
  run.run(60);
  expect(host.steps - steps).toBeLessThanOrEqual(31);
  settle();
  const poses = crates.map(at);
  expect(poses.filter(({ x }, index) => Math.abs(x - SPOTS[index].x) > 0.4).length).toBeGreaterThan(4);
  expect(Math.max(...poses.map(({ z }) => Math.abs(z)))).toBeGreaterThan(0.2);
  for (const pose of poses) expect(pose.y + props.boxOutline(pose, HALF).shape.minY).toBeGreaterThan(-0.03);
});

test("a fast crate does not pass through a thin floor", async () => {
  const { world, props, crates, at, settle } = await start({ spots: [{ x: 8, y: 9 }] });
  props.place(world, crates[0], { x: 8, y: 9, vy: -100 }, clockOf(world));
  settle();
  expect(world.get(world.root, Clock).fallen).toBe(0);
  expect(at(crates[0]).y).toBeCloseTo(0.4, 1);
});

test("a flight needs no correction until it lands", async () => {
  const { run, crates, kick, settle } = await start({ spots: [{ x: 8, y: 0.4 }] });
  settle();
  kick(crates[0], { vx: -6, vy: 14 });
  for (let tick = 0; tick < 64; tick++) expect(run.step()).toEqual([]);
});

test.each([
  ["despawned", (world, entity) => world.despawn(entity)],
  ["put elsewhere", (world, entity, props) => props.place(world, entity, { x: 10, y: 0.4 }, clockOf(world))],
])("what stood on a crate falls when that is %s, however long it slept", async (_, remove) => {
  const { run, world, props, crates, at, kick, settle } = await start();
  for (let count = 0; count < 6; count++) {
    kick(crates[9], { vy: 8 });
    run.run(50);
  }
  settle();
  remove(world, crates[10], props);
  settle();
  expect(at(crates[11]).y).toBeCloseTo(0.4, 1);
  expect(at(crates[12]).y).toBeCloseTo(1.2, 1);
});

test("a carved floor drops its crates, and what is cut loose falls as debris", async () => {
  const { run, world, crates, at, settle } = await start({
    spots: [
      { x: 6, y: 0.4 },
      { x: 11, y: 0.4 },
      { x: -6, y: 0.4 },
    ],
  });
  settle();
  terrain.carve(world, 6, 0, 1.6);
  run.run(40);
  const [[debris]] = world.query(Debris);
  expect([crates[0], crates[1], debris].map((entity) => at(entity).y < -2)).toEqual([true, true, true]);
  expect(at(crates[2])).toMatchObject({ x: -6, resting: true });
  run.runUntil(() => !world.exists(debris), 200);
});

test("nothing moves while the game's clock stands still", async () => {
  const { run, world, host, crates, at, kick, settle } = await start({ spots: [{ x: 0, y: 0.4 }] });
  settle();
  kick(crates[0], { vy: 10 });
  run.run(10);
  world.get(world.root, Clock).paused = 1;
  run.run();
  const [pose, steps] = [at(crates[0]), host.steps];
  run.run(100);
  expect([at(crates[0]), host.steps]).toEqual([pose, steps]);
  world.get(world.root, Clock).paused = 0;
  settle();
  expect(at(crates[0]).y).toBeCloseTo(0.4, 1);
});

test("a clock that is set back leaves a flying crate flying", async () => {
  const { run, world, crates, at, kick, settle } = await start({ spots: [{ x: 0, y: 0.4 }] });
  run.run(200);
  kick(crates[0], { vy: 10 });
  run.run(10);
  world.get(world.root, Clock).tick = 0;
  run.run(14);
  expect(at(crates[0]).y).toBeGreaterThan(2);
  settle();
  expect(at(crates[0]).y).toBeCloseTo(0.4, 1);
});

test("a record made before a kick does not undo it", async () => {
  const { run, world, crates, at, kick, settle } = await start({ spots: [{ x: 0, y: 0.4 }] });
  settle();
  const stale = CourseRecord({ ...world.get(crates[0], Prop).toJSON(), entity: crates[0] });
  kick(crates[0], { vx: 5, vy: 8 });
  run.simulation.step([stale]);
  expect(at(crates[0]).vx).toBe(5);
  settle();
  expect(at(crates[0]).x).toBeGreaterThan(3);
});

test("a crate rides a moving platform for few records, and a platform with no load costs no steps", async () => {
  const platform = (tick) => ({ x: 4 * Math.sin(tick / 120), y: 4 + Math.sin(tick / 90) });
  const { run, world, crates, at } = await start({ spots: [{ x: 0, y: 4.45 }], platform });
  let records = 0;
  for (let tick = 0; tick < 900; tick++) {
    records += run.step().length;
    const { x, y } = platform(clockOf(world));
    expect(Math.abs(at(crates[0]).x - x)).toBeLessThan(0.5);
    if (tick > 30) expect(Math.abs(at(crates[0]).y - y - 0.4)).toBeLessThan(0.08);
  }
  expect(records).toBeLessThan(60);

  const unloaded = await start({ spots: [{ x: 0, y: 0.4 }], platform });
  unloaded.settle();
  const { steps } = unloaded.host;
  unloaded.run.run(300);
  expect(unloaded.host.steps).toBe(steps);
});

test("a platform that starts to move takes a sleeping crate along, and drops it when it is removed", async () => {
  let lift = 3;
  const { run, host, crates, at, settle } = await start({ spots: [{ x: 0, y: 3.4 }] });
  const move = () =>
    host.setPlatform("lift", { x: 0, y: lift, width: 3, thickness: 0.3, back: -1, front: 1 });
  move();
  settle();
  for (; lift < 5; lift += 0.02) {
    move();
    run.run();
  }
  settle();
  expect(at(crates[0]).y).toBeCloseTo(5.4, 1);
  host.removePlatform("lift");
  settle();
  expect(at(crates[0]).y).toBeCloseTo(0.4, 1);
});

test("a level may be concave outlines and lines, and a bad piece is refused by its index", async () => {
  const { host, crates, at, settle } = await start({
    spots: [
      { x: 0, y: 3 },
      { x: 6, y: 3 },
    ],
  });
  const cup = [
    [-2, -2],
    [2, -2],
    [2, 2],
    [1, 2],
    [1, -1],
    [-1, -1],
    [-1, 2],
    [-2, 2],
  ];
  const depth = { back: -1, front: 1 };
  host.setLevel([
    { points: cup, ...depth },
    { shape: segmentShape(-2, 0, 2, 0), x: 6, y: 1, ...depth },
  ]);
  expect(() => host.setLevel([{ points: cup, back: 1, front: 1 }])).toThrow(/level piece 0 needs/);
  settle();
  expect(crates.map((crate) => Math.round(at(crate).y * 10))).toEqual([-6, 14]);
});

test("crates and debris dropped on any carved ground come to rest on it or fall off, never inside", async () => {
  const { game, props } = await yard({ spots: [] });
  const restless = [];
  let stayed = 0;
  for (let seed = 1; seed <= (process.env.SOAK ? 60 : 3); seed++) {
    const { shape } = carvedQuarry(seed, 60);
    const run = testWorld(game);
    const { world } = run;
    const shapes = new Map();
    const post = { record: ({ values }) => CourseRecord.apply(world, values) };
    const host = props.host(post, { shapeOf: (_, entity) => shapes.get(entity) });
    host.setLevel(shape.solids.map((solid) => ({ ...solid, back: -3, front: 3 })));
    const drop = (placement, body) => {
      const entity = world.spawn();
      shapes.set(entity, body);
      props.place(world, entity, placement, 0);
    };
    for (let x = -12; x <= 12; x += 2) drop({ x, y: 8, vy: -15, spinZ: x }, { box: HALF });
    for (const { outline, index } of shape.loose) {
      drop({ x: 0, y: 16 + 9 * index }, { prism: outline, back: -1, front: 1 });
    }
    for (let tick = 0; tick <= 1200; tick++) host.tick(world, tick);
    if (host.steps > 590) restless.push(seed);
    const poses = cratesOf(world)
      .slice(0, 13)
      .map((crate) => props.pose(world, crate, 1200));
    const buried = ({ x, y, z }) => Math.abs(z) < 3 && shape.regions.some((region) => inside(region, x, y));
    expect(poses.filter(buried)).toEqual([]);
    stayed += poses.filter(({ y }) => y > -8).length;
    host.close();
    run.close();
  }
  expect(restless).toEqual([]);
  expect(stayed).toBeGreaterThan(9);
});

test("a prop that the game lets fall for ever stops costing anything", async () => {
  const { run, world, props, host, crates, at } = await start({ spots: [{ x: 30, y: 0 }] });
  world.get(world.root, Clock).paused = 1;
  for (let tick = 0; tick < 600; tick++) {
    world.get(world.root, Clock).tick++;
    run.run();
  }
  expect(at(crates[0])).toMatchObject({ y: -500, resting: true });
  expect([host.steps < 220, run.misfits.size]).toEqual([true, 0]);
  props.place(world, crates[0], { x: 0, y: 2 }, clockOf(world));
  world.get(world.root, Clock).paused = 0;
  run.run(120);
  expect(at(crates[0]).y).toBeCloseTo(0.4, 1);
});

test("kicking and digging pass the sync test, alike on every run", async () => {
  const { game } = await yard();
  const report = syncTest(game, { ticks: process.env.SOAK ? 20_000 : 250 });
  expect(report).toMatchObject({ mismatches: 0, misfits: {} });
  expect(syncTest(game, { ticks: report.ticks }).hash).toBe(report.hash);
});

test("a late joiner on a bad network ends with the host's poses", async () => {
  const { game, props } = await yard();
  const match = testMatch(game, { link: { rttMs: 150, loss: 0.05 } });
  match.clients[0].autoplay();
  match.run(240);
  const late = match.join();
  match.clients[0].hold({});
  match.run(500);
  const poses = (world) => cratesOf(world).map((crate) => props.pose(world, crate, clockOf(match.world)));
  expect(poses(match.world).some(({ x }, index) => Math.abs(x - SPOTS[index].x) > 1)).toBe(true);
  expect(poses(late.world)).toEqual(poses(match.world));
  expect(match.clients.map(({ stats }) => stats.desyncs)).toEqual([0, 0]);
});

test("at 150 ms a client sees crates neither sink nor leap", async () => {
  const { depths, jumps, rawJumps, bytesPerMovingSecond, desyncs } = await watchKicks({
    rttMs: 150,
    kicks: 20,
    everyTicks: 60,
  });
  expect(percentile(depths, 0.99)).toBeLessThan(0.1);
  expect(percentile(jumps, 0.99)).toBeLessThan(Math.min(0.25, percentile(rawJumps, 0.99) / 2));
  expect(bytesPerMovingSecond).toBeLessThan(240);
  expect(desyncs).toBe(0);
});

test("at 30 ms a tumbling crate costs under 150 bytes a second", async () => {
  expect((await watchKicks({ rttMs: 30, kicks: 10, everyTicks: 90 })).bytesPerMovingSecond).toBeLessThan(150);
});

test("200 matches leak no wasm memory", async () => {
  const { game } = await yard();
  const play = (seed) => {
    const run = testWorld(game, { seed });
    run.hold(0, { kick: true, dig: true });
    run.run(8);
    run.close();
    run.close();
  };
  for (let seed = 0; seed < 20; seed++) play(seed);
  const before = wasmBytes();
  for (let seed = 0; seed < 200; seed++) play(seed);
  expect(wasmBytes() - before).toBeLessThanOrEqual(65_536);
});

/** A small game of crates on a carvable floor, written as a maker would. */
import { button, component, defineGame, hostRecord, int, math, Solids, snapshots } from "../../index.ts";
import { testMatch } from "../../testing/index.ts";
import { Cuts, Terrain } from "../terrain/index.ts";
import { loadRigidBodies, Prop, Props, propRecords } from "./index.ts";

export const HALF = [0.4, 0.4, 0.4] as const;
export const GRAVITY = 24;
export const Clock = component("clock", { tick: int(0, 1 << 30), paused: int(0, 1), fallen: int(0, 999) });
export const Debris = component("debris", { index: int(0, 999) });

const slab = (left, right, bottom, top) => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];
export const terrain = new Terrain([
  { points: slab(-14, 14, -0.6, 0) },
  { points: slab(-2, 2, -3, -0.6), core: true },
  { points: slab(-14, -13, 0, 4) },
]);

/** A pyramid of ten, and three in a column. */
export const SPOTS = [
  ...[0, 1, 2, 3].flatMap((row) =>
    Array.from({ length: 4 - row }, (_, at) => ({ x: -8 + at * 0.9 + row * 0.45, y: 0.4 + row * 0.8 })),
  ),
  ...[0, 1, 2].map((row) => ({ x: 6, y: 0.4 + row * 0.8 })),
];

export const clockOf = (world) => world.get(world.root, Clock).tick;
export const cratesOf = (world) =>
  [...world.query(Prop)].map(([entity]) => entity).filter((entity) => !world.has(entity, Debris));

export async function yard({ spots = SPOTS, platform = undefined, tolerance = undefined, rate = 15 } = {}) {
  const props = new Props({ gravity: GRAVITY, tolerance });
  const hosts = [];
  const Crumble = hostRecord("crumble", { index: int(0, 999) }, (world, { index }) => {
    const { x, y } = terrain.of(world).loose[index];
    props.place(world, world.spawn(Debris({ index })), { x, y }, clockOf(world));
  });

  function play(world) {
    const clock = world.get(world.root, Clock);
    if (clock.paused) return;
    const tick = ++clock.tick;
    const between = (low, high) => low + (world.random.int(0, 1000) / 1000) * (high - low);
    for (const player of world.players) {
      if (player.pressed("dig")) terrain.carve(world, between(-12, 12), 0, between(0.6, 1.4));
      const crates = player.pressed("kick") ? cratesOf(world) : [];
      if (crates.length === 0) continue;
      const crate = crates[world.random.int(0, crates.length - 1)];
      const vx = -Math.sign(props.pose(world, crate, tick).x) * between(3, 9);
      const velocity = { vx, vy: between(4, 10), vz: between(-0.4, 0.4), spinY: between(-2, 2), spinZ: -vx };
      props.kick(world, crate, tick, velocity, new Solids(terrain.of(world).solids));
    }
    for (const [entity] of world.query(Prop)) {
      if (props.pose(world, entity, tick).y > -20) continue;
      clock.fallen = math.clamp(clock.fallen + 1, 0, 999);
      if (world.has(entity, Debris)) world.despawn(entity);
      else props.place(world, entity, { x: between(-1.5, 1.5), y: 6 }, tick);
    }
  }

  const game = defineGame({
    name: "yard",
    players: { min: 1, max: 4 },
    input: { kick: button(), dig: button() },
    components: [Clock, Cuts, Prop, Debris],
    records: [...propRecords, Crumble],
    sync: snapshots({ rate }),
    loadHost: loadRigidBodies,
    setup(world) {
      world.add(world.root, Clock());
      for (const spot of spots) props.place(world, world.spawn(), spot, 0);
    },
    systems: [play],
    host(post) {
      const host = props.host(post, {
        shapeOf(world, entity) {
          const debris = world.find(entity, Debris);
          return debris
            ? { prism: terrain.of(world).loose[debris.index].outline, back: -2, front: 2 }
            : { box: HALF };
        },
      });
      hosts.push(host);
      let level;
      return {
        tick(world) {
          const shape = terrain.of(world);
          if (shape !== level) {
            host.setLevel(shape.solids.map((solid) => ({ ...solid, back: -3, front: 3 })));
            for (const { index } of shape.loose.slice(level?.loose.length ?? 0))
              post.record(Crumble({ index }));
            level = shape;
          }
          if (platform)
            host.setPlatform(0, {
              ...platform(clockOf(world)),
              width: 3,
              thickness: 0.3,
              back: -1,
              front: 1,
            });
          host.tick(world, clockOf(world));
        },
        close: () => host.close(),
      };
    },
  });
  await loadRigidBodies();
  return { game: { game, content: undefined }, props, hosts };
}

/**
 * Plays a match in which a crate is kicked every `everyTicks`, and measures what its client pays and sees.
 * `depths` and `jumps` are sorted, in metres, with one for each frame of each moving crate.
 */
export async function watchKicks({ rttMs, kicks, everyTicks = 150, spots = SPOTS, tolerance = undefined }) {
  const { game, props } = await yard({ spots, tolerance });
  const match = testMatch(game, { link: { rttMs } });
  const [client] = match.clients;
  match.run(240);
  const quiet = client.stats.downBytes;
  match.run(600);
  const idleBytesPerTick = (client.stats.downBytes - quiet) / 600;

  const start = client.stats.downBytes;
  const watched = cratesOf(match.world).map((entity) => ({
    entity,
    easing: props.easing(),
    last: undefined,
  }));
  const [depths, jumps, rawJumps] = [[], [], []];
  let movingTicks = 0;
  for (let tick = 0; tick < kicks * everyTicks; tick++) {
    client.hold({ kick: tick % everyTicks < 2 });
    match.run();
    const scene = client.frame();
    const now = clockOf(scene) + scene.time - scene.tick;
    for (const crate of watched) {
      if (!props.pose(match.world, crate.entity, clockOf(match.world)).resting) movingTicks++;
      const raw = props.pose(scene, crate.entity, now);
      const pose = { ...crate.easing.pose(scene, crate.entity, now) };
      const { last } = crate;
      crate.last = { pose, raw };
      const onStage =
        Math.abs(pose.x) < 13 && Math.abs(pose.z) < 2.5 && pose.y > -2 && Math.abs(raw.y - pose.y) < 4;
      if (!last || !onStage || (raw.resting && last.raw.resting) || raw.y - last.raw.y > 5) continue;
      depths.push(Math.max(0, -(pose.y + props.boxOutline(pose, HALF).shape.minY)));
      const jump = (a, b) =>
        Math.hypot(
          ...["x", "y", "z"].map((axis) => b[axis] - a[axis] - (a[`v${axis}`] + b[`v${axis}`]) / 120),
        );
      jumps.push(jump(last.pose, pose));
      rawJumps.push(jump(last.raw, raw));
    }
  }
  const bytes = client.stats.downBytes - start - idleBytesPerTick * kicks * everyTicks;
  for (const list of [depths, jumps, rawJumps]) list.sort((a, b) => a - b);
  return {
    bytesPerMovingSecond: (bytes * 60) / movingTicks,
    bytesPerKick: bytes / kicks,
    movingCrates: movingTicks / (kicks * everyTicks),
    depths,
    jumps,
    rawJumps,
    desyncs: client.stats.desyncs,
  };
}

export const percentile = (sorted, share) => sorted[Math.floor((sorted.length - 1) * share)];

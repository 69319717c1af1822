import { expect, test, vi } from "vitest";
import {
  bounceResponse,
  boxShape,
  capsuleShape,
  circleShape,
  Mover,
  polygonShape,
  Solids,
  shapePenetration,
} from "../../index.ts";
import { Random } from "../../sim/random.ts";
import { Cuts, Terrain } from "./index.ts";
import { areaOf, carveAtRandom, carvedQuarry, emptyWorld, inside, QUARRY } from "./quarry.fixture.ts";

const seeds = (count) =>
  Array.from({ length: process.env.SOAK ? count * 25 : count }, (_, index) => index + 1);
const between = (random, low, high) => low + (random.int(0, 1_000_000) / 1_000_000) * (high - low);
const total = (regions) => regions.reduce((sum, region) => sum + areaOf(region), 0);
const listsOf = ({ cutCount, solids, regions, ledges, loose }) =>
  JSON.stringify([cutCount, solids.map(({ shape, tag }) => [shape.corners, tag]), regions, ledges, loose]);

test("every cut takes area away, keeps the cores and what was loose, and leaves no crumb", () => {
  for (const seed of seeds(6)) {
    const { terrain, world, random, shape: whole } = carvedQuarry(seed, 0);
    for (let tries = 0; tries < 70; tries++) {
      const before = terrain.of(world);
      if (!carveAtRandom(terrain, world, random)) continue;
      const { regions, loose } = terrain.of(world);
      const fallen = loose.slice(before.loose.length);
      expect(total(regions) + fallen.reduce((sum, { area }) => sum + area, 0)).toBeLessThan(
        total(before.regions) - 0.02,
      );
      expect(regions.find(({ core }) => core)).toBe(whole.regions[1]);
      expect(before.loose.every((piece, index) => loose[index] === piece)).toBe(true);
      expect(Math.min(...[...regions, ...fallen].map(areaOf))).toBeGreaterThanOrEqual(0.08);
    }
  }
});

test("the shape is the same whatever the cache held, with rooms and rollbacks interleaved", () => {
  for (const seed of seeds(1)) {
    const terrain = new Terrain(QUARRY);
    const random = new Random(seed);
    const worlds = Array.from({ length: 3 }, emptyWorld);
    for (let turn = 0; turn < 200; turn++) {
      const world = worlds[random.int(0, 2)];
      const list = world.find(world.root, Cuts)?.list ?? [];
      if (random.chance(0.08)) world.add(world.root, Cuts({ list: list.slice(0, -random.int(1, 12)) }));
      else carveAtRandom(terrain, world, random);
      if (random.chance(0.2)) expect(listsOf(terrain.of(world))).toBe(listsOf(new Terrain(QUARRY).of(world)));
    }
  }
});

test("carving calls no function that differs between engines", () => {
  const names = [
    "sin",
    "cos",
    "tan",
    "asin",
    "acos",
    "atan",
    "atan2",
    "pow",
    "exp",
    "log",
    "hypot",
    "cbrt",
    "random",
  ];
  const spies = names.map((name) => vi.spyOn(Math, name));
  listsOf(carvedQuarry(1, 80).shape);
  const called = names.filter((_, index) => spies[index].mock.calls.length > 0);
  vi.restoreAllMocks();
  expect(called).toEqual([]);
});

test("the solids are convex and cover exactly the regions", () => {
  const dot = circleShape(0.004);
  for (const seed of seeds(16)) {
    const { shape, random } = carvedQuarry(seed, 10 + ((seed * 13) % 60));
    const outlines = shape.solids.map((solid) => solid.shape.corners.map(({ x, y }) => [x, y]));
    for (const outline of outlines) polygonShape(outline);
    expect(total(outlines.map((outline) => ({ outline })))).toBeCloseTo(total(shape.regions), 5);
    const solids = new Solids(shape.solids);
    for (let count = 0; count < 200; count++) {
      const [x, y] = [between(random, -13, 13), between(random, -7, 6)];
      const filled = shape.regions.some((region) => inside(region, x, y));
      expect(outlines.some((outline) => inside({ outline, holes: [] }, x, y))).toBe(filled);
      if (filled) expect(solids.overlapping(dot, x, y)).not.toEqual([]);
    }
  }
});

test("a ray straight down a seam stops at the surface", () => {
  const { shape } = carvedQuarry(2, 40);
  const solids = new Solids(shape.solids);
  for (const { shape: cell } of shape.solids) {
    const top = Math.max(...cell.corners.filter(({ x }) => x === cell.minX).map(({ y }) => y));
    const seam = shape.solids.some(
      ({ shape: other }) =>
        other.maxX === cell.minX && other.corners.some(({ x, y }) => x === cell.minX && y === top),
    );
    if (seam)
      expect(20 - 40 * (solids.raycast(cell.minX, 20, 0, -40)?.time ?? 1)).toBeGreaterThan(top - 0.01);
  }
});

test("cuts leave no needles", () => {
  let [corners, needles] = [0, 0];
  for (const seed of seeds(16)) {
    const { terrain, world, random } = carvedQuarry(seed, 0, new Terrain([QUARRY[0]]));
    for (let tries = 0; tries < 60; tries++) carveAtRandom(terrain, world, random);
    for (const { outline } of terrain.of(world).regions) {
      for (const [index, [x, y]] of outline.entries()) {
        const [a, b] = [outline.at(index - 1), outline[(index + 1) % outline.length]].map(([u, v]) => [
          u - x,
          v - y,
        ]);
        const angle = Math.atan2(b[0] * a[1] - b[1] * a[0], a[0] * b[0] + a[1] * b[1]);
        corners++;
        if (angle > 0 && angle < 0.8 && Math.min(Math.hypot(...a), Math.hypot(...b)) > 0.09) needles++;
      }
    }
  }
  expect(corners).toBeGreaterThan(1000);
  expect(needles).toBe(0);
});

test("a launched capsule never tunnels, ends inside or gets stuck", () => {
  const mover = new Mover({ stepHeight: 0.3, snapDistance: 0.3 });
  const launched = { response: bounceResponse(0.8) };
  const failures = [];
  let landings = 0;
  for (const seed of seeds(20)) {
    const { shape, random } = carvedQuarry(seed, 20 + ((seed * 13) % 50));
    const solids = new Solids(shape.solids);
    for (let launch = 0; launch < 40; launch++) {
      const radius = between(random, 0.3, 0.55);
      const capsule = capsuleShape(radius, between(random, 1.2, 2));
      const [speed, heading] = [between(random, 0, 120) * (launch % 2 || 0.1), between(random, 0, 7)];
      const body = {
        x: between(random, -13, 13),
        y: between(random, -6, 4),
        vx: speed * Math.cos(heading),
        vy: speed * Math.sin(heading),
      };
      if (solids.overlapping(capsule, body.x, body.y).length > 0) continue;
      const fail = (what) =>
        failures.push(
          `${what}: seed ${seed}, launch ${launch}, radius ${radius.toFixed(2)} at ${body.x}, ${body.y}`,
        );
      let [grounded, hanging] = [false, 0];
      for (let tick = 0; tick < 400 && body.y > -12 && !(grounded && tick > 40); tick++) {
        const from = { ...body };
        body.vy = tick < 40 ? body.vy - 0.5 : Math.max(-20, body.vy - 0.5);
        let bent = false;
        const response = (collision) => {
          bent = true;
          return tick < 40 ? launched.response(collision) : "slide";
        };
        grounded = mover.move(solids, capsule, body, 1 / 60, { response }).grounded;
        body.x = Math.round(body.x * 256) / 256;
        body.y = Math.round(body.y * 256) / 256;
        const depths = solids
          .overlapping(capsule, body.x, body.y)
          .map((solid) => shapePenetration(capsule, body.x, body.y, solid.shape, 0, 0)?.depth ?? 0);
        if (Math.max(...depths) > 0.02) fail("inside");
        if (!bent && solids.raycast(from.x, from.y, body.x - from.x, body.y - from.y)) fail("tunnelled");
        hanging = !grounded && Math.hypot(body.x - from.x, body.y - from.y) < 0.01 ? hanging + 1 : 0;
        if (hanging === 30) fail("stuck in the air");
      }
      if (!grounded) continue;
      landings++;
      // It must be able to leave: by a jump, or by a step to either side.
      const leaves = [
        [0, 10],
        [6, 0],
        [-6, 0],
        [6, 10],
        [-6, 10],
      ].some(([vx, vy]) => {
        const trial = { ...body, vx, vy };
        for (let tick = 0; tick < 3; tick++) mover.move(solids, capsule, trial, 1 / 60);
        return Math.hypot(trial.x - body.x, trial.y - body.y) > 0.02;
      });
      if (!leaves) fail("jammed");
    }
  }
  expect(failures).toEqual([]);
  expect(landings).toBeGreaterThan(100);
});

test("a body fits beside each ledge, over a drop, and can stand on top", () => {
  const mover = new Mover();
  const [hanging, standing] = [boxShape(1, 1.8), capsuleShape(0.5, 1.8)];
  let count = 0;
  for (const seed of seeds(30)) {
    const { shape } = carvedQuarry(seed, (seed * 13) % 70);
    const solids = new Solids(shape.solids);
    for (const { x, y, side } of shape.ledges) {
      count++;
      expect(solids.overlapping(hanging, x + side * 0.505, y - 0.9)).toEqual([]);
      expect(solids.sweep(hanging, x + side * 0.505, y - 0.9, 0, 1.75)).toBeUndefined();
      expect(solids.overlapping(standing, x, y + 1.2)).toEqual([]);
      expect(
        mover.probeGround(solids, standing, x, y + 1.2, 0.6),
        `seed ${seed} at ${x}, ${y}`,
      ).toBeDefined();
    }
  }
  expect(count).toBeGreaterThan(100);
});

import { describe, expect, test } from "vitest";
import {
  bounceResponse,
  boxShape,
  type Collision,
  capsuleShape,
  circleShape,
  Mover,
  Solids,
  segmentShape,
} from "./index.ts";
import { block, DT, FLOOR, Player, ramp } from "./play.fixture.ts";

const grounded = ({ grounded }: { grounded: boolean }): boolean => grounded;

describe.each([
  ["box", boxShape(0.75, 1.5)],
  ["capsule", capsuleShape(0.375, 1.5)],
])("a %s", (_, shape) => {
  test("lands exactly on the floor and reports it", () => {
    const player = new Player([block(-5, -1, 5, 0, 7)], shape, 0, 3);
    const landing = player.run(60).find(grounded);
    expect(landing).toMatchObject({ ground: { tag: 7 }, groundNormalY: 1, normalY: 1, wall: 0 });
    expect(landing?.speed).toBeGreaterThan(12);
    expect(player.body).toEqual({ x: 0, y: 0.75, vx: 0, vy: 0 });
  });

  test("slides down a wall and along a ceiling", () => {
    const player = new Player([block(1, -50, 2, 50), block(-50, 2, 2, 3)], shape, 0, 0);
    player.body.vy = 40;
    expect(player.tick(3)).toMatchObject({ ceiling: true, wall: 0 });
    expect(player.body).toMatchObject({ vx: 3, vy: 0, y: 1.25 });
    expect(player.run(30, 3).at(-1)).toMatchObject({ wall: 1, grounded: false });
    expect(player.body).toMatchObject({ x: 0.625, vx: 0, vy: -15 });
  });

  test("runs through a corridor of exactly its height", () => {
    const roof = Array.from({ length: 9 }, (_, i) => block(i + 1, 1.5, i + 2, 2.5));
    const player = new Player([FLOOR, ...roof], shape, 0, 0);
    player.run(64, 7.5);
    expect(player.body.x).toBe(8);
  });

  test("is slower up a slope and faster down it", () => {
    const distance = (vx: number): number => {
      const player = new Player([ramp(-40, -30, 40, 30)], shape, 0, 1);
      player.run(30);
      const { x, y } = player.body;
      expect(player.run(60, vx).every(grounded)).toBe(true);
      return Math.hypot(player.body.x - x, player.body.y - y);
    };
    expect(distance(10)).toBeCloseTo(7, 0);
    expect(distance(-10)).toBeCloseTo(13, 0);
  });

  test.each([2, 9, 40])("keeps to the ground over a hill at speed %d", (speed) => {
    const player = new Player([FLOOR, ramp(2, 0, 6, 4), ramp(6, 4, 10, 0)], shape, 0, 0);
    expect(player.run(Math.ceil(1200 / speed), speed).every(grounded)).toBe(true);
    expect(player.body.x).toBeGreaterThan(11);
  });

  test("cannot walk up a steep slope, nor hang on it by pushing", () => {
    const level = [FLOOR, ramp(2, 0, 7, 10)];
    const walker = new Player(level, shape, 0, 0, { stepHeight: 0.3 });
    expect(walker.run(90, 6).at(-1)).toMatchObject({ wall: 1, grounded: true });
    expect(walker.feet).toBe(0);
    const faller = new Player(level, shape, 5, 9);
    faller.run(60, 6);
    expect(faller.feet).toBe(0);
  });

  test("stands in a crevice between two steep slopes", () => {
    const player = new Player([ramp(-3, 9, 0, 0), ramp(0, 0, 2, 9)], shape, 0.3, 8);
    expect(player.run(120).at(-1)?.grounded).toBe(true);
    expect(player.body.vy).toBe(0);
  });

  test.each([0.7, 6, 30])("walks up and down stairs at speed %d", (speed) => {
    const stairs = Array.from({ length: 5 }, (_, i) => block(1 + i, 0, 200, 0.3 * (i + 1)));
    const player = new Player([FLOOR, ...stairs], shape, 0, 0, { stepHeight: 0.3, snapDistance: 0.35 });
    expect(player.run(Math.ceil(540 / speed), speed).every(grounded)).toBe(true);
    expect(player.feet).toBeCloseTo(1.5);
    expect(player.run(Math.ceil(700 / speed), -speed).every(grounded)).toBe(true);
    expect(player.feet).toBe(0);
  });

  test("does not step onto a ledge that is too high or has no headroom", () => {
    for (const level of [[block(1, 0, 9, 0.33)], [block(1, 0, 9, 0.3), block(-9, 1.6, 9, 3)]]) {
      const player = new Player([FLOOR, ...level], shape, 0, 0, { stepHeight: 0.3 });
      expect(player.run(60, 5).at(-1)?.wall).toBe(1);
      expect(player.feet).toBe(0);
    }
  });

  test("runs off a cliff without being pulled down it", () => {
    const player = new Player([block(-9, -5, 1, 0), block(-9, -5, 99, -2)], shape, 0, 0);
    expect(player.tick(300).grounded).toBe(false);
    expect(player.feet).toBe(0);
  });

  test.each([0, 0.1, 0.4])("jumps up through one-way tiles, stands, and drops through at x = %d", (x) => {
    const planks = [-2, -1, 0, 1].map((i) => ({ ...block(i, 1.9, i + 1, 2), oneWay: true }));
    const player = new Player([FLOOR, ...planks], shape, x, 0);
    player.body.vy = 13;
    expect(player.run(60).some(({ ceiling }) => ceiling)).toBe(false);
    expect(player.feet).toBe(2);
    expect(player.tick(0, { dropThrough: true }).grounded).toBe(false);
    player.run(60);
    player.tick(0, { dropThrough: true });
    expect(player.body).toMatchObject({ x: Math.round(x * 256) / 256, y: 0.75 });
  });

  test("walks a one-way slope without sinking through", () => {
    const player = new Player([{ shape: segmentShape(-50, -19, 50, 18), oneWay: true }], shape, 0, 0);
    player.run(30);
    for (const vx of [0.4, -1.3, 3.1]) expect(player.run(400, vx).every(grounded)).toBe(true);
  });

  test("is picked up by a rising one-way platform", () => {
    const player = new Player([], shape, 0, 1);
    const plank = segmentShape(-2, 0, 2, 0);
    for (let tick = 1; tick <= 32; tick++) {
      player.solids.clearMoving();
      player.solids.addMoving(plank, 0, tick / 8, 0, true).rise = 1 / 8;
      player.tick();
    }
    expect(player.feet).toBe(4);
  });

  test("bounces with its restitution and comes to rest", () => {
    const player = new Player([FLOOR], shape, 0, 0);
    const options = { response: bounceResponse(0.5) };
    player.body.vy = -19.5;
    expect(player.tick(3, options)).toMatchObject({ grounded: false, speed: 20 });
    expect(player.body).toMatchObject({ vx: 3, vy: 10 });
    player.run(200, 0, options);
    expect(player.run(30, 0, options).every(grounded)).toBe(true);
    expect(player.feet).toBe(0);
  });

  test("is pushed out of tiles that it is buried in", () => {
    const tiles = Array.from({ length: 8 }, (_, i) => block(i / 2, -3, i / 2 + 0.5, 0));
    const player = new Player(tiles, shape, 2, -1.2);
    expect(player.tick()).toMatchObject({ grounded: true, crushed: false });
    expect(player.feet).toBe(0);
  });

  test("is crushed, not squeezed through the floor", () => {
    const player = new Player([{ shape: segmentShape(-9, 0, 9, 0) }, block(-9, 1.2, 9, 5)], shape, 0, 0);
    expect(player.tick().crushed).toBe(true);
    expect(player.feet).toBe(0);
  });

  test("probes the ground below", () => {
    const solids = new Solids([block(-5, -1, 5, 0, 7), ramp(10, 0, 12, 9)]);
    const mover = new Mover();
    expect(mover.probeGround(solids, shape, 1, 1.75, 2)).toMatchObject({
      distance: 1,
      pointY: 0,
      solid: { tag: 7 },
    });
    expect(mover.probeGround(solids, shape, 1, 1.75, 0.9)).toBeUndefined();
    expect(mover.probeGround(solids, shape, 1, 0.75, 0)).toBeDefined();
    expect(mover.probeGround(solids, shape, 11, 9, 20)).toBeUndefined();
  });
});

const box = boxShape(1, 1);
const wall = new Solids([block(2, -9, 3, 9, 4)]);

test("a box whose corner is just short of a seam in a slope is standing", () => {
  const player = new Player([ramp(-1, 0.75, 0, 0), ramp(0, 0, 1, -0.75)], box, 0.5 - 1 / 256, 1 / 256);
  expect(player.tick(1.5).grounded).toBe(true);
});

test("a game's response can stop a body, or turn it, and may query meanwhile", () => {
  const mover = new Mover();
  const stuck = { x: 0, y: 0, vx: 3, vy: 3 };
  mover.move(wall, box, stuck, 1, { response: () => "stop" });
  expect(stuck).toEqual({ x: expect.closeTo(1.5), y: expect.closeTo(1.5), vx: 0, vy: 0 });
  const response = (collision: Collision): "deflect" => {
    mover.probeGround(wall, box, 2.5, 20, 50);
    collision.vx = 0;
    collision.vy = collision.solid.tag;
    return "deflect";
  };
  const turned = { x: 0, y: 0, vx: 3, vy: 0 };
  mover.move(wall, box, turned, 1, { response });
  expect(turned).toEqual({ x: 1.5, y: 2, vx: 0, vy: 4 });
});

test("each property of the body is read once and written once", () => {
  const log: string[] = [];
  const body = new Proxy(
    { x: 0, y: 0, vx: 3, vy: 1 },
    {
      get: (target, key) => log.push(`get ${String(key)}`) && Reflect.get(target, key),
      set: (_, key) => log.push(`set ${String(key)}`) > 0,
    },
  );
  new Mover().move(wall, box, body, 1);
  expect(log.join()).toBe("get x,get y,get vx,get vy,set x,set y,set vx,set vy");
});

test("misuse is refused with its cause, and leaves the mover usable", () => {
  const mover = new Mover();
  const body = () => ({ x: 0, y: 0, vx: 300, vy: 0 });
  const nested = (): "stop" => {
    mover.move(wall, box, body(), DT);
    return "stop";
  };
  expect(() => new Mover({ maxSlope: 45 })).toThrow(/maxSlope is 45; it must be from 0 to 10/);
  expect(() => bounceResponse(-1)).toThrow(/restitution is -1/);
  expect(() => mover.move(wall, box, { ...body(), vy: Number.NaN }, DT)).toThrow(/at \(300, NaN\)/);
  expect(() => mover.move(wall, segmentShape(0, 0, 1, 0), body(), DT)).toThrow(/needs 1\/32/);
  expect(() => mover.move(wall, box, body(), DT, { response: nested })).toThrow(/second Mover/);
  expect(mover.move(wall, box, body(), DT).wall).toBe(1);
});

test("seen from above, with no slope walkable, a body slides alike along all four sides of a wall", () => {
  const [solids, mover] = [new Solids([{ shape: boxShape(4, 4) }]), new Mover({ maxSlope: 0 })];
  const ends = [0, 1, 2, 3].map((quarter) => {
    const [cos, sin] = [[1, 0, -1, 0][quarter], [0, 1, 0, -1][quarter]];
    const body = { x: -2.5 * sin, y: 2.5 * cos, vx: 0, vy: 0 };
    for (let tick = 0; tick < 60; tick++) {
      Object.assign(body, { vx: 4 * cos + 4 * sin, vy: 4 * sin - 4 * cos });
      mover.move(solids, circleShape(0.5), body, DT);
    }
    return { along: body.x * cos + body.y * sin, out: body.y * cos - body.x * sin };
  });
  expect(ends[0].along).toBeGreaterThan(4);
  for (const { along, out } of ends)
    expect(Math.hypot(along - ends[0].along, out - ends[0].out)).toBeLessThan(0.1);
});

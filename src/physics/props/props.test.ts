import { expect, test } from "vitest";
import { boxShape, defineGame, Solids } from "../../index.ts";
import { Random } from "../../sim/random.ts";
import { testWorld } from "../../testing/index.ts";
import { invert, multiply } from "../../wire/rotation.ts";
import { BoxOutline, Prop, PropPose, Props, propRecords } from "./index.ts";

const props = new Props({ gravity: 24 });
const game = defineGame({
  name: "bare",
  players: { min: 1, max: 1 },
  input: {},
  components: [Prop],
  records: propRecords,
  systems: [],
});

function placed(placement) {
  const { world, misfits } = testWorld(game);
  const entity = world.spawn();
  props.place(world, entity, placement, 10);
  return { world, entity, misfits, at: (tick) => props.pose(world, entity, tick) };
}

function randomRotation(random) {
  const parts = [0, 1, 2, 3].map(() => random.int(-1000, 1000));
  const [x, y, z, w] = parts.map((part) => part / Math.hypot(...parts));
  return { x, y, z, w };
}

test("a prop placed still waits where it is, and one that is thrown flies in a parabola", () => {
  expect(placed({ x: 1, y: 2, z: -1 }).at(500)).toMatchObject({ x: 1, y: 2, z: -1, vy: 0, resting: true });
  const { at } = placed({ x: 1, y: 2, vx: 4, vy: 12, spinZ: 2 });
  expect(at(0)).toMatchObject({ x: 1, y: 2 });
  expect(at(40)).toMatchObject({ x: 3, vx: 4, vy: 0, resting: false });
  expect(at(40).y).toBeCloseTo(4.95);
  expect(at(40).rotation.z).toBeCloseTo(Math.sin(0.5));
  expect(at(39.5).x).toBeCloseTo(3 - 4 / 120);
});

test("any rotation is kept to within half a degree", () => {
  const random = new Random(1);
  for (let count = 0; count < 200; count++) {
    const rotation = randomRotation(random);
    const { w } = multiply(placed({ x: 0, y: 0, rotation }).at(10).rotation, invert(rotation));
    expect(2 * Math.acos(Math.min(1, Math.abs(w)))).toBeLessThan(0.009);
  }
});

test("a kick starts where the prop is, and ends on the height or the solids that it is given", () => {
  const { world, entity, at } = placed({ x: 0, y: 2, vx: 6 });
  const before = at(20);
  props.kick(world, entity, 20, { vx: -3, vy: 5 }, -4);
  expect(at(20).x).toBeCloseTo(before.x, 1);
  expect(at(20)).toMatchObject({ vx: -3, vy: 5 });
  expect(at(400)).toMatchObject({ y: -4, vy: 0, resting: true });

  const solids = new Solids([
    { shape: boxShape(40, 2), y: -7 },
    { shape: boxShape(2, 20), x: 5 },
  ]);
  solids.addMoving(boxShape(0.8, 0.8), at(400).x, -4);
  props.kick(world, entity, 400, { vx: 20, vy: 2 }, solids);
  expect(at(900).y).toBeCloseTo(-6, 1);
  expect(at(900).x).toBeGreaterThan(3.5);
  expect(at(900).x).toBeLessThan(4);
});

test("an absurd kick is limited, and overflows no field", () => {
  const { world, entity, at, misfits } = placed({ x: 0, y: 0 });
  props.kick(world, entity, 11, { vx: 1e6, vy: 1e6, spinX: 1e6 });
  expect(at(11).vx).toBe(200);
  expect(misfits.size).toBe(0);
});

test("bad numbers are refused by name", () => {
  const { world, entity } = placed({ x: 0, y: 0 });
  expect(() => new Props({ gravity: -9.8 })).toThrow(/gravity is -9.8; it must be above 0/);
  expect(() => new Props({ gravity: 9.8, bounce: 2 })).toThrow(/bounce is 2/);
  expect(() => placed({ x: Number.NaN, y: 0 })).toThrow(/cannot place at \(NaN, 0, 0\)/);
  expect(() => props.kick(world, entity, 11, { vx: Number.NaN })).toThrow(/velocity \(NaN, 0, 0\)/);
  expect(() => props.kick(world, entity, 11.5, { vx: 1 })).toThrow(/the tick is 11.5/);
  expect(() => props.boxOutline(new PropPose(), [1, 0, 1])).toThrow(/half size is \[1, 0, 1\]/);
  expect(() => props.host({}, { shapeOf: () => ({ box: [1, 1, 1] }) })).toThrow(/loadHost: loadRigidBodies/);
});

test("a box's outline reaches as far as its corners do, in every direction", () => {
  const random = new Random(2);
  const half = [0.3, 0.5, 0.8];
  for (let count = 0; count < 300; count++) {
    const pose = Object.assign(new PropPose(), { z: 2, rotation: randomRotation(random) });
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => {
      const [x, y, z] = half.map((size, axis) => ((bits >> axis) & 1 ? size : -size));
      return multiply(multiply(pose.rotation, { x, y, z, w: 0 }), invert(pose.rotation));
    });
    const { shape, back, front } = props.boxOutline(pose, half);
    expect(front).toBeCloseTo(2 + Math.max(...corners.map(({ z }) => z)));
    expect(back).toBeCloseTo(4 - front);
    for (let angle = 0; angle < 6.3; angle += 0.5) {
      const reach = (points) =>
        Math.max(...points.map(({ x, y }) => x * Math.cos(angle) + y * Math.sin(angle)));
      expect(Math.abs(reach(shape.corners) - reach(corners))).toBeLessThan(0.01);
    }
  }
});

test("a box that rests askew has a flat top, and the same shape every time", () => {
  const { at } = placed({ x: 3, y: 0.5, rotation: { x: 0.3, y: 0.3, z: 0.64, w: 0.64 } });
  const out = new BoxOutline();
  const { shape } = props.boxOutline(at(10), [0.4, 0.4, 0.4], out);
  expect(shape.corners).toHaveLength(4);
  expect(props.boxOutline(at(99), [0.4, 0.4, 0.4], out).shape).toBe(shape);
  expect(out).toMatchObject({ x: 3, y: 0.5 });
});

test("easing hides a small correction and then catches up, but shows a respawn at once", () => {
  const { world, entity } = placed({ x: 0, y: 0 });
  const easing = props.easing();
  easing.pose(world, entity, 10);
  props.place(world, entity, { x: 1, y: 0, rotation: { x: 0, y: 0, z: 1, w: 1 } }, 11);
  expect(easing.pose(world, entity, 11).x).toBe(0);
  expect(easing.pose(world, entity, 11).rotation.z).toBeCloseTo(0);
  expect(easing.pose(world, entity, 14.5).x).toBeCloseTo(0.5, 1);
  expect(easing.pose(world, entity, 50).x).toBeCloseTo(1);
  expect(easing.pose(world, entity, 50).rotation.z).toBeCloseTo(Math.SQRT1_2);
  props.place(world, entity, { x: 1, y: 20 }, 51);
  expect(easing.pose(world, entity, 51).y).toBe(20);
});

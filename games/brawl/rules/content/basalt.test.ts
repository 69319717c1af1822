import { afterEach, describe, expect, test } from "vitest";
import {
  actorIn,
  DOWN,
  duel,
  type Held,
  LEFT,
  place,
  press,
  RIGHT,
  type Scene,
  stateOf,
  statesOver,
  UP,
} from "../brawl.fixture.ts";
import { Thing } from "../components.ts";

let scene: Scene;
const face = (gap: number, foe = "ember") => {
  scene = duel("basalt", foe, gap);
};
const damageOf = (seat: number) => actorIn(scene, seat).fighter.damage;
const things = () => [...scene.world.query(Thing)].map(([, thing]) => thing);

afterEach(() => expect(scene.world.content.scripts.faults(scene.world)).toEqual([]));

describe("Basalt's attacks", () => {
  const ON_GROUND = [
    ["jab", 1.6, 4],
    ["secondJab", 1.6, 7],
    ["dashAttack", 3, 8],
    ["sideTilt", 2, 13],
    ["upTilt", 1.3, 11],
    ["downTilt", 2.1, 10],
    ["sideSmash", 2.3, 21],
    ["upSmash", 1.2, 17],
    ["downSmash", 1.7, 17],
    ["downSmash", -1.7, 17],
    ["getUpAttack", 1.7, 7],
    ["getUpAttack", -1.7, 7],
    ["ledgeAttack", 1.9, 9],
  ] as const;

  describe.each(["ember", "pip"])("against %s", (foe) => {
    test.each(ON_GROUND)("%s hits from %d m, but not from 1.5 m further", (move, gap, damage) => {
      for (const [at, expected] of [
        [gap, damage],
        [gap + 1.5 * Math.sign(gap), 0],
      ]) {
        face(at, foe);
        actorIn(scene, 0).begin(move);
        scene.run(40);
        expect(damageOf(1)).toBe(expected);
      }
    });
  });

  test.each([
    ["neutralAir", 1.6, 1.2, 12],
    ["neutralAir", -1.6, 1.2, 12],
    ["forwardAir", 1.6, 1.9, 14],
    ["backAir", -1.8, 1.3, 14],
    ["downAir", 0, 3.2, 13],
  ] as const)("%s hits someone who stands %d m ahead", (move, gap, height, damage) => {
    face(gap);
    const basalt = place(scene, 0, 0, height);
    basalt.body.vy = height > 1.5 ? 3 : 0;
    basalt.begin(move);
    scene.run(30);
    expect(damageOf(1)).toBe(damage);
  });

  test.each(["upTilt", "upSmash", "upAir"] as const)("%s reaches someone on the platform above", (move) => {
    face(5);
    place(scene, 1, 4, 2.45);
    scene.run(15);
    place(scene, 0, 4, move === "upAir" ? 1.5 : 0).begin(move);
    scene.run(25);
    expect(damageOf(1)).toBeGreaterThanOrEqual(10);
  });

  test.each([
    ["forward", RIGHT, 10, 1],
    ["back", LEFT, 11, -1],
    ["up", UP, 8, 0],
    ["down", DOWN, 7, 0],
  ])("a grab, a pummel and the %s throw", (_, move, damage, way) => {
    face(1.9);
    press(scene, 0, { grab: true }, 20);
    press(scene, 0, { attack: true }, 40);
    press(scene, 0, { move }, 3);
    scene.run(58);
    expect(damageOf(1)).toBe(3 + damage);
    const { x } = actorIn(scene, 1).body;
    expect(Math.abs(x) > 3.5 ? Math.sign(x) : 0).toBe(way);
  });
});

describe("Basalt's haymaker", () => {
  function punch(holdTicks: number): number {
    const before = damageOf(1);
    press(scene, 0, { special: true }, holdTicks);
    scene.run(70);
    return damageOf(1) - before;
  }

  test("grows with the wind-up", () => {
    face(2.3);
    expect(punch(1)).toBe(10);
    face(2.3);
    expect(punch(55)).toBe(15);
  });

  test("keeps its charge through a shield, and spends it on one punch", () => {
    face(2.3);
    press(scene, 0, { special: true }, 55);
    press(scene, 0, { special: true, shield: true }, 5);
    expect(stateOf(scene, 0)).toBe("shield");
    scene.run(60);
    expect(punch(1)).toBe(15);
    place(scene, 1, 2.3);
    expect(punch(1)).toBe(10);
  });

  test.each([
    ["full", 120, 26],
    ["empty", 0, 0],
  ])("goes through a blow only at full charge: %s", (_, windTicks, damage) => {
    face(1.3);
    press(scene, 0, { special: true }, windTicks);
    scene.run(10);
    expect(stateOf(scene, 0)).toBe("idle");
    press(scene, 0, { special: true });
    actorIn(scene, 1).begin("sideTilt");
    scene.run(50);
    expect(damageOf(0)).toBeGreaterThan(0);
    expect(damageOf(1)).toBe(damage);
  });
});

describe("Basalt's rush", () => {
  const RUSH: Held = { special: true, move: RIGHT };

  test("seizes someone who shields", () => {
    face(4);
    scene.hold(1, { shield: true });
    press(scene, 0, RUSH);
    expect(statesOver(scene, 0, 40)).toEqual(["sideSpecial", "holding"]);
    expect(stateOf(scene, 1)).toBe("held");
  });

  test("shrugs off a jab", () => {
    face(1.2);
    press(scene, 0, RUSH);
    scene.run(8);
    press(scene, 1, { attack: true });
    scene.run(30);
    expect(damageOf(0)).toBeGreaterThan(0);
    expect(stateOf(scene, 1)).toBe("held");
  });

  test("stops at the edge", () => {
    face(-3);
    const { body } = place(scene, 0, 7);
    press(scene, 0, RUSH);
    expect(statesOver(scene, 0, 80)).toEqual(["sideSpecial", "idle"]);
    expect(body.x).toBeGreaterThan(7.5);
  });
});

describe("Basalt's pillar", () => {
  const RISE: Held = { special: true, move: UP };

  test("lifts him about four metres, leaves him helpless and crumbles", () => {
    face(3);
    const { body } = place(scene, 0, 12, 1);
    press(scene, 0, RISE);
    let top = 0;
    for (let tick = 0; tick < 55; tick++) {
      scene.run();
      top = Math.max(top, body.y);
      if (tick === 15) expect(things()[0]?.y).toBeCloseTo(1.9, 0);
    }
    expect(top - 1).toBeCloseTo(4, 0);
    expect(stateOf(scene, 0)).toBe("helpless");
    expect(things()).toEqual([]);
  });

  test("brings him back to a ledge", () => {
    face(3);
    place(scene, 0, 10.5, -4.5).face(-1);
    press(scene, 0, RISE, 4);
    scene.hold(0, { move: LEFT });
    expect(statesOver(scene, 0, 50)).toContain("ledgeHang");
  });

  test("strikes someone beside him", () => {
    face(-0.95);
    press(scene, 0, RISE);
    scene.run(12);
    expect(damageOf(1)).toBe(8);
  });
});

describe("Basalt's slam", () => {
  const SLAM: Held = { special: true, move: DOWN };

  test("leaves a crater", () => {
    face(-7);
    press(scene, 0, SLAM);
    scene.run(60);
    const { body } = place(scene, 1, 1.3, 1);
    scene.run(30);
    expect(body.y).toBeLessThan(-0.15);
  });

  test.each([
    [1.4, 13],
    [4.5, 7],
    [-3.5, 7],
    [7, 0],
  ])("deals someone at %d m %d percent", (gap, damage) => {
    face(gap);
    press(scene, 0, SLAM);
    scene.run(70);
    expect(damageOf(1)).toBe(damage);
    expect(things()).toEqual([]);
  });

  test("plunges from the air, and sends its waves only from the floor", () => {
    face(-3);
    place(scene, 0, 0, 4);
    press(scene, 0, SLAM);
    scene.run(28);
    expect(things()).toEqual([]);
    scene.run(40);
    expect(damageOf(1)).toBe(7);
  });

  test("sends no wave past the edge", () => {
    face(-3);
    place(scene, 0, 6.5);
    press(scene, 0, SLAM);
    scene.run(34);
    expect(things().map(({ facingLeft }) => facingLeft)).toEqual([true]);
  });
});

test.each([
  ["a fast fall shakes someone near", 1.5, DOWN, 3],
  ["a fast fall spares someone further off", 2.2, DOWN, 0],
  ["a plain fall shakes nobody", 1.5, { x: 0, y: 0 }, 0],
])("Basalt's landing from %s", (_, gap, move, damage) => {
  face(gap);
  place(scene, 0, 0, 4);
  scene.run(5);
  press(scene, 0, { move }, 3);
  scene.run(40);
  expect(damageOf(1)).toBe(damage);
});

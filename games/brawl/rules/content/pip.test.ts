import { describe, expect, test } from "vitest";
import {
  actorIn,
  DOWN,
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
import { thingKindOf } from "../world.ts";
import { damageOf, dealtBy, dealtInHold, trial } from "./trial.fixture.ts";

const thingsIn = ({ world }: Scene) =>
  [...world.query(Thing)].map(([, thing]) => thingKindOf(world, thing).name);

function cast(scene: Scene, move = { x: 0, y: 0 }, ticks = 45): void {
  press(scene, 0, { special: true, move });
  scene.run(ticks);
}

test.each([
  ["jab", 1.1, 0, 2],
  ["jab2", 1.1, 0, 4],
  ["dashAttack", 1.6, 0, 8],
  ["sideTilt", 1.4, 0, 9],
  ["upTilt", 0.9, 0, 7],
  ["downTilt", 1, 0, 6],
  ["sideSmash", 1.7, 0, 16],
  ["upSmash", 0, 2.6, 15],
  ["downSmash", -0.9, 0, 14],
  ["getUpAttack", 1.1, 0, 6],
  ["ledgeAttack", 1.3, 0, 7],
  ["neutralAir", 0.9, 0, 8],
  ["forwardAir", 1.3, 0, 10],
  ["backAir", -1.1, 0, 13],
  ["upAir", 0.3, 2.4, 9],
  ["downAir", 0, -1.6, 12],
])("%s hits Ember %f m ahead and %f m up for %i", (move, gap, rise, damage) => {
  expect(dealtBy("pip", move, gap, rise)).toBe(damage);
});

test("her pummel and each throw hurt a held foe", () => {
  const inputs = [{ attack: true }, { move: RIGHT }, { move: LEFT }, { move: UP }, { move: DOWN }];
  expect(inputs.map((input) => dealtInHold("pip", input))).toEqual([1, 7, 10, 8, 5]);
});

describe("the ball of lightning", () => {
  test("curves up through a platform to a foe that a straight shot would miss", () => {
    const scene = trial("pip", 5);
    place(scene, 1, 5.5, 2.4);
    cast(scene, undefined, 140);
    expect(damageOf(scene, 1)).toBe(10);
    expect(thingsIn(scene)).toEqual([]);
  });

  test("replaces the last one", () => {
    const scene = trial("pip", 8);
    place(scene, 0, -7);
    cast(scene);
    cast(scene);
    expect(thingsIn(scene)).toEqual(["orb"]);
  });
});

describe("the feather", () => {
  test("hits on its way out and again on its way back", () => {
    const scene = trial("pip", 2.5);
    cast(scene, RIGHT, 110);
    expect(damageOf(scene, 1)).toBe(7 + 5);
  });

  test("finds her where she has gone", () => {
    const scene = trial("pip", -7);
    cast(scene, RIGHT);
    expect(thingsIn(scene)).toEqual(["feather"]);
    place(scene, 0, -3, 2.4);
    scene.run(75);
    expect(thingsIn(scene)).toEqual([]);
  });
});

describe("the blink", () => {
  test("goes 4 m up, and leaves her helpless", () => {
    const scene = trial("pip", 2);
    const { body } = place(scene, 0, 12, 2);
    cast(scene, UP, 16);
    expect(body.y).toBeCloseTo(6, 0);
    expect(statesOver(scene, 0, 30)).toEqual(["upSpecial", "helpless"]);
  });

  test("follows the stick, and blows away whoever is where she appears", () => {
    const scene = trial("pip", -4.6);
    cast(scene, UP, 4);
    press(scene, 0, { move: LEFT }, 14);
    expect(actorIn(scene, 0).body.x).toBeCloseTo(-4, 0);
    expect(damageOf(scene, 1)).toBe(7);
  });

  test("does not pass into the island from beneath", () => {
    const scene = trial("pip", 2);
    const { body } = place(scene, 0, 3.5, -6);
    cast(scene, UP, 16);
    // The keel slopes up and out from [2.5, −4.5], and she slides along it.
    expect(body.x).toBeGreaterThan(4);
    expect(body.y).toBeLessThan(-3.5);
  });
});

describe("the storm cloud", () => {
  test("waits, and strikes a foe who runs beneath", () => {
    const scene = trial("pip", 7);
    cast(scene, DOWN, 200);
    expect([thingsIn(scene), damageOf(scene, 1)]).toEqual([["cloud"], 0]);
    press(scene, 1, { move: LEFT }, 70);
    expect([thingsIn(scene), damageOf(scene, 1)]).toEqual([[], 14]);
  });

  test("strikes through a platform", () => {
    const scene = trial("pip", 4.1);
    place(scene, 0, 2.5);
    cast(scene, DOWN, 80);
    expect(damageOf(scene, 1)).toBe(14);
  });

  test("is one at a time, and spares her", () => {
    const scene = trial("pip", 7);
    cast(scene, DOWN);
    cast(scene, DOWN);
    place(scene, 0, 1.6);
    scene.run(60);
    expect([thingsIn(scene), damageOf(scene, 0)]).toEqual([["cloud"], 0]);
  });
});

test("with no jumps left she glides for a while, and again after landing", () => {
  const scene = trial("pip", 7);
  for (let flight = 0; flight < 2; flight++) {
    const { body, fighter } = place(scene, 0, -7.5, 8);
    fighter.jumpsLeft = 0;
    scene.hold(0, { jump: true });
    scene.run(75);
    expect(body.vy).toBeCloseTo(-1.2, 1);
    scene.run(30);
    expect(body.vy).toBeLessThan(-7);
    press(scene, 0, {}, 60);
    expect(stateOf(scene, 0)).toBe("idle");
  }
});

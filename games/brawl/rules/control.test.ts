import { describe, expect, test } from "vitest";
import { actorIn, DOWN, type Held, LEFT, place, press, RIGHT, started, UP } from "./brawl.fixture.ts";

function hopHeight(heldTicks: number): number {
  const scene = started();
  const { body } = place(scene, 0, -7);
  press(scene, 0, { jump: true }, heldTicks);
  scene.runUntil(() => !body.grounded && body.vy <= 0);
  return body.y;
}

describe("on the ground", () => {
  test("a run begins in the tick of the press, is at full speed in five, and in reverse in seven", () => {
    const scene = started();
    const { body, fighter } = actorIn(scene, 0);
    press(scene, 0, { move: RIGHT });
    expect(body.x).toBeGreaterThan(-4);
    press(scene, 0, { move: RIGHT }, 4);
    expect(body.vx).toBe(7.5);
    press(scene, 0, { move: LEFT }, 7);
    expect([body.vx, fighter.facingLeft]).toEqual([-7.5, true]);
  });

  test("a slight tilt walks, and a resting thumb does not", () => {
    const scene = started();
    const { body } = actorIn(scene, 0);
    press(scene, 0, { move: { x: 0.15, y: 0 } }, 10);
    expect(body.x).toBe(-4);
    press(scene, 0, { move: { x: 0.3, y: 0 } }, 10);
    expect(body.vx).toBeCloseTo(3.4, 1);
  });

  test.each<Held>([{}, { move: RIGHT, attack: true }])("a run that ends in %j stops at the edge", (input) => {
    const scene = started();
    const { body } = place(scene, 0, 6);
    scene.hold(0, { move: RIGHT });
    scene.runUntil(() => body.x > 7.8);
    press(scene, 0, input);
    scene.run(90);
    expect([body.grounded, body.y]).toEqual([true, 0]);
  });

  test("a tap of down drops through a platform, but not through the island", () => {
    const scene = started(3);
    const { body } = actorIn(scene, 2);
    place(scene, 0, 0);
    expect(body.y).toBeCloseTo(2.4, 2);
    press(scene, 2, { move: DOWN }, 2);
    scene.run(40);
    press(scene, 2, { move: DOWN }, 40);
    expect([body.grounded, body.y]).toEqual([true, 0]);
  });

  test("down and then attack on a platform sweeps, and does not drop", () => {
    const scene = started(3);
    const { body, fighter } = actorIn(scene, 2);
    press(scene, 2, { move: DOWN }, 5);
    press(scene, 2, { move: DOWN, attack: true }, 5);
    expect(fighter.action).toBe("downSweep");
    scene.run(60);
    expect(body.y).toBeCloseTo(2.4, 2);
  });
});

describe("jumping", () => {
  test.each([1, 2, 3, 4, 5, 6])("a tap of %i ticks is a short hop", (ticks) => {
    expect(hopHeight(ticks)).toBeCloseTo(1.25, 1);
  });

  test("a held jump clears a side platform", () => {
    expect(hopHeight(7)).toBeCloseTo(2.9, 1);
  });

  test("there is one double jump until the next landing", () => {
    const scene = started();
    const { body, fighter } = place(scene, 0, -7, 9);
    press(scene, 0, { jump: true, move: RIGHT });
    expect([fighter.action, body.vx]).toEqual(["doubleJump", 5.75]);
    scene.run(30);
    press(scene, 0, { jump: true });
    expect(body.vy).toBeLessThan(0);
    scene.runUntil(() => body.grounded);
    expect(fighter.doubleJumpSpent).toBe(false);
  });

  test("down falls fast, but aiming an aerial down does not", () => {
    const scene = started();
    const diver = place(scene, 0, -7, 9);
    const kicker = place(scene, 1, 7, 9);
    scene.hold(0, { move: DOWN });
    scene.hold(1, { move: DOWN, attack: true });
    scene.run(20);
    expect([diver.body.vy, kicker.body.vy]).toEqual([-18, -11.5]);
  });

  test("the recovery climbs from below the edge onto the stage, once in an airtime", () => {
    const scene = started();
    const saved = place(scene, 0, -9.5, -3);
    const lost = place(scene, 1, 13, 3);
    scene.hold(0, { special: true, move: RIGHT });
    press(scene, 1, { special: true });
    scene.run(50);
    press(scene, 1, { special: true });
    expect(lost.fighter.action).toBe("fall");
    expect([saved.body.grounded, saved.body.y, saved.fighter.recoverySpent]).toEqual([true, 0, false]);
  });
});

describe("attacking", () => {
  test.each([
    ["jab", 0, { x: 0, y: 0 }],
    ["sideSmash", 0, LEFT],
    ["upSmash", 0, UP],
    ["upSmash", 0, { x: 1, y: 1 }],
    ["downSweep", 0, DOWN],
    ["neutralAir", 8, { x: 0, y: 0 }],
    ["forwardAir", 8, RIGHT],
    ["backAir", 8, LEFT],
    ["upAir", 8, UP],
    ["downAir", 8, DOWN],
  ])("%s comes at height %i with the stick at %j", (name, y, move) => {
    const scene = started();
    const { fighter } = place(scene, 0, -7, y);
    press(scene, 0, { move, attack: true });
    expect(fighter.action).toBe(name);
  });

  test("a direction that comes two ticks after attack still chooses it", () => {
    const scene = started();
    press(scene, 0, { attack: true }, 2);
    press(scene, 0, { attack: true, move: UP });
    expect(actorIn(scene, 0).fighter.action).toBe("upSmash");
  });

  test("jump and attack together make a rising aerial", () => {
    const scene = started();
    press(scene, 0, { jump: true, attack: true });
    scene.run(3);
    expect(actorIn(scene, 0).fighter.action).toBe("neutralAir");
  });

  test.each([
    [6, "jumpSquat"],
    [7, "idle"],
  ])("jump pressed %i ticks before a jab ends gives %s", (early, action) => {
    const scene = started();
    press(scene, 0, { attack: true }, 18 - early);
    press(scene, 0, { jump: true });
    scene.run(early);
    expect(actorIn(scene, 0).fighter.action).toBe(action);
  });

  test("landing during an aerial costs its landing lag", () => {
    const scene = started();
    const { fighter } = place(scene, 0, -7, 1);
    press(scene, 0, { move: DOWN, attack: true });
    scene.runUntil(() => fighter.action === "land");
    expect(scene.runUntil(() => fighter.action === "idle")).toBe(16);
  });
});

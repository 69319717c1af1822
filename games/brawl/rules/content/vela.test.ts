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
import { damageOf, dealtBy, dealtInHold, trial } from "./trial.fixture.ts";

test.each([
  ["jab", 1.8, 4, 0.7, 2],
  ["dashAttack", 2.9, 10, 1.3, 6],
  ["sideTilt", 2.3, 11, 1, 6],
  ["upTilt", 1.9, 10, 0.8, 6],
  ["downTilt", 2.3, 8, 1, 5],
  ["sideSmash", 2.7, 17, 1.2, 10],
  ["downSmash", -2.1, 15, 0.9, 8],
  ["forwardAir", 2, 11, 0.8, 6],
  ["backAir", -2.2, 13, -1, 7],
])("%s at %f m deals %i with the tip, and at %f m only %i with the haft", (move, far, tip, near, haft) => {
  expect([dealtBy("vela", move, far), dealtBy("vela", move, near)]).toEqual([tip, haft]);
});

test.each([
  ["jab2", 1.3, 0, 4],
  ["upSmash", 1, 0, 9],
  ["upSmash", 0.2, 4.6, 17],
  ["getUpAttack", -1.6, 0, 6],
  ["ledgeAttack", 1.8, 0, 7],
  ["neutralAir", 1.4, 0, 9],
  ["upAir", 0, 3.9, 11],
  ["downAir", 0, -2.4, 13],
])("%s hits Ember %f m ahead and %f m up for %i", (move, gap, rise, damage) => {
  expect(dealtBy("vela", move, gap, rise)).toBe(damage);
});

test("her pummel and each throw hurt a held foe", () => {
  const inputs = [{ attack: true }, { move: RIGHT }, { move: LEFT }, { move: UP }, { move: DOWN }];
  expect(inputs.map((input) => dealtInHold("vela", input))).toEqual([2, 7, 8, 10, 5]);
});

describe("the thrust", () => {
  function thrust(scene: Scene, holdTicks: number): Scene {
    press(scene, 0, { special: true }, holdTicks);
    scene.run(34);
    return scene;
  }

  test("lunges further and hits harder for being held", () => {
    expect(damageOf(thrust(trial("vela", 2.8), 1), 1)).toBe(9);
    expect(damageOf(thrust(trial("vela", 5), 1), 1)).toBe(0);
    expect(damageOf(thrust(trial("vela", 5), 72), 1)).toBe(20);
  });

  test("goes off by itself at full charge", () => {
    const scene = trial("vela", 5);
    press(scene, 0, { special: true }, 95);
    expect(damageOf(scene, 1)).toBe(20);
  });

  test.each([
    [1, "shield"],
    [72, "dizzy"],
  ])("held for %i ticks leaves a foe with a fresh shield in %s", (holdTicks, state) => {
    const scene = trial("vela", 3);
    press(scene, 0, { special: true }, holdTicks);
    scene.hold(1, { shield: true });
    scene.run(70);
    expect([stateOf(scene, 1), damageOf(scene, 1)]).toEqual([state, 0]);
  });
});

describe("the dance", () => {
  test("is one cut for one press, however long", () => {
    const scene = trial("vela", 2);
    scene.hold(0, { special: true, move: RIGHT });
    scene.run();
    scene.hold(0, { special: true });
    expect(statesOver(scene, 0, 60)).toEqual(["sideSpecial", "idle"]);
  });

  test.each([0, 90])("lands three cuts for three presses on a foe at %i percent", (percent) => {
    const scene = trial("vela", 2);
    actorIn(scene, 1).fighter.damage = percent;
    for (let cut = 0; cut < 3; cut++) {
      press(scene, 0, { special: true, move: RIGHT });
      scene.run(15);
    }
    expect(damageOf(scene, 1) - percent).toBe(4 + 4 + 9);
  });

  test("lifts her only once in the air", () => {
    const scene = trial("vela", 2);
    const { body } = place(scene, 0, 12, 10);
    press(scene, 0, { special: true, move: LEFT });
    expect(body.vy).toBeGreaterThan(0);
    scene.run(36);
    press(scene, 0, { special: true, move: LEFT });
    expect([stateOf(scene, 0), body.vy < 0]).toEqual(["sideSpecial", true]);
  });
});

describe("the rotor", () => {
  test("rises over 4 m, is steered, and leaves her helpless", () => {
    const scene = trial("vela", 2);
    const { body } = place(scene, 0, 14, 2);
    press(scene, 0, { special: true, move: UP }, 4);
    press(scene, 0, { move: LEFT }, 38);
    expect(body.y).toBeGreaterThan(6);
    expect(body.x).toBeLessThan(12);
    expect(statesOver(scene, 0, 20)).toEqual(["upSpecial", "helpless"]);
  });

  test.each([0, 100])("carries a foe at %i percent up through every blow", (percent) => {
    const scene = trial("vela", 1);
    actorIn(scene, 1).fighter.damage = percent;
    press(scene, 0, { special: true, move: UP });
    scene.run(70);
    expect(damageOf(scene, 1) - percent).toBe(3 + 2 + 2 + 2 + 5);
  });
});

describe("the parry", () => {
  /** Ember attacks `lead` ticks into the parry. Returns what each has taken. */
  function parry(gap: number, attack: "attack" | "smash", lead: number): number[] {
    const scene = trial("vela", gap);
    actorIn(scene, 1).face(-gap);
    press(scene, 0, { special: true, move: DOWN });
    scene.run(lead);
    press(scene, 1, { [attack]: true });
    scene.run(50);
    return [damageOf(scene, 0), damageOf(scene, 1)];
  }

  test("turns a blow aside, and answers a harder one with more", () => {
    expect(parry(1, "attack", 5)).toEqual([0, 8]);
    const [taken, dealt] = parry(1, "smash", 2);
    expect(taken).toBe(0);
    expect(dealt).toBeGreaterThan(16);
  });

  test("turns her to a blow from behind", () => {
    expect(parry(-0.9, "attack", 5)).toEqual([0, 8]);
  });

  test("turns aside a shot that bursts on her", () => {
    const scene = trial("vela", 2);
    press(scene, 1, { special: true });
    scene.run(4);
    press(scene, 0, { special: true, move: DOWN });
    expect(statesOver(scene, 0, 30)).toEqual(["downSpecial", "riposte"]);
    expect(damageOf(scene, 0)).toBe(0);
  });

  test("leaves her open once it is over", () => {
    const [taken, dealt] = parry(1, "attack", 26);
    expect(taken).toBeGreaterThan(0);
    expect(dealt).toBe(0);
  });
});

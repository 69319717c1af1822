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
import { Crumble, Thing } from "../index.ts";

const scenes: Scene[] = [];
function facing(gap: number, foe = "ember") {
  const scene = duel("ember", foe, gap);
  scenes.push(scene);
  return scene;
}
afterEach(() => {
  for (const { world } of scenes.splice(0)) expect(world.content.scripts.faults(world)).toEqual([]);
});

const damageOf = (scene: Scene, seat = 1) => actorIn(scene, seat).fighter.damage;
const fireballs = ({ world }: Scene) => [...world.query(Thing)].map(([, thing]) => thing);
const special = (scene: Scene, move = { x: 0, y: 0 }) => press(scene, 0, { special: true, move });

/** The greatest that a number becomes over some ticks. */
function peak(scene: Scene, ticks: number, read: () => number) {
  let most = read();
  for (let count = 0; count < ticks; count++) {
    scene.run();
    most = Math.max(most, read());
  }
  return most;
}

describe("attacks", () => {
  /** What a move deals to a foe who stands `gap` metres ahead. */
  function dealt(move: string, gap: number, foe = "ember") {
    const scene = facing(gap, foe);
    const ember = actorIn(scene, 0);
    const state = ember.kind.statesByName.get(move);
    if (!state) throw new Error(`Ember has no ${move}`);
    ember.enter(state);
    scene.run(30);
    return damageOf(scene);
  }

  test.each([
    ["jab", 1.1, 2],
    ["jab2", 1.1, 2],
    ["jab3", 1.3, 5],
    ["dashAttack", 1.6, 9],
    ["sideTilt", 1.3, 9],
    ["upTilt", 1, 7],
    ["downTilt", 1.3, 6],
    ["sideSmash", 1.5, 16],
    ["upSmash", 0.9, 15],
    ["downSmash", 1.3, 14],
    ["downSmash", -1.3, 14],
    ["getUpAttack", 1.2, 6],
    ["getUpAttack", -1.2, 6],
    ["ledgeAttack", 1.2, 8],
  ])("%s hits a tall or a short foe at %f m, and not one 2 m further", (move, gap, damage) => {
    expect(dealt(move, gap)).toBe(damage);
    expect(dealt(move, gap, "pip")).toBe(damage);
    expect(dealt(move, gap + 2 * Math.sign(gap))).toBe(0);
  });

  test.each([
    ["neutralAir", 1, 0.5, 9],
    ["neutralAir", -1, 0.5, 9],
    ["forwardAir", 1.1, 1, 12],
    ["backAir", -1.2, 0.8, 12],
    ["downAir", 0, 2.4, 13],
  ] as const)("%s hits a standing foe at %f m from %f m up", (move, gap, height, damage) => {
    const scene = facing(gap);
    place(scene, 0, 0, height).begin(move);
    scene.run(20);
    expect(damageOf(scene)).toBe(damage);
  });

  test("upAir hits a foe on the platform above", () => {
    const scene = facing(0);
    place(scene, 1, 4, 2.45);
    scene.run(15);
    place(scene, 0, 4, 1).begin("upAir");
    scene.run(12);
    expect(damageOf(scene)).toBe(8);
  });

  test.each([0, 60, 120])("the three jabs are a true combo at %i percent", (percent) => {
    const scene = facing(1);
    actorIn(scene, 1).fighter.damage = percent;
    let combo = 0;
    for (let count = 0; count < 40 && combo < 3; count++) {
      press(scene, 0, { attack: count % 4 === 0 });
      combo = Math.max(combo, actorIn(scene, 1).fighter.combo);
    }
    expect([combo, damageOf(scene) - percent]).toEqual([3, 9]);
  });

  test.each<[string, Held, number, number]>([
    ["forward", { move: RIGHT }, 8, 1],
    ["back", { move: LEFT }, 11, -1],
    ["up", { move: UP }, 7, 1],
    ["down", { move: DOWN }, 6, 1],
  ])("a grab leads to a pummel and the %s throw", (_, input, damage, side) => {
    const scene = facing(1.1);
    press(scene, 0, { grab: true });
    scene.run(18);
    press(scene, 0, { attack: true });
    scene.run(32);
    expect([stateOf(scene, 1), damageOf(scene)]).toEqual(["held", 2]);
    press(scene, 0, input);
    scene.run(28);
    expect(damageOf(scene)).toBe(2 + damage);
    expect(Math.sign(actorIn(scene, 1).body.launchX)).toBe(side);
  });
});

describe("the fireball", () => {
  test("bounces along the floor, and bursts on a distant foe", () => {
    const scene = facing(7.5);
    special(scene);
    let [bounces, vy] = [0, 0];
    for (let count = 0; count < 75; count++) {
      scene.run();
      const now = fireballs(scene)[0]?.vy ?? 0;
      if (vy < 0 && now > 0) bounces++;
      vy = now;
    }
    expect(bounces).toBe(2);
    expect([damageOf(scene), damageOf(scene, 0), fireballs(scene).length]).toEqual([4, 0, 0]);
  });

  test("hits at point-blank range", () => {
    const scene = facing(0.7);
    special(scene);
    scene.run(18);
    expect(damageOf(scene)).toBe(4);
  });

  test("bursts on a wall", () => {
    const scene = facing(3);
    place(scene, 0, -10.5, 0.6).face(1);
    special(scene);
    expect(peak(scene, 32, () => fireballs(scene).length)).toBe(1);
    expect(fireballs(scene)).toEqual([]);
  });
});

describe("the flying kick", () => {
  test.each([false, true])("springs back off a foe (shielding: %s)", (shield) => {
    const scene = facing(3.5);
    scene.hold(1, { shield });
    special(scene, RIGHT);
    expect(statesOver(scene, 0, 36)).toEqual(["sideSpecial", "rebound"]);
    const { body } = actorIn(scene, 0);
    expect(body.vx).toBeLessThan(0);
    expect(body.y).toBeGreaterThan(0.5);
    expect(damageOf(scene)).toBe(shield ? 0 : 9);
  });

  test("works once in the air, and again after a landing", () => {
    const scene = facing(-5);
    const { body } = place(scene, 0, -3, 12);
    special(scene, RIGHT);
    scene.run(26);
    expect(body.x).toBeGreaterThan(0);
    expect(body.y).toBeCloseTo(12, 1);
    scene.run(26);
    special(scene, LEFT);
    expect(stateOf(scene, 0)).toBe("fall");
    scene.run(60);
    press(scene, 0, { jump: true }, 8);
    special(scene, LEFT);
    expect(stateOf(scene, 0)).toBe("sideSpecial");
  });

  test("is not spent by a kick along the ground", () => {
    const scene = facing(-5);
    special(scene, RIGHT);
    scene.run(55);
    press(scene, 0, { jump: true }, 8);
    special(scene, LEFT);
    expect(stateOf(scene, 0)).toBe("sideSpecial");
  });
});

describe("the spiral", () => {
  test("gains over 4 m, leans with the stick, and leaves her helpless", () => {
    const scene = facing(-5);
    const { body } = place(scene, 0, 14, 1);
    special(scene, UP);
    scene.hold(0, { move: LEFT });
    const gained = peak(scene, 46, () => body.y) - 1;
    expect(gained).toBeGreaterThan(4);
    expect(gained).toBeLessThan(5);
    expect(body.x).toBeLessThan(12.5);
    expect(stateOf(scene, 0)).toBe("helpless");
  });

  test("catches a ledge from below", () => {
    const scene = facing(-5);
    place(scene, 0, 10, -4.5).face(-1);
    special(scene, UP);
    scene.hold(0, { move: LEFT });
    expect(statesOver(scene, 0, 40)).toContain("ledgeHang");
  });

  test.each(["ember", "pip", "basalt", "vela"])("carries %s through all five hits", (foe) => {
    for (const percent of [0, 100]) {
      const scene = facing(0.85, foe);
      actorIn(scene, 1).fighter.damage = percent;
      special(scene, UP);
      scene.run(55);
      expect(damageOf(scene) - percent).toBe(14);
    }
  });
});

describe("the stomp", () => {
  test("hops, dives, and lands in a burst that hits behind her and carves the floor", () => {
    const scene = facing(-1);
    const { body } = actorIn(scene, 0);
    special(scene, DOWN);
    expect(peak(scene, 17, () => body.y)).toBeGreaterThan(1.5);
    expect(statesOver(scene, 0, 18)).toEqual(["downSpecial", "dive", "stomp"]);
    expect(scene.effects(Crumble)).toHaveLength(1);
    expect(damageOf(scene)).toBe(12);
    scene.run(40);
    expect([body.grounded, body.y < -0.2]).toEqual([true, true]);
  });

  test("can be pulled out of, but only after losing height", () => {
    const scene = facing(-5);
    const { body } = place(scene, 0, 12, 6);
    special(scene, DOWN);
    scene.run(18);
    scene.hold(0, { jump: true });
    expect(statesOver(scene, 0, 30)).toEqual(["dive", "pullOut", "fall"]);
    expect(body.y).toBeLessThan(4);
    expect(body.y).toBeGreaterThan(1);
  });
});

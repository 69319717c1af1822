import { expect, test } from "vitest";
import { actorIn, DOWN, type Held, LEFT, place, press, RIGHT, started, UP } from "./brawl.fixture.ts";
import { Bounce, clipTicks, Hit, isFrozen, isStun } from "./index.ts";
import { knockbackOf } from "./knockback.ts";

/** Seat 0 has just landed a side smash on seat 1, who stood at x = 1 with this much damage. */
function smashed(percent: number, victimHolds: Held = {}) {
  const scene = started();
  const attacker = place(scene, 0, 0);
  const victim = place(scene, 1, 1);
  victim.fighter.damage = percent;
  press(scene, 0, { move: RIGHT, attack: true });
  scene.runUntil(() => victim.fighter.damage > percent, 20);
  scene.hold(1, victimHolds);
  return { scene, attacker, victim };
}

test("knockback follows the genre's formula", () => {
  expect(knockbackOf({ damage: 10, growth: 100, base: 20 }, 100, 100)).toBeCloseTo(122);
  expect(knockbackOf({ damage: 10, growth: 50, base: 0 }, 100, 300)).toBeCloseTo(30);
});

test("an attack hits once, however long it stays on its victim", () => {
  const scene = started();
  const { score } = place(scene, 0, -7, 9);
  const victim = place(scene, 1, -6.4, 9);
  press(scene, 0, { attack: true });
  for (let tick = 0; tick < 25; tick++) {
    Object.assign(victim.body, { x: -6.4, y: actorIn(scene, 0).body.y });
    scene.run();
  }
  expect([victim.fighter.damage, score.damageDealt]).toEqual([10, 10]);
  expect(scene.effects(Hit)).toHaveLength(1);
});

test("hitlag holds both fighters and their clips, and hitstun follows it", () => {
  const { scene, attacker, victim } = smashed(50);
  const { world } = scene;
  const poses = () => [clipTicks(attacker.fighter, world.tick), clipTicks(victim.fighter, world.tick)];
  for (let tick = 0; tick < 8; tick++) {
    scene.run();
    expect([...poses(), victim.body.x]).toEqual([13, 0, 1]);
  }
  scene.run();
  expect(poses()).toEqual([14, 1]);
  const knockback = knockbackOf(attacker.kind.moves.sideSmash.hitboxes[0], 66, 100);
  expect(scene.runUntil(() => !isStun(victim.fighter.action))).toBe(Math.floor(knockback * 0.4));
});

test("a side smash from the middle takes a life at 120%, and leaves the stage in reach at 40%", () => {
  const flight = (percent: number) => {
    const { scene, victim } = smashed(percent);
    scene.runUntil(() => !isStun(victim.fighter.action));
    return victim;
  };
  expect(flight(120).fighter.action).toBe("out");
  expect(flight(40).body.x).toBeLessThan(10);
});

test("the stick bends a launch by up to 18°", () => {
  const degrees = (move: Held["move"]) => {
    const { scene, victim } = smashed(80, { move });
    scene.run(8);
    return (Math.atan2(victim.body.launchY, victim.body.launchX) * 180) / Math.PI;
  };
  expect(degrees({ x: 0, y: 0 })).toBeCloseTo(38, 0);
  expect(degrees({ x: -1, y: 1 })).toBeCloseTo(56, 0);
  expect(degrees({ x: 1, y: -1 })).toBeCloseTo(20, 0);
});

test("a press made early in hitlag keeps its whole buffer", () => {
  const { scene, attacker } = smashed(0);
  press(scene, 0, { jump: true });
  expect(isFrozen(attacker.fighter, scene.world.tick)).toBe(true);
  expect(attacker.intent.jumpUntilTick).toBe(attacker.fighter.frozenUntilTick + 6);
});

test("two smashes in the same tick trade, and the flights mirror each other", () => {
  const scene = started();
  const [left, right] = [place(scene, 0, -0.6), place(scene, 1, 0.6)];
  scene.hold(0, { move: RIGHT, attack: true });
  scene.hold(1, { move: LEFT, attack: true });
  for (let tick = 0; tick < 200; tick++) {
    scene.run();
    expect([left.body.x + right.body.x, left.body.y]).toEqual([0, right.body.y]);
  }
  expect([left.fighter.damage, right.fighter.damage]).toEqual([16, 16]);
});

test("two equal blows on one victim both hurt, and neither seat always gets the launch", () => {
  const sides = Array.from({ length: 12 }, (_, seed) => {
    const scene = started(3, seed);
    place(scene, 0, -1.3);
    place(scene, 1, 1.3);
    const { fighter, body } = place(scene, 2, 0);
    scene.hold(0, { move: RIGHT, attack: true });
    scene.hold(1, { move: LEFT, attack: true });
    scene.run(14);
    expect(fighter.damage).toBe(32);
    return Math.sign(body.launchX);
  });
  expect(new Set(sides)).toEqual(new Set([-1, 1]));
});

test("a fighter who is spiked into the floor bounces off it", () => {
  const scene = started();
  place(scene, 0, 0, 2.8);
  const { body, fighter } = place(scene, 1, 0);
  fighter.damage = 80;
  press(scene, 0, { move: DOWN, attack: true });
  scene.runUntil(() => scene.effects(Bounce).length > 0, 40);
  scene.run(10);
  expect(body.y).toBeGreaterThan(1);
});

test("the hardest launch bounces off the island's side, and never enters it", () => {
  const scene = started();
  const { body, fighter } = place(scene, 0, -11, -1.2);
  Object.assign(fighter, { action: "tumble", untilTick: scene.world.tick + 60 });
  body.launchX = 120;
  scene.runUntil(() => body.launchX < 0, 5);
  expect(body.x).toBeLessThan(-8.3);
});

test("the hardest blows at the most damage fit every field", () => {
  for (const move of [RIGHT, UP, DOWN]) {
    const scene = started();
    place(scene, 0, 0);
    const { fighter, score } = place(scene, 1, 0.7);
    fighter.damage = 995;
    press(scene, 0, { move, attack: true }, 100);
    expect([score.falls, scene.misfits.size]).toEqual([1, 0]);
  }
});

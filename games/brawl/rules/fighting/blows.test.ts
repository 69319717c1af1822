import fc from "fast-check";
import { math, segmentShape, shapesOverlap } from "trifulca";
import { expect, test } from "vitest";
import {
  actorIn,
  brawl,
  DOWN,
  duel,
  place,
  press,
  started,
  stateOf,
  statesOver,
  UP,
} from "../brawl.fixture.ts";
import { Bounce, Crumble, Hit } from "../effects.ts";
import { arenaOf } from "../stage/arena.ts";
import { frameOf, Placed, placeCapsule, touches } from "./capsules.ts";
import { hitlagTicks, knockbackOf, launch } from "./knockback.ts";

/** Seat 0 smashes seat 1, and the scene stops in the tick of the hit. */
function smashed(percent: number, chargeTicks = 1, victim = "ember") {
  const scene = duel("ember", victim);
  const { fighter } = actorIn(scene, 1);
  fighter.damage = percent;
  press(scene, 0, { smash: true }, chargeTicks);
  scene.runUntil(() => fighter.damage > percent, 100);
  const [blow] = actorIn(scene, 0).state.move.hitboxes;
  return { scene, blow, ...actorIn(scene, 1) };
}

test("knockback follows the genre's formula", () => {
  // ((100/10 + 100·16/20) · 200/200 · 1.4 + 18) · 0.9 + 30, and the same at weight 150.
  expect(knockbackOf({ damage: 16, growth: 90, base: 30 }, 100, 100)).toBeCloseTo(159.6);
  expect(knockbackOf({ damage: 16, growth: 90, base: 30 }, 100, 150)).toBeCloseTo(136.92);
  expect([1, 3, 16].map(hitlagTicks)).toEqual([3, 4, 8]);
});

test("a blow lands once, holds both fighters for its hitlag, and stuns for 0.4 ticks a point", () => {
  const { scene, blow, body, fighter, kind } = smashed(0);
  const [x, ticks] = [body.x, actorIn(scene, 0).ticks];
  scene.run(hitlagTicks(blow.damage));
  expect([body.x, actorIn(scene, 0).ticks]).toEqual([x, ticks]);
  expect(scene.runUntil(() => !actorIn(scene, 1).isStunned)).toBe(
    Math.floor(knockbackOf(blow, blow.damage, kind.weight) * 0.4) + 1,
  );
  expect(fighter.damage).toBe(blow.damage);
});

test("a smash charges for up to a second, to 1.4 times its damage", () => {
  const { blow, fighter } = smashed(0, 75);
  expect(fighter.damage).toBe(Math.round(blow.damage * 1.4));
  expect(smashed(0, 38).fighter.damage).toBe(Math.round(blow.damage * 1.2));
});

test.each([
  [40, 3],
  [130, 2],
])("a side smash from the middle at %i% leaves %i lives a second later", (percent, lives) => {
  const { scene, score } = smashed(percent);
  scene.run(60);
  expect(score.lives).toBe(lives);
});

test("the stick bends a launch by up to 18°", () => {
  const angleWith = (move) => {
    const { scene, blow, body } = smashed(60);
    press(scene, 1, { move }, hitlagTicks(blow.damage));
    return (math.atan2(body.launchY, body.launchX) * 180) / Math.PI;
  };
  const straight = angleWith({ x: 0, y: 0 });
  expect(angleWith({ x: -0.625, y: 0.75 }) - straight).toBeCloseTo(18, 0);
  expect(angleWith({ x: 0.625, y: -0.75 }) - straight).toBeCloseTo(-18, 0);
  expect(angleWith({ x: 0.75, y: 0.625 }) - straight).toBeCloseTo(0, 0);
});

test("two smashes in the same tick trade, and the flights mirror each other", () => {
  const scene = duel();
  const [left, right] = [place(scene, 0, -0.6).body, place(scene, 1, 0.6).body];
  for (const seat of [0, 1]) scene.hold(seat, { smash: true });
  scene.run();
  for (const seat of [0, 1]) scene.hold(seat, {});
  scene.run(40);
  expect(right.x).toBeGreaterThan(2);
  expect([left.x, left.y]).toEqual([-right.x, right.y]);
});

test("teammates do not hurt each other", () => {
  const scene = started(["ember", "ember", "ember"], { teams: true });
  place(scene, 0, 0).face(1);
  const [foe, friend] = [place(scene, 1, 1.3), place(scene, 2, 0.7)];
  press(scene, 0, { smash: true });
  scene.run(20);
  expect([foe.fighter.damage > 0, friend.fighter.damage]).toEqual([true, 0]);
});

test("hurt capsules follow the pose, so a crouch is lower than a stand", () => {
  const topOf = (actor) =>
    Math.max(
      ...actor.kind.hurtboxes
        .map((capsule) => placeCapsule(actor, frameOf(actor), capsule, new Placed()))
        .map(({ y1, y2, radius }) => Math.max(y1, y2) + radius),
    );
  for (const name of brawl.content.fighters.keys()) {
    const scene = duel(name, "ember", 5);
    const standing = topOf(actorIn(scene, 0));
    expect(Math.abs(standing - actorIn(scene, 0).kind.body.height)).toBeLessThan(0.35);
    press(scene, 0, { move: DOWN }, 20);
    expect(topOf(actorIn(scene, 0))).toBeLessThan(standing - 0.05);
  }
});

test("capsules touch exactly when the engine's shapes do", () => {
  const metres = fc.integer({ min: -40, max: 40 }).map((tenths) => tenths / 10);
  const capsule = fc.tuple(metres, metres, metres, metres, fc.constantFrom(0.13, 0.57, 1.21), fc.boolean());
  const ends = ([x1, y1, x2, y2, radius, round]) =>
    round ? [x1, y1, x1, y1, radius] : [x1, y1, x2, y2, radius];
  const placed = ([x1, y1, x2, y2, radius], grown) =>
    Object.assign(new Placed(), { x1, y1, x2, y2, radius: radius + grown });
  fc.assert(
    fc.property(capsule.map(ends), capsule.map(ends), (a, b) => {
      const overlap = shapesOverlap(segmentShape(...a), 0, 0, segmentShape(...b), 0, 0);
      expect(touches(placed(a, overlap ? 0.01 : -0.01), placed(b, 0), { x: 0, y: 0 })).toBe(overlap);
    }),
    { numRuns: 2000 },
  );
});

test("a hard spike bounces off the floor and dents it, and a light one only bounces", () => {
  for (const [knockback, craters] of [
    [130, 1],
    [60, 0],
  ]) {
    const scene = duel("ember", "ember", 5);
    const actor = place(scene, 0, 0, 1);
    launch(actor, knockback, -Math.PI / 2);
    scene.run(8);
    expect(actor.body.launchY).toBeGreaterThan(0);
    expect([scene.effects(Bounce).length, scene.effects(Crumble).length]).toEqual([1, craters]);
  }
});

test("a strong blow carves the ground that it touches or launches from, and a jab does not", () => {
  const cutsAfter = (input, percent, gap) => {
    const scene = duel("basalt", "ember", gap);
    actorIn(scene, 1).fighter.damage = percent;
    press(scene, 0, input);
    scene.run(45);
    return arenaOf(scene.world).terrain.cutCount;
  };
  expect(cutsAfter({ smash: true, move: DOWN }, 0, 6)).toBe(1);
  expect(cutsAfter({ smash: true, move: UP }, 0, 6)).toBe(0);
  expect(cutsAfter({ smash: true }, 100, 1.5)).toBeGreaterThan(0);
  expect(cutsAfter({ attack: true }, 100, 1.2)).toBe(0);
});

test("the hardest blow at the most damage fits every field", () => {
  const { scene, fighter } = smashed(990, 75, "pip");
  expect(fighter.damage).toBe(999);
  expect(scene.effects(Hit)[0].knockback).toBe(255);
  expect(statesOver(scene, 1, 40)).toEqual(["tumble", "out"]);
  expect([...scene.misfits]).toEqual([]);
  expect(stateOf(scene, 0)).not.toBe("out");
});

test("no launch tunnels, on any stage however it is carved", () => {
  const between = (min, max) => fc.integer({ min: min * 16, max: max * 16 }).map((steps) => steps / 16);
  const terrainOnly = { dropThrough: true };
  fc.assert(
    fc.property(
      fc.constantFrom(...brawl.content.stages.keys()),
      fc.constantFrom(...brawl.content.fighters.keys()),
      fc.array(fc.tuple(between(-13, 13), between(-3, 1), between(0.5, 2)), { maxLength: 12 }),
      fc.array(fc.tuple(between(-14, 14), between(-7, 4), between(-3, 3), between(20, 700)), {
        minLength: 8,
        maxLength: 8,
      }),
      (stage, name, cuts, launches) => {
        const scene = started([name, "ember"], { stage, mode: "training", hazards: false });
        const { world } = scene;
        for (const cut of cuts) arenaOf(world).stage.terrain.carve(world, ...cut);
        const { body, kind } = actorIn(scene, 0);
        const { radius, height } = kind.body;
        const shrunk = segmentShape(0, radius, 0, height - radius, radius - 0.02);
        for (const [x, y, radians, knockback] of launches) {
          if (arenaOf(world).solids.overlapping(kind.shape, x, y, terrainOnly).length > 0) continue;
          launch(place(scene, 0, x, y), knockback, radians);
          for (let count = 0; count < 25 && stateOf(scene, 0) !== "out"; count++) {
            const [fromX, fromY, before] = [body.x, body.y + height / 2, arenaOf(world).solids];
            const bounces = scene.effects(Bounce).length;
            scene.run();
            expect(arenaOf(world).solids.overlapping(shrunk, body.x, body.y, terrainOnly)).toEqual([]);
            // A bounce bends the way, which the straight line between two ticks may then cut across.
            if (scene.effects(Bounce).length > bounces || stateOf(scene, 0) === "ledgeHang") continue;
            expect(
              before.raycast(fromX, fromY, body.x - fromX, body.y + height / 2 - fromY, terrainOnly),
            ).toBeUndefined();
          }
        }
        scene.close();
      },
    ),
    { numRuns: process.env.SOAK ? 3000 : 60 },
  );
}, 600_000);

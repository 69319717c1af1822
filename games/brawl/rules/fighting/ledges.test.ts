import { expect, test } from "vitest";
import {
  actorIn,
  brawl,
  DOWN,
  type Held,
  LEFT,
  place,
  press,
  RIGHT,
  started,
  stateOf,
  statesOver,
  UP,
} from "../brawl.fixture.ts";
import { arenaOf } from "../stage/arena.ts";

function hanging(fighter = "ember", stage = "skyruin") {
  const scene = started([fighter, "ember"], { stage, hazards: false });
  const ledge = arenaOf(scene.world).ledges.at(-1);
  place(scene, 1, 0);
  place(scene, 0, ledge.x + 0.9, ledge.y - 0.1).face(-1);
  scene.runUntil(() => stateOf(scene, 0) === "ledgeHang", 30);
  scene.run(8);
  return { scene, ledge, ...actorIn(scene, 0) };
}

const pairs = [...brawl.content.fighters.keys()].flatMap((fighter) =>
  [...brawl.content.stages.keys()].map((stage) => [fighter, stage]),
);

test.each(pairs)("%s takes a ledge of %s by the hands, and climbs onto it", (fighter, stage) => {
  const { scene, ledge, body, kind } = hanging(fighter, stage);
  expect(body.y + kind.body.height).toBeCloseTo(ledge.y, 1);
  press(scene, 0, { move: UP });
  scene.run(30);
  expect(stateOf(scene, 0)).toBe("idle");
  expect(body.x).toBeLessThan(ledge.x);
});

test.each<[Held, string[]]>([
  [{ move: LEFT }, ["ledgeClimb", "land", "idle"]],
  [{ shield: true }, ["ledgeRoll", "rollForward"]],
  [{ attack: true }, ["ledgeStrike", "ledgeAttack"]],
  [{ jump: true }, ["jump"]],
  [{ move: DOWN }, ["fall"]],
  [{ move: RIGHT }, ["fall"]],
])("from a ledge, %j leads through %j", (input, states) => {
  const { scene } = hanging();
  press(scene, 0, input);
  expect(statesOver(scene, 0, 22)).toEqual(states);
});

test("a tapped jump from a ledge still clears it", () => {
  const { scene, body, ledge } = hanging("basalt");
  press(scene, 0, { jump: true });
  press(scene, 0, { move: LEFT }, 50);
  expect(body.grounded && body.x < ledge.x).toBe(true);
});

test("only the first ledge of an airtime makes a fighter safe, and each gives its jumps back", () => {
  const { scene, fighter } = hanging();
  expect(actorIn(scene, 0).isIntangible).toBe(true);
  press(scene, 0, { move: DOWN });
  scene.run(8);
  press(scene, 0, { jump: true });
  expect(fighter.jumpsLeft).toBe(0);
  scene.runUntil(() => stateOf(scene, 0) === "ledgeHang", 90);
  expect([actorIn(scene, 0).isIntangible, fighter.jumpsLeft]).toEqual([false, 1]);
});

test("nobody hangs for ever, and a newcomer bumps off whoever does", () => {
  const idle = hanging();
  expect(idle.scene.runUntil(() => stateOf(idle.scene, 0) === "fall")).toBeLessThan(300);

  const { scene, ledge } = hanging();
  place(scene, 1, ledge.x + 0.9, -0.1).face(-1);
  scene.runUntil(() => stateOf(scene, 1) === "ledgeHang", 30);
  expect(stateOf(scene, 0)).toBe("fall");
});

test("running off the stage, or falling past with down held, takes no ledge", () => {
  const scene = started();
  place(scene, 0, 6);
  scene.hold(0, { move: RIGHT });
  expect(statesOver(scene, 0, 50)).not.toContain("ledgeHang");
  place(scene, 1, -9.2, 0.5).face(1);
  scene.hold(1, { move: DOWN });
  expect(statesOver(scene, 1, 20)).toEqual(["fall"]);
});

test("a fighter falls with a ledge that is carved away, and can take the new one", () => {
  const { scene, ledge, body } = hanging();
  const { terrain } = arenaOf(scene.world).stage;
  for (const y of [0, -0.8]) terrain.carve(scene.world, ledge.x, y, 1.6);
  scene.run();
  expect(stateOf(scene, 0)).toBe("fall");

  const fresh = arenaOf(scene.world).ledges.at(-1);
  expect(fresh.x).toBeLessThan(ledge.x - 0.5);
  scene.run(30);
  place(scene, 0, fresh.x + 0.8, fresh.y - 0.2).face(-1);
  scene.runUntil(() => stateOf(scene, 0) === "ledgeHang", 30);
  expect(body.x - fresh.x).toBeLessThan(0.7);
});

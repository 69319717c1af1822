import { syncTest, testWorld } from "trifulca/testing";
import { expect, test } from "vitest";
import { actorIn, brawl, LEFT, place, press, RIGHT, type Scene, started } from "./brawl.fixture.ts";
import { countdownOf, Fighter, isInvulnerable, Match, phaseOf } from "./index.ts";

const phase = ({ world }: Scene) => phaseOf(world.get(world.root, Match), world.tick);

/** Takes lives from some seats, in the same ticks. */
function loseLives(scene: Scene, lives: number, ...seats: number[]): void {
  for (let life = 0; life < lives; life++) {
    scene.runUntil(() => seats.every((seat) => actorIn(scene, seat).fighter.action !== "out"));
    for (const seat of seats) place(scene, seat, 30, 5);
    scene.run();
  }
}

function finish(scene: Scene) {
  scene.runUntil(() => scene.result, 130);
  return scene.result?.places;
}

test("nobody moves until 3, 2 and 1 have been counted", () => {
  const scene = testWorld(brawl);
  const { world } = scene;
  scene.hold(0, { move: RIGHT, attack: true });
  const counts = new Set<number>();
  const ticks = scene.runUntil(() => {
    counts.add(countdownOf(world.get(world.root, Match), world.tick));
    return actorIn(scene, 0).body.x !== -4;
  });
  expect([ticks, [...counts]]).toEqual([120, [3, 2, 1, 0]]);
});

test("a lone player waits, and does not win", () => {
  const scene = testWorld(brawl, { players: 1 });
  scene.run(400);
  expect([phase(scene), scene.result]).toEqual(["waiting", undefined]);
});

test("eight fighters start apart, on their feet", () => {
  const scene = started(8);
  const spawns = brawl.content.stages.get("skyruin")?.spawns ?? [];
  for (const [seat, [x, y]] of spawns.entries()) {
    const { body, fighter } = actorIn(scene, seat);
    expect(Math.abs(body.x - x) + Math.abs(body.y - y)).toBeLessThan(0.01);
    expect(fighter.action).toBe("idle");
  }
});

test.each([
  [0, LEFT],
  [0, RIGHT],
  [1, LEFT],
  [1, RIGHT],
])("seat %i loses within 20 s by holding %j", (seat, move) => {
  const scene = testWorld(brawl);
  scene.hold(seat, { move });
  scene.runUntil(() => scene.result, 20 * 60);
  expect(scene.result?.places).toEqual([[1 - seat], [seat]]);
  expect(actorIn(scene, 1 - seat).score.toJSON()).toMatchObject({ lives: 3, kos: 0 });
});

test("a KO goes to the attacker, and the victim returns fresh and briefly safe", () => {
  const scene = started();
  const [attacker, victim] = [place(scene, 0, 5), place(scene, 1, 6)];
  victim.fighter.damage = 150;
  press(scene, 0, { move: RIGHT, attack: true });
  scene.runUntil(() => victim.fighter.action === "out");
  expect([attacker.score.kos, victim.score.falls, victim.score.lives]).toEqual([1, 1, 2]);
  scene.runUntil(() => victim.fighter.action !== "out");
  expect([victim.body.x, victim.body.y, victim.fighter.damage]).toEqual([102 / 256, 7.5, 0]);

  place(scene, 1, attacker.body.x + 0.9);
  press(scene, 0, { attack: true }, 20);
  expect(victim.fighter.damage).toBe(0);
  scene.runUntil(() => !isInvulnerable(victim.fighter, scene.world.tick), 120);
  press(scene, 0, { attack: true }, 20);
  expect(victim.fighter.damage).toBe(4);
});

test("places follow the order of elimination, after two seconds of victory", () => {
  const scene = started(4);
  loseLives(scene, 3, 2);
  loseLives(scene, 3, 0, 3);
  expect(scene.runUntil(() => scene.result)).toBe(120);
  expect(scene.result?.places).toEqual([[1], [0, 3], [2]]);
  expect(actorIn(scene, 1).fighter.action).toBe("victory");
});

test("last lives that are lost in the same tick tie", () => {
  const scene = started();
  loseLives(scene, 3, 0, 1);
  expect(finish(scene)).toEqual([[0, 1]]);
});

test("a winner who was falling to its own end celebrates on the stage", () => {
  const scene = started();
  loseLives(scene, 2, 0, 1);
  scene.run(60);
  const winner = place(scene, 0, 12, -7);
  loseLives(scene, 1, 1);
  expect(finish(scene)).toEqual([[0], [1]]);
  expect([winner.fighter.action, winner.score.lives]).toEqual(["victory", 1]);
});

test("the match goes on when one of three leaves, and the last to stay wins", () => {
  const scene = started(3);
  scene.leave(0);
  scene.run(10);
  expect(phase(scene)).toBe("fight");
  scene.leave(2);
  expect(finish(scene)).toEqual([[1]]);
});

test("a match that everyone leaves ends with no places", () => {
  const scene = started();
  scene.leave(0);
  scene.leave(1);
  expect(finish(scene)).toEqual([]);
});

test("a winner who leaves during the victory has still won", () => {
  const scene = started();
  loseLives(scene, 3, 1);
  scene.leave(0);
  expect(finish(scene)).toEqual([[0], [1]]);
});

test("a late joiner drops in safe, with no more lives than anyone has had", () => {
  const scene = started(3);
  loseLives(scene, 1, 2);
  scene.leave(2);
  scene.join("Back again");
  scene.run();
  const { body, fighter, score } = actorIn(scene, 2);
  expect([score.lives, isInvulnerable(fighter, scene.world.tick), body.y > 7]).toEqual([2, true, true]);
});

test("once someone is on a last life, a late joiner only watches", () => {
  const scene = started();
  loseLives(scene, 2, 0);
  const seat = scene.join("Late", true);
  scene.run(30);
  expect(scene.world.has(scene.world.player(seat).entity, Fighter)).toBe(false);
  loseLives(scene, 1, 0);
  expect(finish(scene)).toEqual([[1], [0]]);
});

test.each([2, 8])("every tick of %i players rolls back, and no field is clamped", (players) => {
  expect(syncTest(brawl, { players, ticks: 2500 })).toEqual(
    expect.objectContaining({ mismatches: 0, misfits: {} }),
  );
});

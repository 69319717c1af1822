// For trying out one fighter's moves on an Ember who stands still.
import { afterEach, expect } from "vitest";
import { actorIn, duel, place, press, type Scene } from "../brawl.fixture.ts";

const scenes: Scene[] = [];

afterEach(() => {
  for (const { world } of scenes.splice(0)) expect(world.content.scripts.faults(world)).toEqual([]);
});

/** A duel with Ember, who is behind the fighter if `gap` is negative. A script's fault in it fails the test. */
export function trial(fighter: string, gap: number): Scene {
  const scene = duel(fighter, "ember", gap);
  scenes.push(scene);
  return scene;
}

export function damageOf(scene: Scene, seat: number): number {
  return actorIn(scene, seat).fighter.damage;
}

/** What a move deals to Ember, who is `gap` metres ahead and `rise` metres above. An aerial starts from a hop. */
export function dealtBy(fighter: string, move: string, gap: number, rise = 0): number {
  const scene = trial(fighter, gap);
  if (rise > 0) place(scene, 1, gap, rise);
  if (move.endsWith("Air")) place(scene, 0, 0, Math.max(0.4, -rise)).body.vy = 4;
  const actor = actorIn(scene, 0);
  const state = actor.kind.statesByName.get(move);
  if (!state) throw new Error(`${fighter} has no move "${move}"`);
  actor.enter(state);
  scene.run(45);
  return damageOf(scene, 1);
}

/** What Ember takes from a grab and then an input: a throw or a pummel. */
export function dealtInHold(fighter: string, input: Parameters<typeof press>[2]): number {
  const scene = trial(fighter, 1);
  press(scene, 0, { grab: true });
  scene.run(22);
  press(scene, 0, input);
  scene.run(30);
  return damageOf(scene, 1);
}

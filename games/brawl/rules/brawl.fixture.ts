// Scenes for Brawl's tests.
import type { Values } from "trifulca";
import { type TestWorld, testWorld, withContent } from "trifulca/testing";
import { type Actor, actorOf } from "./actor.ts";
import game, { type Content, type Input, Match } from "./index.ts";

export type Scene = TestWorld<Input, Content>;
export type Held = Partial<Values<Input>>;

export const brawl = await withContent(game, new URL("../content/", import.meta.url));

export const LEFT = { x: -1, y: 0 };
export const RIGHT = { x: 1, y: 0 };
export const UP = { x: 0, y: 1 };
export const DOWN = { x: 0, y: -1 };

/** A match whose next tick is the first of the fight: by default on Sky Ruin, with no crates. */
export function started(fighters = ["ember", "ember"], options = {}, seed = 1): Scene {
  const scene = testWorld(brawl, {
    players: fighters.length,
    seed,
    options: { stage: "skyruin", crates: false, ...options },
    picks: fighters.map((fighter) => ({ fighter })),
  });
  scene.run(scene.world.get(scene.world.root, Match).startTick - scene.world.tick - 1);
  return scene;
}

/** Two fighters who stand face to face `gap` metres apart, with seat 0 on the left at x = 0. */
export function duel(left = "ember", right = "ember", gap = 1.2, options = {}): Scene {
  const scene = started([left, right], options);
  place(scene, 0, 0).face(1);
  place(scene, 1, gap).face(-1);
  return scene;
}

/** A fighter as of this tick. Its `body`, `fighter` and `score` stay live, but ask again for `state` and `ticks`. */
export function actorIn({ world }: Scene, seat: number): Actor {
  const player = world.player(seat);
  const actor = player && actorOf(world, player);
  if (!actor) throw new Error(`seat ${seat} has no fighter`);
  return actor;
}

export function stateOf(scene: Scene, seat: number): string {
  return actorIn(scene, seat).state.name;
}

/** Puts a fighter somewhere: standing at the height of the main floor, and otherwise falling. */
export function place(scene: Scene, seat: number, x: number, y = 0): Actor {
  const actor = actorIn(scene, seat);
  actor.halt();
  Object.assign(actor.body, { x, y, grounded: y === 0 && Math.abs(x) <= 8, carrier: 0 });
  actor.relax();
  return actor;
}

/** Holds something for some ticks, and lets go. */
export function press(scene: Scene, seat: number, input: Held, ticks = 1): void {
  scene.hold(seat, input);
  scene.run(ticks);
  scene.hold(seat, {});
}

/** The states that a fighter passes through in some ticks, each once in turn. */
export function statesOver(scene: Scene, seat: number, ticks: number): string[] {
  const states = [stateOf(scene, seat)];
  for (let count = 0; count < ticks; count++) {
    scene.run();
    if (stateOf(scene, seat) !== states.at(-1)) states.push(stateOf(scene, seat));
  }
  return states;
}

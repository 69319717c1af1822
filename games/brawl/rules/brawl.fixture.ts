// Scenes for Brawl's tests.
import type { Bot, Result, Values } from "trifulca";
import { type TestWorld, testWorld, withContent } from "trifulca/testing";
import { type Actor, actorOf } from "./actor.ts";
import { createBot } from "./bot/bot.ts";
import game, { type Content, type Input, Match } from "./index.ts";

export type Scene = TestWorld<Input, Content>;
export type Held = Partial<Values<Input>>;

export const brawl = await withContent(game, new URL("../content/", import.meta.url));

export const LEFT = { x: -1, y: 0 };
export const RIGHT = { x: 1, y: 0 };
export const UP = { x: 0, y: 1 };
export const DOWN = { x: 0, y: -1 };

/** A match whose next tick is the first of the fight. Seat 0 is at x = −4 facing right, and seat 1 opposite. */
export function started(players = 2, seed = 1): Scene {
  const scene = testWorld(brawl, { players, seed });
  scene.run(scene.world.get(scene.world.root, Match).startTick - scene.world.tick - 1);
  return scene;
}

export function actorIn({ world }: Scene, seat: number): Actor {
  const player = world.player(seat);
  const actor = player && actorOf(world, player);
  if (!actor) throw new Error(`seat ${seat} has no fighter`);
  return actor;
}

/** Puts a fighter somewhere: standing at the height of the main floor, and otherwise falling. */
export function place(scene: Scene, seat: number, x: number, y = 0): Actor {
  const actor = actorIn(scene, seat);
  const grounded = y === 0 && Math.abs(x) <= 8;
  Object.assign(actor.body, { x, y, vx: 0, vy: 0, grounded });
  Object.assign(actor.fighter, { action: grounded ? "idle" : "fall", untilTick: 0 });
  return actor;
}

/** Holds something for some ticks, and lets go. */
export function press(scene: Scene, seat: number, input: Held, ticks = 1): void {
  scene.hold(seat, input);
  scene.run(ticks);
  scene.hold(seat, {});
}

/** A bot whose input takes effect late, as it does online. */
export function delayed(bot: Bot<Input, Content>, ticks: number): Bot<Input, Content> {
  const queue: Held[] = Array.from({ length: ticks }, () => ({}));
  return (world, player) => {
    queue.push(bot(world, player));
    return queue.shift() ?? {};
  };
}

export interface BotMatch {
  readonly seconds: number;
  readonly result: Result | undefined;
  /** The damage at which each life was lost. */
  readonly koPercents: number[];
  /** Lives lost without having been hit since last standing. */
  readonly selfDestructs: number;
  /** The fewest of any bot. */
  readonly inputChangesPerSecond: number;
  readonly actions: Map<string, number>;
  readonly misfits: Map<string, unknown>;
}

/** Plays a match to its end. `idlers` take the first seats, and press nothing. */
export function playBots({ bots = 2, idlers = 0, delayTicks = 0, seed = 1 }): BotMatch {
  const lagging = { ...brawl, game: { ...game, bot: (random) => delayed(createBot(random), delayTicks) } };
  const scene = testWorld(lagging, { players: idlers, bots, seed });
  const { world } = scene;
  const actors = world.players.map(({ seat }) => actorIn(scene, seat));
  const changes = actors.map(() => 0);
  const actions = new Map<string, number>();
  const koPercents: number[] = [];
  let selfDestructs = 0;
  const flatten = ({ move, jump, attack, special }: Held) => `${move.x} ${move.y} ${jump}${attack}${special}`;
  scene.runUntil(() => {
    for (const [seat, { player, fighter }] of actors.entries()) {
      if (flatten(player.input) !== flatten(player.lastInput)) changes[seat]++;
      if (fighter.sinceTick !== world.tick || fighter.frozenUntilTick > world.tick) continue;
      actions.set(fighter.action, (actions.get(fighter.action) ?? 0) + 1);
      if (fighter.action !== "out") continue;
      koPercents.push(fighter.damage);
      if (!world.exists(fighter.lastHitBy)) selfDestructs++;
    }
    return scene.result;
  });
  const seconds = world.tick / 60;
  const inputChangesPerSecond = Math.min(...changes.slice(idlers)) / seconds;
  const { result, misfits } = scene;
  return { seconds, result, koPercents, selfDestructs, inputChangesPerSecond, actions, misfits };
}

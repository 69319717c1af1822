import { type Action, isMove } from "./actions.ts";
import {
  Body,
  type BodyState,
  Fighter,
  type FighterState,
  Intent,
  type IntentState,
  MOST_PLAYERS,
  Score,
  type ScoreState,
} from "./components.ts";
import type { FighterKind, Move } from "./content/fighter-kind.ts";
import { type BrawlPlayer, type BrawlView, kindOf } from "./world.ts";

/** One fighter's live components and content, looked up once a tick. Keep none for a later tick. */
export interface Actor {
  readonly player: BrawlPlayer;
  readonly kind: FighterKind;
  readonly body: BodyState;
  readonly fighter: FighterState;
  readonly intent: IntentState;
  readonly score: ScoreState;
}

/** Undefined for a player who only watches. */
export function actorOf(world: BrawlView, player: BrawlPlayer): Actor | undefined {
  const { entity } = player;
  const fighter = world.find(entity, Fighter);
  if (!fighter) return undefined;
  return {
    player,
    kind: kindOf(world, fighter),
    body: world.get(entity, Body),
    fighter,
    intent: world.get(entity, Intent),
    score: world.get(entity, Score),
  };
}

/** Everyone in the match, eliminated or not, in the order of their seats. */
export function actorsOf(world: BrawlView): Actor[] {
  const actors: Actor[] = [];
  for (let seat = 0; seat < MOST_PLAYERS; seat++) {
    const player = world.player(seat);
    const actor = player && actorOf(world, player);
    if (actor) actors.push(actor);
  }
  return actors;
}

/** Starts an action. It gives way after `ticks`, or with 0 lasts until another replaces it. */
export function begin(fighter: FighterState, action: Action, tick: number, ticks: number = 0): void {
  fighter.action = action;
  fighter.sinceTick = tick;
  fighter.untilTick = ticks === 0 ? 0 : tick + ticks;
  fighter.struckSeats = 0;
}

/** Starts an open-ended action, unless it is already running. */
export function keep(fighter: FighterState, action: Action, tick: number): void {
  if (fighter.action !== action) begin(fighter, action, tick);
}

/** The attack that a fighter is making, if any. */
export function moveOf({ kind, fighter: { action } }: Actor): Move | undefined {
  return isMove(action) ? kind.moves[action] : undefined;
}

import type { Entity } from "trifulca";
import {
  Body,
  type BodyState,
  Fighter,
  type FighterState,
  FULL_SHIELD,
  Intent,
  type IntentState,
  MOST_PLAYERS,
  Score,
  type ScoreState,
} from "./components.ts";
import type { FighterKind, State } from "./content/fighter-kind.ts";
import { covers } from "./content/move.ts";
import type { StateName } from "./content/states.ts";
import { stateTicks } from "./timing.ts";
import { type BrawlPlayer, type BrawlView, kindOf, tickOf } from "./world.ts";

/** Points of shield a tick. */
const SHIELD_WEAR = 0.2;
const SHIELD_MENDING = 0.1;

/** One fighter's live components and content, looked up once a tick. Keep none for a later tick. */
export class Actor {
  readonly player: BrawlPlayer;
  readonly entity: Entity;
  readonly kind: FighterKind;
  readonly body: BodyState;
  readonly fighter: FighterState;
  readonly intent: IntentState;
  readonly score: ScoreState;
  /** Of the match's own clock. */
  readonly tick: number;
  /** What `fighter.state` names. `begin` keeps the two alike. */
  state: State;
  /** Whether its script has yet to hear of a state that began in this tick. */
  isUnannounced = false;

  constructor(world: BrawlView, player: BrawlPlayer, fighter: FighterState, tick: number) {
    const { entity } = player;
    this.player = player;
    this.entity = entity;
    this.kind = kindOf(world, fighter);
    this.body = world.get(entity, Body);
    this.fighter = fighter;
    this.intent = world.get(entity, Intent);
    this.score = world.get(entity, Score);
    this.tick = tick;
    const state = this.kind.states[fighter.state];
    if (!state) throw new Error(`${this.kind.folder} has no state ${fighter.state}`);
    this.state = state;
  }

  /** How far into its state it is. */
  get ticks(): number {
    return stateTicks(this.fighter, this.tick);
  }

  /** 1 for right and −1 for left. */
  get facing(): number {
    return this.fighter.facingLeft ? -1 : 1;
  }

  /** Whether it is in the hitlag of a blow given or taken. */
  get isFrozen(): boolean {
    return this.tick <= this.fighter.frozenUntilTick;
  }

  /** Whether it has been launched and cannot act yet. A tumble outlasts this. */
  get isStunned(): boolean {
    return (this.is("hurt") || this.is("tumble")) && this.tick < this.fighter.untilTick;
  }

  get isShielding(): boolean {
    return this.is("shield") || this.is("shieldStun");
  }

  /** Whether blows pass through it, in a dodge or after a return. */
  get isIntangible(): boolean {
    if (this.tick < this.fighter.invulnerableUntilTick) return true;
    const { intangible } = this.state;
    return intangible.length > 0 && intangible.some((span) => covers(span, this.ticks));
  }

  /** The shield's strength now, up to `FULL_SHIELD`. */
  get shield(): number {
    const { shield, shieldTick } = this.fighter;
    const rate = this.isShielding ? -SHIELD_WEAR : SHIELD_MENDING;
    return Math.max(0, Math.min(FULL_SHIELD, shield + rate * (this.tick - shieldTick)));
  }

  set shield(strength: number) {
    this.fighter.shield = Math.max(0, strength);
    this.fighter.shieldTick = this.tick;
  }

  is(name: StateName): boolean {
    return this.state.name === name;
  }

  /** Turns toward a side, or with 0 stays as it is. */
  face(side: number): void {
    if (side !== 0) this.fighter.facingLeft = side < 0;
  }

  /** Starts a state that every fighter has. It gives way after `ticks`, or with 0 lasts until it is replaced. */
  begin(name: StateName, ticks?: number): void {
    const state = this.kind.statesByName.get(name);
    if (state) this.enter(state, ticks);
  }

  enter(state: State, ticks: number = state.ticks): void {
    const { fighter, isShielding, shield } = this;
    const since = Math.max(this.tick, fighter.frozenUntilTick);
    this.state = state;
    this.isUnannounced = true;
    if (this.isShielding !== isShielding) this.shield = shield;
    fighter.state = state.index;
    fighter.sinceTick = since;
    fighter.untilTick = ticks === 0 ? 0 : since + ticks;
    fighter.waiting = false;
    fighter.power = 1;
    fighter.struckSeats = 0;
    fighter.carved = false;
  }

  /** Starts an open-ended state, unless it is already running. */
  keep(name: StateName): void {
    if (!this.is(name)) this.begin(name);
  }

  /** Leaves whatever it was doing, and stands or falls. */
  relax(): void {
    this.begin(this.body.grounded ? "idle" : "fall");
  }

  halt(): void {
    const { body } = this;
    body.vx = 0;
    body.vy = 0;
    body.launchX = 0;
    body.launchY = 0;
  }
}

/** Undefined for a player who only watches. */
export function actorOf(
  world: BrawlView,
  player: BrawlPlayer,
  tick: number = tickOf(world),
): Actor | undefined {
  const fighter = world.find(player.entity, Fighter);
  return fighter && new Actor(world, player, fighter, tick);
}

/** Everyone in the match, eliminated or not, in the order of their seats. */
export function actorsOf(world: BrawlView): Actor[] {
  const actors: Actor[] = [];
  const tick = tickOf(world);
  for (let seat = 0; seat < MOST_PLAYERS; seat++) {
    const player = world.player(seat);
    const actor = player && actorOf(world, player, tick);
    if (actor) actors.push(actor);
  }
  return actors;
}

import type { Fields, Store } from "../wire/field.ts";
import { type ChoiceForms, type Chosen, choiceForms } from "./choice-form.ts";
import type { AnyChoices } from "./choices.ts";
import { Command, commandNamed } from "./command.ts";
import { EFFECT_TICKS } from "./effect.ts";
import type { Entity } from "./entity.ts";
import type { Game, LoadedGame } from "./game.ts";
import type { HostRecord } from "./host-record.ts";
import { META, ROOT_SLOT, Seat, Seed, slotOfSeat } from "./schema.ts";
import { State } from "./state.ts";
import { World } from "./world.ts";

/** Two 32-bit words from which a match draws its random numbers. */
export type MatchSeed = readonly [number, number];

/** Runs a game's rules. The state after a tick depends only on the state before and the tick's records. */
export class Simulation<I extends Fields = Fields, Content = unknown> {
  readonly game: Game<I, Content>;
  readonly state: State;
  readonly world: World<I, Content>;
  readonly forms: ChoiceForms;

  /** It starts empty: call `start`, or copy a state in. `misfit` hears of values that had to be clamped. */
  constructor({ game, content }: LoadedGame<I, Content>, misfit?: Store["misfit"]) {
    this.game = game;
    this.forms = choiceForms({ game, content });
    this.state = State.empty(game.schema);
    this.world = new World(game.schema, this.state, content);
    if (misfit) for (const table of this.state.tables) table.misfit = misfit;
  }

  start([low, high]: MatchSeed, options?: Chosen): void {
    const { world } = this;
    world.add(world.occupy(ROOT_SLOT, 0), Seed({ low: low | 0, high: high | 0 }));
    this.choose(world.root, this.game.options, this.forms.options.parse(options));
    this.restartRandom();
    this.game.setup?.(world);
  }

  /** The next tick that a turn-based match must run even with no records, or Infinity. */
  get wakeTick(): number {
    const tick = this.game.wakeTick?.(this.world) ?? 0;
    return tick > this.state.tick ? Math.ceil(tick) : Number.POSITIVE_INFINITY;
  }

  /** Why a seat may not give a command at `tick`, if that were the next to be run. */
  refusal({ name, values, misfit }: Command, seat: number, tick: number): string | undefined {
    const { world, state } = this;
    const player = world.player(seat);
    if (!player) return "You are not playing in this match.";
    const lastTick = state.tick;
    state.tick = tick;
    try {
      return misfit ?? commandNamed(this.game, name).type.rules.refuse?.(world, player, values);
    } finally {
      state.tick = lastTick;
    }
  }

  /** Runs one tick. Only a turn-based match gives `tick`, to skip those before it. */
  step(records: readonly HostRecord[], tick: number = this.state.tick + 1): void {
    const { world, state } = this;
    const { schema } = this.game;
    const lastTick = state.tick;
    state.tick = tick;
    world.beginTick();
    this.restartRandom();
    this.expireEffects(lastTick);
    state.table(schema.indexOf(schema.lastInput)).copyFrom(state.table(schema.indexOf(schema.input)));
    for (const record of records) this.apply(record);
    for (const system of this.game.systems) system(world);
  }

  private choose(entity: Entity, component: AnyChoices | undefined, values: Chosen): void {
    if (component) this.world.add(entity, { kind: "component", component, values });
  }

  private restartRandom(): void {
    const { low, high } = this.world.get(this.world.root, Seed);
    this.world.random.restart(low, high, this.state.tick);
  }

  private expireEffects(lastTick: number): void {
    const { state } = this;
    const { effects } = this.game.schema;
    const [first] = effects;
    if (first === undefined) return;
    const firstIndex = this.game.schema.indexOf(first);
    for (let slot = slotOfSeat(state.schema.seatCount); slot < state.slotCount; slot++) {
      const expiry = state.bornTick(slot) + EFFECT_TICKS;
      if (expiry <= lastTick || expiry > state.tick) continue;
      const index = state.nextComponent(slot, firstIndex);
      if (index >= 0 && index < firstIndex + effects.length) this.world.vacate(state.entityIn(slot), false);
    }
  }

  private apply(record: HostRecord): void {
    const { world, game } = this;
    if (record.type === "game") {
      const type = game.records?.find(({ recordName }) => recordName === record.name);
      if (!type) throw new Error(`"${record.name}" is not among the game's records; add it in defineGame`);
      type.apply(world, record.values);
      return;
    }
    const slot = slotOfSeat(record.seat);
    if (record.type === "join") {
      const { name, bot } = record;
      const entity = world.occupy(slot, record.seat + 1);
      world.add(entity, Seat({ name, bot }));
      this.choose(entity, game.picks, this.forms.picks.parse(record.picks));
      for (const component of [game.schema.input, game.schema.lastInput]) {
        world.add(entity, { kind: "component", component, values: {} });
      }
    }
    const player = world.player(record.seat);
    if (player === undefined) return;
    if (record.type === "input") {
      const table = this.state.table(game.schema.indexOf(game.schema.input));
      table.words.set(record.words, slot * table.stride);
    } else if (record.type === "command") {
      const { type } = commandNamed(game, record.name);
      type.rules.apply(world, player, new Command(type, record.values).values);
    } else if (record.type === "join") {
      game.onJoin?.(world, player);
    } else {
      game.onLeave?.(world, player);
      for (const entity of world.entitiesWhere(META.owner, record.seat + 1)) {
        if (world.exists(entity)) world.vacate(entity);
      }
    }
  }
}

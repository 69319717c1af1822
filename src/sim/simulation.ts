import type { Fields, Store } from "../wire/field.ts";
import { type ChoiceForms, type Chosen, choiceForms } from "./choice-form.ts";
import { Command, commandNamed } from "./command.ts";
import type { AnyComponent } from "./component.ts";
import { CONSOLE_RECORD, type Deed, planLine } from "./console.ts";
import { EFFECT_TICKS } from "./effect.ts";
import type { Entity } from "./entity.ts";
import type { Game, LoadedGame } from "./game.ts";
import type { HostRecord } from "./host-record.ts";
import { Lag } from "./lag.ts";
import { applyCrossings } from "./parcel.ts";
import { Rewind } from "./rewind.ts";
import { META, ROOT_SLOT, Seat, Seed, slotOfSeat } from "./schema.ts";
import { State } from "./state.ts";
import { World } from "./world.ts";
import type { WorldView } from "./world-view.ts";
import { ZoneName } from "./zone-plan.ts";

/** Two 32-bit words from which a match draws its random numbers. */
export type MatchSeed = readonly [number, number];

export interface SimulationOptions {
  /** Hears of values that had to be clamped. */
  readonly misfit?: Store["misfit"];
  /** Whether it runs on a client, ahead of the host. */
  readonly isPrediction?: boolean;
}

/** Runs a game's rules. The state after a tick depends only on the state before and the tick's records. */
export class Simulation<I extends Fields = Fields, Content = unknown> {
  readonly game: Game<I, Content>;
  readonly state: State;
  readonly world: World<I, Content>;
  readonly forms: ChoiceForms;
  private readonly rewind: Rewind<I, Content> | undefined;
  private readonly isPartial: boolean;

  /** It starts empty: call `start`, or copy a state in. */
  constructor(
    { game, content }: LoadedGame<I, Content>,
    { misfit, isPrediction = false }: SimulationOptions = {},
  ) {
    this.game = game;
    this.forms = choiceForms({ game, content });
    this.state = State.empty(game.schema);
    const rewinds = game.sync.rewindMs > 0;
    if (rewinds && !isPrediction) this.rewind = new Rewind({ game, content }, this.state);
    this.isPartial = isPrediction && game.sync.predict === "own";
    const seenBy = (seat: number): WorldView<I, Content> => this.rewind?.seenBy(seat) ?? this.world;
    const setting = { partial: this.isPartial, isPrediction, seenBy: rewinds ? seenBy : undefined };
    this.world = new World(game.schema, this.state, content, setting);
    if (misfit) for (const table of this.state.tables) table.misfit = misfit;
  }

  /** Where the game has zones, it becomes the one of that index. All are set up alike, and so name the same things alike. */
  start([low, high]: MatchSeed, options?: Chosen, zoneIndex = 0): void {
    const { world } = this;
    const chosen = this.forms.options.parse(options);
    world.add(world.occupy(ROOT_SLOT, 0), Seed({ low: low | 0, high: high | 0 }));
    this.choose(world.root, this.game.options, chosen);
    this.choose(world.root, this.game.variables, {});
    this.restartRandom();
    this.game.setup?.(world);
    const name = this.game.zones?.(world.content, chosen)?.areas[zoneIndex]?.name;
    if (name === undefined) return;
    world.add(world.root, ZoneName({ name, index: zoneIndex }));
    world.add(world.root, Seed({ high: (high + zoneIndex) | 0 }));
  }

  /** The next tick that a turn-based match must run even with no records, or Infinity. */
  get wakeTick(): number {
    const tick = this.game.wakeTick?.(this.world) ?? 0;
    return tick > this.state.tick ? Math.ceil(tick) : Number.POSITIVE_INFINITY;
  }

  /** Why a seat may not give a command at `tick`, if that were the next to be run. */
  refusal(command: Command, seat: number, tick: number): string | undefined {
    const { name, values, misfit } = command;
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

  /** Runs one tick. Only a turn-based match gives `tick`, to skip those before it. A `border` record must come first. */
  step(records: readonly HostRecord[], tick: number = this.state.tick + 1): void {
    const { world, state } = this;
    const { schema } = this.game;
    const lastTick = state.tick;
    this.rewind?.remember();
    state.tick = tick;
    world.beginTick();
    this.restartRandom();
    // A player who arrives brings the input of the last tick, and effects that may be due to expire.
    if (records[0]?.type === "border") applyCrossings(world, state, records[0]);
    // An effect that only the host made must last until the view has had it, however far ahead this client runs.
    if (!this.isPartial) this.expireEffects(lastTick);
    state.table(schema.indexOf(schema.lastInput)).copyFrom(state.table(schema.indexOf(schema.input)));
    for (const record of records) this.apply(record);
    for (const system of this.game.systems) system(world);
  }

  private choose(entity: Entity, component: AnyComponent | undefined, values: Chosen): void {
    if (component) this.world.add(entity, { kind: "component", component, values });
  }

  private restartRandom(): void {
    // A client that predicts only its own entities is not told the seed.
    const seed = this.world.find(this.world.root, Seed);
    this.world.random.restart(seed?.low ?? 0, seed?.high ?? 0, this.state.tick);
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

  private obey(line: string, seat: number): void {
    let deed: Deed<I>;
    try {
      deed = planLine(this.game, this.world, line);
    } catch {
      // The host checked the line, but the entity that it names may have gone since.
      return;
    }
    deed(this.world.player(seat));
  }

  private apply(record: HostRecord): void {
    const { world, game } = this;
    if (record.type === "border") return;
    if (record.type === "game" && record.name === CONSOLE_RECORD) {
      this.obey(String(record.values.line), Number(record.values.seat));
      return;
    }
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
      table.words.set(record.words, table.reach(slot));
      if (record.lagTicks !== undefined) world.add(player.entity, Lag({ ticks: record.lagTicks }));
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

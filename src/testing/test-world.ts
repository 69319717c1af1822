import type { Chosen } from "../sim/choice-form.ts";
import { Command } from "../sim/command.ts";
import type { Effect } from "../sim/effect.ts";
import { slotOf } from "../sim/entity.ts";
import type { Bot, HostSide, Result } from "../sim/game.ts";
import type { HostRecord, InputFrame } from "../sim/host-record.ts";
import { botFor, inputFrame, sameFrame } from "../sim/input-frame.ts";
import { Random } from "../sim/random.ts";
import { resultOf } from "../sim/result.ts";
import { Simulation } from "../sim/simulation.ts";
import type { World } from "../sim/world.ts";
import type { Fields, Values } from "../wire/field.ts";
import { asLoaded, type TestGame } from "./content.ts";

/** Who is in a `TestWorld` from its start. */
export interface TestWorldOptions {
  /** Seats that the test plays, from 0 up. The default is the game's fewest, less `bots`. */
  readonly players?: number;
  /** Seats that the game's bot plays, after those. */
  readonly bots?: number;
  /** The game's options. Those left out take their defaults. */
  readonly options?: Chosen;
  /** Each seat's picks, likewise. */
  readonly picks?: readonly Chosen[];
  readonly seed?: number;
}

/** A game's rules with no network. A test may change `world` between ticks to set a scene. */
export class TestWorld<I extends Fields, Content> {
  readonly world: World<I, Content>;
  /** The fields that were given a value outside their range, each with the first such value. */
  readonly misfits = new Map<string, unknown>();
  /** What the game's host side has told the operator. */
  readonly warnings: string[] = [];
  /** @internal */
  readonly simulation: Simulation<I, Content>;
  private readonly random: Random;
  private readonly bots = new Map<number, Bot<I, Content>>();
  private readonly held = new Map<number, InputFrame>();
  private readonly hostSide?: HostSide<I, Content>;
  private pending: HostRecord[] = [];
  /** How far the time of a turn-based match has run past its last tick. */
  private idleTicks = 0;

  /** @internal */
  constructor(game: TestGame<I, Content>, seed: number, options?: Chosen) {
    this.simulation = new Simulation(asLoaded(game), {
      misfit: (field, value) => this.misfits.has(field) || this.misfits.set(field, value),
    });
    this.world = this.simulation.world;
    this.random = new Random(seed);
    // With no clients, messages go nowhere.
    this.hostSide = this.simulation.game.host?.({
      send() {},
      record: (record) => this.pending.push(record),
      warn: (text) => this.warnings.push(text),
    });
    this.simulation.start([seed, 0], options);
  }

  /** What the game's `result` says now. */
  get result(): Result | undefined {
    return resultOf(this.simulation.game, this.world);
  }

  /** The effects of one kind that were emitted in the last half second, oldest first. */
  effects<F extends Fields>(kind: Effect<F>): Values<F>[] {
    const { component } = kind;
    const { state } = this.simulation;
    const table = state.table(state.schema.indexOf(component));
    return [...this.world.query(component)]
      .map(([entity]) => slotOf(entity))
      .sort((a, b) => state.keyOf(a) - state.keyOf(b))
      .map((slot) => component.layout.read(table, slot * table.stride));
  }

  /** Fills the first free seat in the next tick, and returns it. A bot is `true`, or a bot of your own. */
  join(name: string, bot: boolean | Bot<I, Content> = false, picks?: Chosen): number {
    const { game, forms } = this.simulation;
    const checked = forms.picks.parse(picks);
    let seat = 0;
    while (this.held.has(seat)) seat++;
    if (seat >= game.players.max) throw new Error(`game "${game.name}" has only ${game.players.max} seats`);
    this.held.set(seat, inputFrame(game.schema));
    if (bot) this.bots.set(seat, bot === true ? botFor(game, new Random(this.random.int(0, 1 << 30))) : bot);
    this.pending.push({ type: "join", seat, name, bot: bot !== false, picks: checked });
    return seat;
  }

  leave(seat: number): void {
    this.held.delete(seat);
    this.bots.delete(seat);
    this.pending.push({ type: "leave", seat });
  }

  /** Sets what a seat holds from the next tick on. Whatever is left out is let go. */
  hold(seat: number, input: Partial<Values<I>>): void {
    const before = this.held.get(seat);
    if (before === undefined) throw new Error(`seat ${seat} is empty`);
    const words = inputFrame(this.simulation.game.schema, input);
    if (!sameFrame(before, words)) this.pending.push({ type: "input", seat, words });
    this.held.set(seat, words);
  }

  /** Runs a tick with a command in it, or else returns why the rules refuse it. */
  command(seat: number, command: Command): string | undefined {
    const refusal = this.simulation.refusal(command, seat, this.nextTick);
    if (refusal === undefined) this.step([[seat, command]]);
    return refusal;
  }

  /** Lets ticks pass. A turn-based game runs only those in which something happens. */
  run(ticks = 1): void {
    for (let count = 0; count < ticks; count++) this.step();
  }

  /** Runs until `done` is true, and returns the ticks that took. It throws after `limitTicks`. */
  runUntil(done: () => unknown, limitTicks = 36_000): number {
    for (let ticks = 0; ticks <= limitTicks; ticks++) {
      if (done()) return ticks;
      this.step();
    }
    throw new Error(`still waiting after ${limitTicks} ticks for ${done}`);
  }

  /** Ends the game's host side, as the end of a match does. It matters only to a test that plays many. */
  close(): void {
    this.hostSide?.close?.();
  }

  private get nextTick(): number {
    return this.world.tick + this.idleTicks + 1;
  }

  /** @internal Lets one tick pass, and returns its records. Of the commands, the first that is allowed counts. */
  step(commands: [number, Command][] = []): HostRecord[] {
    const { simulation, nextTick } = this;
    for (const [seat, bot] of this.bots) {
      const player = this.world.player(seat);
      if (!player) continue;
      const choice = bot(this.world, player);
      if (choice instanceof Command) commands.push([seat, choice]);
      else this.hold(seat, choice ?? {});
    }
    this.hostSide?.tick?.(this.world);
    const records = this.pending;
    this.pending = [];
    const allowed = commands.find(
      ([seat, command]) => simulation.refusal(command, seat, nextTick) === undefined,
    );
    if (allowed) {
      const [seat, { name, values }] = allowed;
      records.unshift({ type: "command", seat, name, values });
    }
    const isIdle = simulation.game.sync.turns && records.length === 0 && simulation.wakeTick > nextTick;
    this.idleTicks = isIdle ? this.idleTicks + 1 : 0;
    if (!isIdle) simulation.step(records, nextTick);
    return records;
  }
}

/** Starts a game's rules with no network, and runs the tick in which everyone joins. */
export function testWorld<I extends Fields, Content>(
  game: TestGame<I, Content>,
  { players, bots = 0, seed = 1, options, picks = [] }: TestWorldOptions = {},
): TestWorld<I, Content> {
  const test = new TestWorld(game, seed, options);
  const people = players ?? Math.max(0, test.simulation.game.players.min - bots);
  for (let seat = 0; seat < people + bots; seat++)
    test.join(`Player ${seat + 1}`, seat >= people, picks[seat]);
  test.run();
  return test;
}

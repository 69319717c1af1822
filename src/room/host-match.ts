import type { Chosen } from "../sim/choice-form.ts";
import { Command } from "../sim/command.ts";
import type { Bot, LoadedGame, Result } from "../sim/game.ts";
import type { HostRecord } from "../sim/host-record.ts";
import { botFor, inputFrame } from "../sim/input-frame.ts";
import type { Post } from "../sim/message.ts";
import { Random } from "../sim/random.ts";
import { resultOf } from "../sim/result.ts";
import type { MatchSeed, Simulation } from "../sim/simulation.ts";
import { TICK_MS } from "../sim/sync-settings.ts";
import { checkZonePlan, type ZonePlan } from "../sim/zone-plan.ts";
import { carryOver } from "../sync/carry-over.ts";
import { InputBuffer } from "../sync/input-buffer.ts";
import { FrameCodec } from "../sync/input-change.ts";
import { RelayLog } from "../sync/input-relay.ts";
import { BatchWriter } from "../sync/lockstep/batch.ts";
import { Turnout } from "../sync/replay/turnout.ts";
import { Borders } from "../sync/zones/borders.ts";
import type { Frontier } from "../sync/zones/frontier.ts";
import type { BitWriter } from "../wire/bit-writer.ts";
import type { Fields, Store } from "../wire/field.ts";
import { CommandQueue } from "./command-queue.ts";
import { type Entrant, Roll } from "./roll.ts";
import type { MatchStart, Witness } from "./witness.ts";
import { Zone } from "./zone.ts";

/** A bot's reaction time. Clients hear of its inputs this far ahead, so it rarely causes a rollback. */
const BOT_DELAY_TICKS = 6;

const NO_RECORDS: readonly HostRecord[] = [];

export interface ZonedStart extends Pick<MatchStart, "seed" | "options"> {
  readonly plan: ZonePlan;
}

export interface MatchHooks {
  /** Called as each match with zones starts. With a frontier, this host runs only one wing of them. */
  readonly divide?: (start: ZonedStart) => Frontier | undefined;
  /** Hears of values that the rules gave a field outside its range. */
  readonly onMisfit?: Store["misfit"];
  /** Called as each match starts. */
  readonly witness?: (start: MatchStart) => Witness | undefined;
}

/** One match on the host: it turns joins, leaves, inputs and commands into records, and runs the rules on them. */
export class HostMatch<I extends Fields = Fields, Content = unknown> {
  readonly number: number;
  /** In the order of the game's plan. There is one if it has none. */
  readonly zones: readonly [Zone<I, Content>, ...Zone<I, Content>[]];
  /** The first zone's. */
  readonly simulation: Simulation<I, Content>;
  readonly relay = new RelayLog();
  readonly codec: FrameCodec;
  /** One for each seat that is in the match. */
  readonly inputs = new Map<number, InputBuffer>();
  readonly commands = new CommandQueue();
  readonly roll = new Roll();
  /** In lockstep: the batches that the last `step` closed, and the tick at which the newest of all ended. */
  readonly batches: BitWriter[] = [];
  batchedTick = 0;
  /** The match's time. In a turn-based one it runs on past the last tick that was run. */
  clockTick = 0;
  readonly turnout = new Turnout();
  readonly borders: Borders | undefined;
  readonly frontier: Frontier | undefined;
  result: Result | undefined;
  private readonly bots = new Map<number, Bot<I, Content>>();
  /** In a turn-based match, the seats of bots that have nothing to do until the world changes. */
  private readonly sleepers = new Set<number>();
  private readonly turns: boolean;
  private readonly random: Random;
  private readonly batcher: BatchWriter | undefined;
  private readonly witness: Witness | undefined;
  private startMs: number | undefined;
  private closed = false;

  constructor(
    loaded: LoadedGame<I, Content>,
    number: number,
    seed: MatchSeed,
    options: Chosen,
    post: Omit<Post, "record">,
    { onMisfit, witness, divide }: MatchHooks = {},
  ) {
    const { game } = loaded;
    this.number = number;
    this.turns = game.sync.turns;
    const plan = game.zones?.(loaded.content, options);
    if (plan) checkZonePlan(plan);
    const newZone = (): Zone<I, Content> => new Zone(loaded, post, onMisfit);
    this.zones = [newZone(), ...(plan?.areas.slice(1).map(newZone) ?? [])];
    this.simulation = this.zones[0].simulation;
    this.codec = new FrameCodec(game.schema);
    this.random = new Random(seed[0]);
    if (game.sync.lockstep) this.batcher = new BatchWriter(game);
    for (const [index, { simulation }] of this.zones.entries()) simulation.start(seed, options, index);
    this.frontier = plan && divide?.({ plan, seed, options });
    for (const [index, zone] of this.zones.entries())
      zone.isElsewhere = this.frontier?.isHere(index) === false;
    if (plan)
      this.borders = new Borders(
        plan,
        this.zones.map(({ simulation }) => simulation.state),
        this.frontier,
      );
    else this.witness = witness?.({ seed, options, state: this.simulation.state });
  }

  /** The zone that runs a seat. Spectators, who have none, watch the first. */
  zoneOf(seat: number | undefined): Zone<I, Content> {
    return this.zones[this.borders?.zoneOf(seat ?? -1) ?? 0] ?? this.zones[0];
  }

  get nextTick(): number {
    return this.clockTick + 1;
  }

  /** Until when `step` has nothing to do, unless something comes from outside. */
  get idleUntilMs(): number {
    if (this.result) return Number.POSITIVE_INFINITY;
    if (!this.turns) return 0;
    const isBusy =
      this.zones[0].pending.length > 0 || !this.commands.isEmpty || this.sleepers.size < this.bots.size;
    if (isBusy) return 0;
    return (this.startMs ?? 0) + (this.simulation.wakeTick - 1) * TICK_MS;
  }

  /** `party` is all the seats of the entrant's client. */
  join(entrant: Entrant, picks: Chosen, party: readonly number[] = [entrant.seat]): void {
    const { seat, name, bot } = entrant;
    this.seat(entrant);
    this.borders?.enter(seat, party);
    this.zoneOf(seat).pending.push({ type: "join", seat, name, bot, picks });
  }

  /** Goes on where a match of another version of the game is, with those of its players. Call it before the first tick. */
  succeed(old: HostMatch, players: readonly (Entrant & { readonly party: readonly number[] })[]): void {
    if (old.zones.length !== this.zones.length) throw new Error("the zones have changed");
    for (const [index, zone] of this.zones.entries()) {
      const before = old.zones[index] ?? zone;
      carryOver(before.simulation, zone.simulation);
      // What the old host side posted is in the old rules' terms.
      zone.pending = before.pending.filter(({ type }) => type === "join" || type === "leave");
    }
    this.turnout.alter(0);
    this.clockTick = old.clockTick;
    this.batchedTick = this.simulation.state.tick;
    this.startMs = old.startMs;
    for (const player of players) {
      this.seat(player);
      this.borders?.enter(player.seat, player.party, old.zones.indexOf(old.zoneOf(player.seat)));
    }
  }

  /** For a wing that is too far behind the others to run the ticks between. */
  skipTo(tick: number): void {
    this.clockTick = tick;
    for (const { simulation } of this.zones) simulation.state.tick = tick;
  }

  /** Takes a seat's inputs from now on. Its player is in no world yet. */
  seat(entrant: Entrant): void {
    const { seat, bot } = entrant;
    const { game } = this.simulation;
    const relays = game.sync.predict === "world";
    this.inputs.set(
      seat,
      new InputBuffer(seat, this.codec.rest, (change) => relays && this.relay.add(change)),
    );
    this.roll.enter(entrant, this.nextTick);
    if (bot) this.bots.set(seat, botFor(game, new Random(this.random.int(0, 0x7fffffff))));
  }

  leave(seat: number): void {
    if (!this.inputs.delete(seat)) return;
    this.bots.delete(seat);
    this.sleepers.delete(seat);
    this.commands.dropSeat(seat);
    this.roll.leave(seat, this.nextTick);
    this.zoneOf(seat).pending.push({ type: "leave", seat });
    this.borders?.leave(seat);
  }

  /** Runs the next tick. In a turn-based match it follows the clock instead, and runs one only if there is cause. */
  step(nowMs: number): void {
    const { simulation, turns } = this;
    this.startMs ??= nowMs;
    // A command waits for its own tick if the last one was run less than a tick ago.
    const tick = turns ? 1 + Math.floor((nowMs - this.startMs) / TICK_MS + 1e-6) : this.nextTick;
    if (tick <= this.clockTick) return;
    this.clockTick = tick;
    while (turns && !this.result && simulation.wakeTick < tick) this.run([], simulation.wakeTick);
    if (this.result) return;

    for (const zone of this.zones) if (!zone.isElsewhere) zone.hostSide?.tick?.(zone.simulation.world);
    if (this.bots.size > 0) this.playBots(tick);
    if (this.borders || !this.commands.isEmpty) this.gatherCommandAndCrossings(tick);
    this.gatherInputs(tick);
    for (const zone of this.zones) {
      const records = zone.pending.length > 0 ? zone.pending : NO_RECORDS;
      if (records.length > 0) zone.pending = [];
      if (zone.isElsewhere) zone.simulation.state.tick = tick;
      else if (this.borders) zone.simulation.step(records);
      else if (!turns || records.length > 0 || simulation.wakeTick === tick) this.run(records, tick);
    }
  }

  /** Tells the witness, and lets the game's host side free what it holds. Calling it again does nothing. */
  close(): void {
    if (this.closed) return;
    this.closed = true;
    const { result } = this;
    const ticks = this.simulation.state.tick;
    const participants = this.roll.participants(result, result ? ticks : this.nextTick);
    this.commands.close();
    const time = result && this.turnout.timeOf(result);
    this.witness?.end({
      finished: result !== undefined,
      ticks,
      participants,
      together: result?.together,
      time,
    });
    for (const zone of this.zones) zone.close();
  }

  private gatherCommandAndCrossings(tick: number): void {
    // A command is judged in the world that its player is in, before they may cross to another.
    const command = this.commands.take((seat) => this.zoneOf(seat).simulation, tick);
    const crossings = this.borders?.cross(command?.seat) ?? [];
    if (command) this.zoneOf(command.seat).pending.unshift(command);
    for (const [index, each] of crossings.entries())
      this.zones[index]?.pending.unshift({ type: "border", ...each });
  }

  private gatherInputs(tick: number): void {
    for (const [seat, buffer] of this.inputs) {
      const change = buffer.take(tick);
      if (!change) continue;
      const { words, lagTicks } = change;
      const record = { type: "input", seat, words } as const;
      this.zoneOf(seat).pending.push(lagTicks === undefined ? record : { ...record, lagTicks });
    }
  }

  private playBots(tick: number): void {
    const { game } = this.simulation;
    const shownTick = this.codec.rewinds ? tick - 1 : undefined;
    for (const [seat, bot] of this.bots) {
      const { world } = this.zoneOf(seat).simulation;
      const [player, buffer] = [world.player(seat), this.inputs.get(seat)];
      if (!player || !buffer || this.sleepers.has(seat)) continue;
      const choice = bot(world, player);
      buffer.hear(tick);
      if (choice instanceof Command) {
        if (!this.commands.has(seat)) this.commands.add(seat, choice, () => {});
      } else if (!game.sync.turns)
        buffer.add(tick + BOT_DELAY_TICKS, inputFrame(game.schema, choice), tick, shownTick);
      else if (choice === undefined) this.sleepers.add(seat);
    }
  }

  private run(records: readonly HostRecord[], tick: number): void {
    const { game, world, state } = this.simulation;
    this.simulation.step(records, tick);
    this.witness?.tick(records, state);
    this.relay.trim(tick);
    if (this.turns) this.sleepers.clear();
    this.turnout.note(records, tick);
    this.result = resultOf(game, world);
    const batch = this.batcher?.add(records, state, this.result !== undefined);
    if (batch) {
      this.batches.push(batch);
      this.batchedTick = tick;
    }
    if (this.result) this.close();
  }
}

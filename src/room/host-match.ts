import type { Chosen } from "../sim/choice-form.ts";
import type { Bot, HostSide, LoadedGame, Result } from "../sim/game.ts";
import type { HostRecord } from "../sim/host-record.ts";
import { botFor, inputFrame } from "../sim/input-frame.ts";
import type { Post } from "../sim/message.ts";
import { Random } from "../sim/random.ts";
import { type MatchSeed, Simulation } from "../sim/simulation.ts";
import { InputBuffer } from "../sync/input-buffer.ts";
import { FrameCodec } from "../sync/input-change.ts";
import { RelayLog } from "../sync/input-relay.ts";
import { SnapshotSource } from "../sync/snapshot-source.ts";
import type { Fields, Store } from "../wire/field.ts";
import { type Entrant, Roll } from "./roll.ts";
import type { MatchStart, Witness } from "./witness.ts";

/** A bot's reaction time. Clients hear of its inputs this far ahead, so it rarely causes a rollback. */
const BOT_DELAY_TICKS = 6;

export interface MatchHooks {
  /** Hears of values that the rules gave a field outside its range. */
  readonly onMisfit?: Store["misfit"];
  /** Called as each match starts. */
  readonly witness?: (start: MatchStart) => Witness | undefined;
}

/** One match on the host: it turns joins, leaves and inputs into records, and runs the rules on them. */
export class HostMatch<I extends Fields = Fields, Content = unknown> {
  readonly number: number;
  readonly simulation: Simulation<I, Content>;
  readonly snapshots: SnapshotSource;
  readonly relay = new RelayLog();
  readonly codec: FrameCodec;
  /** One for each seat that is in the match. */
  readonly inputs = new Map<number, InputBuffer>();
  readonly roll = new Roll();
  readonly hostSide: HostSide<I, Content> | undefined;
  result: Result | undefined;
  private readonly bots = new Map<number, Bot<I, Content>>();
  private readonly random: Random;
  private readonly witness: Witness | undefined;
  private closed = false;
  private pending: HostRecord[] = [];

  constructor(
    loaded: LoadedGame<I, Content>,
    number: number,
    seed: MatchSeed,
    options: Chosen,
    post: Omit<Post, "record">,
    { onMisfit, witness }: MatchHooks = {},
  ) {
    const { game } = loaded;
    this.number = number;
    this.simulation = new Simulation(loaded, onMisfit);
    this.snapshots = new SnapshotSource(game.schema);
    this.codec = new FrameCodec(game.schema);
    this.random = new Random(seed[0]);
    this.hostSide = game.host?.({ ...post, record: (record) => this.result || this.pending.push(record) });
    this.simulation.start(seed, options);
    this.witness = witness?.({ seed, options, state: this.simulation.state });
  }

  get nextTick(): number {
    return this.simulation.state.tick + 1;
  }

  join(entrant: Entrant, picks: Chosen): void {
    const { seat, name, bot } = entrant;
    const { game } = this.simulation;
    const relays = game.sync.predict === "world";
    this.inputs.set(
      seat,
      new InputBuffer(seat, this.codec.rest, (change) => relays && this.relay.add(change)),
    );
    this.roll.enter(entrant, this.nextTick);
    if (bot) this.bots.set(seat, botFor(game, new Random(this.random.int(0, 0x7fffffff))));
    this.pending.push({ type: "join", seat, name, bot, picks });
  }

  leave(seat: number): void {
    if (!this.inputs.delete(seat)) return;
    this.bots.delete(seat);
    this.roll.leave(seat, this.nextTick);
    this.pending.push({ type: "leave", seat });
  }

  step(): void {
    const { game, world } = this.simulation;
    const tick = this.nextTick;
    this.hostSide?.tick?.(world);
    const records = this.pending;
    this.pending = [];
    for (const [seat, buffer] of this.inputs) {
      const bot = this.bots.get(seat);
      const player = bot && world.player(seat);
      if (player) {
        buffer.hear(tick);
        buffer.add(tick + BOT_DELAY_TICKS, inputFrame(game.schema, bot(world, player)), tick);
      }
      const words = buffer.take(tick);
      if (words) records.push({ type: "input", seat, words });
    }
    this.simulation.step(records);
    this.witness?.tick(records, this.simulation.state);
    this.relay.trim(tick);
    this.result = game.result?.(world);
    if (this.result) this.close();
  }

  /** Tells the witness, and lets the game's host side free what it holds. Calling it again does nothing. */
  close(): void {
    if (this.closed) return;
    this.closed = true;
    const { result, nextTick } = this;
    const participants = this.roll.participants(result, result ? nextTick - 1 : nextTick);
    this.witness?.end({ finished: result !== undefined, ticks: nextTick - 1, participants });
    this.hostSide?.close?.();
  }
}

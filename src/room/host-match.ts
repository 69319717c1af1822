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

/** A bot's reaction time. Clients hear of its inputs this far ahead, so it rarely causes a rollback. */
const BOT_DELAY_TICKS = 6;

/** One match on the host: it turns joins, leaves and inputs into records, and runs the rules on them. */
export class HostMatch<I extends Fields = Fields, Content = unknown> {
  readonly number: number;
  readonly simulation: Simulation<I, Content>;
  readonly snapshots: SnapshotSource;
  readonly relay = new RelayLog();
  readonly codec: FrameCodec;
  /** One for each seat that is in the match. */
  readonly inputs = new Map<number, InputBuffer>();
  /** Everyone who has held a seat, so that a result can name those who left. */
  readonly names = new Map<number, string>();
  readonly hostSide: HostSide<I, Content> | undefined;
  result: Result | undefined;
  private readonly bots = new Map<number, Bot<I, Content>>();
  private readonly random: Random;
  private closed = false;
  private pending: HostRecord[] = [];

  constructor(
    loaded: LoadedGame<I, Content>,
    number: number,
    seed: MatchSeed,
    options: Chosen,
    post: Omit<Post, "record">,
    misfit?: Store["misfit"],
  ) {
    const { game } = loaded;
    this.number = number;
    this.simulation = new Simulation(loaded, misfit);
    this.snapshots = new SnapshotSource(game.schema);
    this.codec = new FrameCodec(game.schema);
    this.random = new Random(seed[0]);
    this.hostSide = game.host?.({ ...post, record: (record) => this.result || this.pending.push(record) });
    this.simulation.start(seed, options);
  }

  get nextTick(): number {
    return this.simulation.state.tick + 1;
  }

  join(seat: number, name: string, bot: boolean, picks: Chosen): void {
    const { game } = this.simulation;
    const relays = game.sync.predict === "world";
    this.inputs.set(
      seat,
      new InputBuffer(seat, this.codec.rest, (change) => relays && this.relay.add(change)),
    );
    this.names.set(seat, name);
    if (bot) this.bots.set(seat, botFor(game, new Random(this.random.int(0, 0x7fffffff))));
    this.pending.push({ type: "join", seat, name, bot, picks });
  }

  leave(seat: number): void {
    if (!this.inputs.delete(seat)) return;
    this.bots.delete(seat);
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
    this.relay.trim(tick);
    this.result = game.result?.(world);
    if (this.result) this.close();
  }

  /** Lets the game's host side free what it holds. Calling it again does nothing. */
  close(): void {
    if (!this.closed) this.hostSide?.close?.();
    this.closed = true;
  }
}

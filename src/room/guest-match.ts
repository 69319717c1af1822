import type { Command } from "../sim/command.ts";
import type { LoadedGame } from "../sim/game.ts";
import type { InputFrame } from "../sim/host-record.ts";
import { State } from "../sim/state.ts";
import { TICK_MS, TICKS_PER_SECOND } from "../sim/sync-settings.ts";
import { WorldView } from "../sim/world-view.ts";
import { Display } from "../sync/display.ts";
import { EARLIEST_TICKS } from "../sync/input-buffer.ts";
import { FrameCodec, readNearTick } from "../sync/input-change.ts";
import { readRelay } from "../sync/input-relay.ts";
import { InputSender } from "../sync/input-sender.ts";
import { Prediction } from "../sync/prediction.ts";
import type { Scene } from "../sync/scene.ts";
import { SnapshotReceiver } from "../sync/snapshot-receiver.ts";
import { TickClock } from "../sync/tick-clock.ts";
import type { Session } from "../transport/session.ts";
import { type BitReader, WireError } from "../wire/bit-reader.ts";
import { BitWriter } from "../wire/bit-writer.ts";
import { type Fields, INT_MAX } from "../wire/field.ts";
import { isOfMatch, writeMatch } from "./payload-header.ts";

/** Says what a local player holds. It is asked at most once a tick. `index` counts this client's seats from 0. */
export type FrameSource = (index: number, seat: number) => InputFrame;

/** Running totals over all of a guest's matches. */
export interface GuestCounts {
  snapshots: number;
  desyncs: number;
  inputChanges: number;
}

/** This many payloads in a row, each this late, are a sign of a queue on the way here. */
const LATE = { payloads: 2, ticks: 1.5 };
/** From this size on, a fresher baseline saves the next snapshots more bytes than a packet that acknowledges it takes. */
const PROMPT_ACK_BYTES = 200;

/** Covers jitter and lost snapshots on a link so long that a second's lead would not do. */
const SPARE_LEAD_TICKS = 30;

const payload = new BitWriter();

/** A client's side of one match: it reads the host's payloads, keeps time, predicts, and sends inputs. */
export class GuestMatch<I extends Fields = Fields, Content = unknown> {
  readonly number: number;
  readonly receiver: SnapshotReceiver;
  readonly prediction: Prediction<I, Content> | undefined;
  /** The client's best knowledge: the predicted world, or else the newest snapshot. Empty until `started`. */
  readonly world: WorldView<I, Content>;
  /** Set once the host has said so. The newest snapshot then stands still. */
  finished = false;
  /** Whether it is as far ahead as it may be, so that time stands still until the next snapshot. */
  waiting = false;
  private readonly loaded: LoadedGame<I, Content>;
  private readonly seats: readonly number[];
  private readonly snapshotRate: number;
  private readonly windowTicks: number;
  private readonly counts: GuestCounts;
  private readonly codec: FrameCodec;
  private readonly inputs: InputSender;
  private readonly clock: TickClock;
  /** Clients that never draw do none of the work that only drawing needs. */
  private display: Display<I, Content> | undefined;
  private hostTick = -1;
  private tick = -1;
  private epoch = 0;
  private latePayloads = 0;
  /** Whether, since the last `update`, there was a sign that the link or the clock is not as it was. */
  private isUneasy = false;
  private wantsAck = false;

  constructor(
    loaded: LoadedGame<I, Content>,
    number: number,
    seats: readonly number[],
    { predicts, snapshotRate }: { readonly predicts: boolean; readonly snapshotRate: number },
    counts: GuestCounts,
  ) {
    const { schema, sync } = loaded.game;
    this.loaded = loaded;
    this.number = number;
    this.seats = seats;
    this.snapshotRate = snapshotRate;
    // The game's window allows for the gap between snapshots only at the game's own rate.
    this.windowTicks =
      sync.windowTicks +
      Math.max(0, Math.ceil(TICKS_PER_SECOND / snapshotRate - TICKS_PER_SECOND / sync.rate));
    this.counts = counts;
    this.receiver = new SnapshotReceiver(schema);
    this.codec = new FrameCodec(schema);
    this.inputs = new InputSender(this.codec, seats);
    this.clock = new TickClock(sync.inputDelayTicks);
    if (predicts && sync.predict !== "none") this.prediction = new Prediction(loaded, seats);
    this.world =
      this.prediction?.simulation.world ?? new WorldView(schema, State.empty(schema), loaded.content);
  }

  get started(): boolean {
    return this.tick >= 0;
  }

  /** The newest of the host's ticks that `world` takes in. */
  get confirmedTick(): number {
    return this.receiver.newest?.tick ?? 0;
  }

  /** Why a command must not be sent now. Only a client that predicts the world can ask the rules. */
  refusal(command: Command, seat: number): string | undefined {
    if (!this.prediction || this.loaded.game.schema.filtered) return command.misfit;
    return this.prediction.simulation.refusal(command, seat, this.tick + 1);
  }

  /** Reads a payload, and returns false if its snapshot did not match the host's hash. */
  receive(reader: BitReader, nowMs: number): boolean {
    if (!isOfMatch(reader, this.number)) return true;
    const tick = reader.flag() ? readNearTick(reader, this.hostTick) : reader.unsigned(8);
    if (tick < 0 || tick >= INT_MAX) throw new WireError(`there is no tick ${tick}`);
    const isNews = tick >= this.hostTick;
    if (isNews) {
      this.hostTick = tick;
      this.clock.hear(tick, nowMs);
      this.latePayloads = this.clock.heardTick(nowMs) - tick > LATE.ticks ? this.latePayloads + 1 : 0;
      this.isUneasy ||= this.latePayloads >= LATE.payloads;
    }
    if (reader.flag()) {
      const stamp = tick + reader.signed(3);
      this.clock.report(stamp, stamp - reader.signed(2));
    }
    const changes = readRelay(reader, this.codec, this.loaded.game.players.max, tick);
    const { desyncs } = this.receiver;
    this.wantsAck ||= reader.bitsLeft >= PROMPT_ACK_BYTES * 8;
    const snapshot = reader.flag() ? this.receiver.read(reader, tick) : undefined;
    if (snapshot) {
      this.counts.snapshots++;
      this.counts.desyncs += this.receiver.desyncs - desyncs;
      this.display?.add(snapshot, nowMs);
      if (this.prediction) this.prediction.confirm(snapshot);
      else this.receiver.copyNewestTo(this.world.state);
    }
    if (isNews) for (const change of changes) this.prediction?.addInput(change);
    return this.receiver.desyncs === desyncs;
  }

  update(session: Session, source: FrameSource, nowMs: number): void {
    const { clock, prediction, inputs } = this;
    const { sync } = this.loaded.game;
    const confirmed = this.receiver.newest;
    if (!confirmed) return;
    if (this.display) this.display.nowMs = nowMs;
    if (this.finished) {
      this.world.state.copyFrom(confirmed);
      this.tick = confirmed.tick;
      this.waiting = false;
      return;
    }

    const rttMs = session.active?.flight.quality.rttMs ?? 0;
    clock.advance(nowMs, rttMs);

    const limit = confirmed.tick + this.leadTicks(rttMs);
    this.waiting = clock.position >= limit + 1;
    const tick = Math.floor(Math.max(this.tick, confirmed.tick, Math.min(clock.position, limit)));
    if (this.epoch !== session.epoch) inputs.restate();
    this.epoch = session.epoch;

    if (tick > this.tick) {
      this.tick = tick;
      prediction?.advanceTo(tick - 1);
      const frames = this.seats.map((seat, index) => source(index, seat));
      const shownTick = this.display?.shownTick ?? confirmed.tick;
      for (const change of inputs.stamp(tick + sync.inputDelayTicks, frames, shownTick)) {
        this.counts.inputChanges++;
        prediction?.addInput(change);
      }
    }
    this.sendIfDue(session, nowMs);
    prediction?.advanceTo(tick);
  }

  /** Starts a frame. Call `update` first. */
  frame(nowMs: number): Scene<I, Content> | undefined {
    if (!this.started) return undefined;
    const { loaded, seats, snapshotRate, clock, receiver, prediction } = this;
    this.display ??= new Display({ loaded, seats, snapshotRate, clock, receiver, prediction }, nowMs);
    return this.display.frame(this.tick, this.finished, nowMs);
  }

  /** How far it may run ahead of the newest snapshot. The clock alone would outrun a host that is overloaded. */
  private leadTicks(rttMs: number): number {
    if (this.prediction) return this.windowTicks;
    const neededTicks = rttMs / TICK_MS + TICKS_PER_SECOND / this.snapshotRate + SPARE_LEAD_TICKS;
    return Math.max(EARLIEST_TICKS - this.loaded.game.sync.inputDelayTicks, neededTicks);
  }

  private sendIfDue(session: Session, nowMs: number): void {
    const { inputs } = this;
    const { active } = session;
    if (this.isUneasy) active?.watch(nowMs);
    const acks = this.wantsAck && active?.link.reliable === false;
    this.isUneasy = this.wantsAck = false;
    const isWatched = !this.clock.isSettled || active?.isWatched(nowMs) !== false;
    const sends = inputs.hasNews(nowMs, isWatched)
      ? session.canSend(nowMs, "input")
      : (acks || inputs.hasRepeat) && session.canSend(nowMs);
    if (!sends) return;
    payload.rewind(0);
    writeMatch(payload, this.number);
    const arrived = this.inputs.write(payload, nowMs);
    this.clock.sent(this.inputs.through, nowMs);
    session.sendPayload(payload, nowMs, (delivered) => delivered && arrived());
  }
}

import { encodeMessage, LONGEST_DIFFERENCE } from "../protocol/room-messages.ts";
import type { Command } from "../sim/command.ts";
import type { LoadedGame } from "../sim/game.ts";
import { sameFrame } from "../sim/input-frame.ts";
import type { State } from "../sim/state.ts";
import { TICK_MS } from "../sim/sync-settings.ts";
import type { WorldView } from "../sim/world-view.ts";
import { FrameCodec } from "../sync/input-change.ts";
import { Interpolation } from "../sync/interpolation.ts";
import { type Batch, readBatch } from "../sync/lockstep/batch.ts";
import { Follower } from "../sync/lockstep/follower.ts";
import { RecordCodec } from "../sync/lockstep/records.ts";
import { Scene } from "../sync/scene.ts";
import { AFTER_ROLLBACK, Smoothing } from "../sync/smoothing.ts";
import { SnapshotReceiver } from "../sync/snapshot-receiver.ts";
import { TickClock } from "../sync/tick-clock.ts";
import type { Session } from "../transport/session.ts";
import { type BitReader, WireError } from "../wire/bit-reader.ts";
import { type Fields, INT_MAX } from "../wire/field.ts";
import type { FrameSource, GuestCounts } from "./guest-match.ts";
import { inputMessage } from "./orders.ts";
import { isOfMatch } from "./payload-header.ts";

/** A client's side of a lockstep match: it runs each tick after the host has, and never guesses. */
export class LockstepGuest<I extends Fields = Fields, Content = unknown> {
  readonly number: number;
  readonly follower: Follower<I, Content>;
  /** As of the newest tick that has come. Empty until `started`. */
  readonly world: WorldView<I, Content>;
  readonly prediction = undefined;
  started = false;
  /** Set once the host has said so. */
  finished = false;
  private readonly loaded: LoadedGame<I, Content>;
  private readonly seats: readonly number[];
  private readonly counts: GuestCounts;
  private readonly records: RecordCodec;
  private readonly frames: FrameCodec;
  private readonly clock = new TickClock(0);
  private readonly held: (readonly number[])[];
  /** What has come and not been run. The rules run in `update`, where the caller expects their exceptions. */
  private readonly inbox: (Batch | State)[] = [];
  private heardThroughTick: number | undefined;
  private sampledBeat = -1;
  private interpolation: Interpolation | undefined;
  private scene: Scene<I, Content> | undefined;

  constructor(loaded: LoadedGame<I, Content>, number: number, seats: readonly number[], counts: GuestCounts) {
    this.loaded = loaded;
    this.number = number;
    this.seats = seats;
    this.counts = counts;
    this.follower = new Follower(loaded);
    this.world = this.follower.simulation.world;
    this.records = new RecordCodec(loaded.game);
    this.frames = new FrameCodec(loaded.game.schema);
    this.held = seats.map(() => this.frames.rest);
  }

  /** The newest of the host's ticks that `world` takes in. */
  get confirmedTick(): number {
    return this.world.tick;
  }

  /** Reads a full state or a batch. Whether it matches the host's hash shows only in `update`. */
  receive(reader: BitReader, nowMs: number): boolean {
    const { schema, sync } = this.loaded.game;
    if (!isOfMatch(reader, this.number)) return true;
    if (reader.flag()) {
      const tick = reader.atMost(INT_MAX - 1, "a tick", 8);
      this.clock.hear(tick + reader.unsigned(8), nowMs);
      const state = new SnapshotReceiver(schema).read(reader, tick);
      if (state) this.inbox.push(state);
      this.heardThroughTick = tick;
      this.counts.snapshots++;
      return true;
    }
    if (this.heardThroughTick === undefined) throw new WireError("ticks came before any state");
    const batch = readBatch(reader, this.records, this.heardThroughTick, sync.turns);
    this.inbox.push(batch);
    this.heardThroughTick = batch.steps.at(-1)?.tick ?? 0;
    this.clock.hear(this.heardThroughTick, nowMs);
    return true;
  }

  /** Why the host would refuse a command that is sent now, as far as can be told from here. */
  refusal(command: Command, seat: number, session: Session, nowMs: number): string | undefined {
    const rttTicks = (session.active?.flight.quality.rttMs ?? 0) / TICK_MS;
    const tick = Math.max(this.world.tick, Math.ceil(this.clock.heardTick(nowMs) + rttTicks)) + 1;
    return this.follower.simulation.refusal(command, seat, tick);
  }

  update(session: Session, source: FrameSource, nowMs: number): void {
    const show = (state: State): void => this.interpolation?.add(state, this.clock.heardTick(nowMs));
    for (const next of this.inbox.splice(0)) {
      if (!("steps" in next)) {
        const text = this.follower.restore(next)?.slice(0, LONGEST_DIFFERENCE);
        if (text) session.sendMessage(encodeMessage({ type: "differed", text }));
        this.started = true;
        show(next);
      } else if (!this.follower.run(next, show)) {
        this.counts.desyncs++;
        session.sendMessage(encodeMessage({ type: "resync" }));
      }
    }
    const beat = Math.floor(nowMs / TICK_MS);
    if (!this.started || this.finished || beat === this.sampledBeat) return;
    this.sampledBeat = beat;
    for (const [index, seat] of this.seats.entries()) {
      const frame = source(index, seat);
      if (sameFrame(frame, this.held[index] ?? [])) continue;
      this.held[index] = frame;
      this.counts.inputChanges++;
      session.sendMessage(inputMessage(this.frames, this.number, index, frame));
    }
  }

  /** Starts a frame. Call `update` first. */
  frame(nowMs: number): Scene<I, Content> | undefined {
    if (!this.started) return undefined;
    const { state } = this.follower.simulation;
    const heardTick = this.clock.heardTick(nowMs);
    this.scene ??= new Scene(this.loaded, this.seats, this.startSmoothing(state, heardTick));
    const { scene, interpolation } = this;
    if (interpolation) {
      const moment = interpolation.moment(heardTick, nowMs, this.finished);
      if (moment) scene.show(moment, nowMs);
      return moment && scene;
    }
    const time = Math.max(scene.time, state.tick, heardTick);
    scene.show({ base: state, other: undefined, weight: 0 }, nowMs);
    scene.time = time;
    return scene;
  }

  /** Turns are shown as they come. At a fixed rate, batches are played out evenly. */
  private startSmoothing(state: State, heardTick: number): Smoothing {
    const { schema, sync } = this.loaded.game;
    if (sync.turns) return new Smoothing(AFTER_ROLLBACK);
    this.interpolation = new Interpolation(schema, sync.rate, sync.cushionMs);
    this.interpolation.add(state, heardTick);
    return this.interpolation.smoothing;
  }
}

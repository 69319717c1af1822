import { beatOf, TICK_MS, TICKS_PER_SECOND } from "../sim/sync-settings.ts";
import { BASELINE_TICKS } from "../sync/codec/entity-coder.ts";
import type { DeltaSender } from "../sync/delta-sender.ts";
import { EARLIEST_TICKS } from "../sync/input-buffer.ts";
import { writeNearTick } from "../sync/input-change.ts";
import { RelaySender } from "../sync/input-relay.ts";
import { HEARTBEAT_TICKS, readInputs } from "../sync/input-sender.ts";
import { PAYLOAD_BYTES } from "../transport/fragments.ts";
import type { Session } from "../transport/session.ts";
import type { BitReader } from "../wire/bit-reader.ts";
import { BitWriter } from "../wire/bit-writer.ts";
import type { HostMatch } from "./host-match.ts";
import { isOfMatch, PAYLOAD_MESSAGE, writeMatch } from "./payload-header.ts";
import type { Zone } from "./zone.ts";

/** What one client asked for when it joined. */
export interface FeedSettings {
  readonly seats: readonly number[];
  readonly snapshotRate: number;
  /** Whether it runs the rules, and so wants other players' inputs. */
  readonly predicts: boolean;
  /** The most that it is sent. */
  readonly capBytesPerSecond?: number;
}

const REPORT_TICKS = 12;
/** What a claimed lag may have on top of the round trip: the client's delay in drawing, and a slow frame. */
const SNAPSHOTS_BEHIND = 3;
const SPARE_TICKS = 4;
/** More datagrams than this would too seldom all arrive. */
const LONGEST_DELTA_BYTES = 4 * PAYLOAD_BYTES;

const payload = new BitWriter();

/** The host's side of one client's part in a match: inputs come in, and at most one payload a tick goes out. */
export class MatchFeed {
  readonly match: HostMatch;
  private readonly session: Session;
  private readonly settings: FeedSettings;
  private zone: Zone;
  private snapshots: DeltaSender;
  /** Whether the client has crossed a border, and so is in play while it waits for a full state. */
  private hasCrossed = false;
  private readonly relay: RelaySender | undefined;
  private epoch: number;
  private snapshotTick = -1;
  /** While a snapshot is on the reliable channel no other is sent, since it could overtake. */
  private awaitingReliable = false;
  private sentFinalState = false;
  /** The input packet that came with the least time to spare since the last report. */
  private tightest: { readonly stamp: number; readonly slack: number } | undefined;
  /** Payloads that latency balancing is holding back, oldest first. */
  private readonly held: { readonly dueMs: number; readonly release: (nowMs: number) => void }[] = [];
  private holdBackMs = 0;
  private newestStamp = -1;
  private reportTick = -REPORT_TICKS;

  constructor(match: HostMatch, session: Session, settings: FeedSettings) {
    const { game } = match.simulation;
    this.match = match;
    this.session = session;
    this.settings = settings;
    this.epoch = session.epoch;
    this.zone = match.zoneOf(settings.seats[0]);
    this.snapshots = this.zone.newSender(settings.seats);
    if (settings.predicts && game.sync.predict === "world") {
      this.relay = new RelaySender(match.relay, match.codec, game.players.max, settings.seats);
    }
    for (const seat of settings.seats) match.inputs.get(seat)?.restart(match.nextTick);
  }

  /** Whether it has anything to send that no tick will bring on. */
  get isBusy(): boolean {
    return !this.sentFinalState || this.held.length > 0;
  }

  /** The next tick after which it may have something to send, unless an input is to be relayed. */
  get dueTick(): number {
    const { snapshotRate } = this.settings;
    if (this.held.length > 0 || this.snapshotTick < 0 || this.relay?.hasNews) return 0;
    return Math.ceil(((beatOf(this.snapshotTick, snapshotRate) + 1) * TICKS_PER_SECOND) / snapshotRate);
  }

  /** Makes the next snapshot a full state. */
  resync(): void {
    this.snapshots.reset();
  }

  /** Reads a payload of inputs. `tooEarly` hears if it claims to be from over a second ahead. */
  receive(reader: BitReader, tooEarly: () => void): void {
    const { match, settings } = this;
    if (!isOfMatch(reader, match.number)) return;
    const { nextTick } = match;
    const { through, changes } = readInputs(reader, match.codec, settings.seats, nextTick);
    // A client that is waiting for snapshots reads no keys, so repeating its last tick counts as silence.
    if (match.result || through <= this.newestStamp) return;
    if (through > nextTick + EARLIEST_TICKS) tooEarly();
    const graceTicks = this.session.active?.link.reliable
      ? HEARTBEAT_TICKS.holding - HEARTBEAT_TICKS.watched
      : 0;
    for (const seat of settings.seats) match.inputs.get(seat)?.hear(nextTick, graceTicks);
    for (const { seat, tick, words, lagTicks } of changes) {
      const shownTick = lagTicks === undefined ? undefined : Math.max(tick - lagTicks, this.oldestShownTick);
      match.inputs.get(seat)?.add(tick, words, nextTick, shownTick);
    }
    this.newestStamp = through;
    const slack = through - nextTick;
    if (!this.tightest || slack < this.tightest.slack) this.tightest = { stamp: through, slack };
  }

  /** Call once after each tick. What it writes leaves `holdBackMs` later. */
  send(nowMs: number, holdBackMs: number): void {
    const { session } = this;
    this.holdBackMs = holdBackMs;
    if (this.epoch !== session.epoch) {
      this.epoch = session.epoch;
      this.snapshots.reset();
      this.relay?.reset();
    }
    this.followZone();
    if (this.zone.isElsewhere) return;
    while (this.held[0] && this.held[0].dueMs < nowMs + TICK_MS / 2) this.held.shift()?.release(nowMs);
    const arrived = session.canSend(nowMs) ? this.writeNews() : undefined;
    if (!arrived) return;

    const datagramLimit =
      this.snapshots.ackedTick < 0 && !this.hasCrossed ? PAYLOAD_BYTES : LONGEST_DELTA_BYTES;
    const limit = session.active?.link.reliable ? session.payloadLimitBytes : datagramLimit;
    const reliably = this.sentFinalState || payload.byteLength > limit;
    this.awaitingReliable ||= reliably;
    const waits = holdBackMs >= TICK_MS / 2 || this.held.length > 0;
    const written = waits ? payload.copy() : payload;
    const { epoch } = session;
    const release = (atMs: number): void => {
      if (reliably) this.sendReliably(written, arrived);
      // One that was written for another link counts as lost.
      else if (session.epoch === epoch && session.active?.canSend) {
        session.sendPayload(written, atMs, (delivered) => delivered && arrived());
      }
    };
    if (waits) this.held.push({ dueMs: nowMs + holdBackMs, release });
    else release(nowMs);
  }

  /**
   * The oldest tick that an input which arrives now can honestly have been aimed at, going by the link as the host
   * measures it. The client may draw a few lost snapshots behind, and its input may itself be a repeat.
   */
  private get oldestShownTick(): number {
    const { rttMs = 0, jitterMs = 0 } = this.session.active?.flight.quality ?? {};
    const drawnBehindTicks = (SNAPSHOTS_BEHIND * TICKS_PER_SECOND) / this.settings.snapshotRate;
    const { cushionMs } = this.zone.simulation.game.sync;
    return (
      this.match.nextTick -
      (rttMs + 4 * jitterMs + this.holdBackMs + cushionMs) / TICK_MS -
      drawnBehindTicks -
      SPARE_TICKS
    );
  }

  private followZone(): void {
    const zone = this.match.zoneOf(this.settings.seats[0]);
    if (zone === this.zone) return;
    this.zone = zone;
    this.snapshots = zone.newSender(this.settings.seats);
    this.hasCrossed = true;
  }

  /** Fills `payload` if there is anything to say, and returns what to call if it arrives. */
  private writeNews(): (() => void) | undefined {
    const { match } = this;
    if (this.sentFinalState) return undefined;
    if (match.result) {
      this.snapshots.reset();
      this.sentFinalState = true;
      return this.write(true);
    }
    const rate = this.settings.snapshotRate;
    const withSnapshot =
      !this.awaitingReliable && beatOf(match.simulation.state.tick, rate) > beatOf(this.snapshotTick, rate);
    return withSnapshot || this.relay?.hasNews ? this.write(withSnapshot) : undefined;
  }

  private sendReliably(written: BitWriter, arrived: () => void): void {
    const message = new Uint8Array(written.byteLength + 1);
    message[0] = PAYLOAD_MESSAGE;
    message.set(written.toBytes(), 1);
    this.session.sendMessage(message, () => {
      this.awaitingReliable = false;
      arrived();
    });
  }

  private write(withSnapshot: boolean): () => void {
    const { match, snapshots, session } = this;
    const { state, game } = this.zone.simulation;
    const { tick } = state;
    payload.rewind(0);
    writeMatch(payload, match.number);
    const knowsTheTime = snapshots.ackedTick >= 0 && tick - snapshots.ackedTick <= BASELINE_TICKS;
    if (payload.flag(knowsTheTime)) writeNearTick(payload, tick);
    else payload.unsigned(tick, 8);

    const report = tick - this.reportTick >= REPORT_TICKS ? this.tightest : undefined;
    payload.flag(report !== undefined);
    if (report) {
      payload.signed(report.stamp - tick, 3);
      payload.signed(report.slack, 2);
      this.tightest = undefined;
      this.reportTick = tick;
    }

    const relayArrived = this.relay?.write(payload, tick, withSnapshot ? tick : snapshots.ackedTick);
    if (!this.relay) payload.flag(false);
    if (!payload.flag(withSnapshot)) return () => relayArrived?.();

    this.zone.snapshots.capture(state);
    this.snapshotTick = tick;
    // A predicted world needs each tick whole. Otherwise what does not fit may wait.
    const room = session.active?.link.reliable ? session.payloadLimitBytes : PAYLOAD_BYTES;
    const share = (game.interest?.bytesPerSecond ?? Number.POSITIVE_INFINITY) / this.settings.snapshotRate;
    const budget = game.sync.predict === "world" ? undefined : Math.min(share, room - payload.byteLength);
    const snapshotArrived = snapshots.write(payload, budget);
    return () => {
      relayArrived?.();
      snapshotArrived();
    };
  }
}

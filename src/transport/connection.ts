import { BitReader, WireError } from "../wire/bit-reader.ts";
import { BitWriter } from "../wire/bit-writer.ts";
import { ByteAllowance, type Urgency } from "./byte-allowance.ts";
import { type ControlPacket, readControl, writeControl } from "./control-packet.ts";
import { type Fate, Flight, WIDEST_WINDOW } from "./flight.ts";
import { type Ending, FRAMING_BYTES, isLocal, type Link } from "./link.ts";
import { NO_GAPS, Receipts, readGaps } from "./receipts.ts";

export type ConnectionState = "closed" | "listen" | "pending" | "accepting" | "open" | "closing";

const TIME_OUT_MS = 10_000;
const FIRST_RETRY_MS = 150;
const CONNECT_RETRIES = 5;
const CLOSE_RETRIES = 3;
/** Sync packets do not back off, so that play resumes soon after a blackout. */
const SYNC_RETRY_MS = 200;
/** A reliable link that is not being watched is acknowledged this late. Each packet costs a server more than its bytes do. */
const LAZY_ACK_MS = 1000;
/** What a host sends at most in that time, which the window must allow for. */
const LAZY_PACKETS = 64;
/** A reliable link is watched for this long after it opens, and after each sign of a queue. */
const WATCH_MS = 3000;
const STALLED_MS = 500;
/** A busy link must be left before the host lets go of the player's inputs, and before their window fills. */
const SILENT_MS = { busy: 300, idle: 1000 };

/** A reliable link needs acknowledgements only to measure itself, so it sends fewer. */
const TIMING = {
  datagram: { keepAliveMs: 250, ackWithinMs: 110, ackEveryMs: 0 },
  reliable: { keepAliveMs: 1000, ackWithinMs: 200, ackEveryMs: 60 },
};

const NUMBER_BITS = 12;
const NUMBER_MASK = (1 << NUMBER_BITS) - 1;
const HELD_BITS = 6;
const HELD_UNIT_MS = 2;
const HELD_TOO_LONG = (1 << HELD_BITS) - 1;

const writer = new BitWriter();

/**
 * The protocol on one link: handshake, sequence numbers, acknowledgements, keep-alive and close.
 * It never repeats data; it tells the sender which packets arrived. Those it hands up are in order.
 *
 * Feed it with `receive`, send with `send` while `hasRoom`, and call `poll` about once a tick, after sending.
 * Packets are counted from 1 here; on the wire the count is added to a random start, modulo 2³².
 */
export class Connection {
  readonly link: Link;
  readonly flight: Flight;
  readonly receipts = new Receipts();
  state: ConnectionState;
  ending: Ending | undefined;
  /** When the other end last showed that it hears us. */
  private ackedAtMs: number;
  heardAtMs: number;
  private readonly cap: ByteAllowance | undefined;
  private readonly start: number;
  private readonly timing: (typeof TIMING)["datagram"];
  private peerStart = 0;
  private sentAtMs: number;
  private ackSentAtMs = Number.NEGATIVE_INFINITY;
  private ackDueMs = Number.POSITIVE_INFINITY;
  /** The newest packet that we have reported on. */
  private reported = 0;
  /** Until when we acknowledge promptly, and until when we ask the other end to. */
  private watchUntilMs = 0;
  private askUntilMs = 0;
  private retries = 0;
  private retryAtMs = 0;
  /** The count of our newest sync packet. It has a number of its own, so no data is taken for delivered. */
  private syncing = 0;
  private closeReason = "";

  /** `start` is a random 32-bit number. A client connects at its first `poll`. */
  constructor(
    link: Link,
    role: "client" | "server",
    start: number,
    nowMs: number,
    capBytesPerSecond = Number.POSITIVE_INFINITY,
  ) {
    if (Number.isFinite(capBytesPerSecond)) this.cap = new ByteAllowance(capBytesPerSecond, nowMs);
    this.link = link;
    this.flight = new Flight(link.onLost);
    this.start = start >>> 0;
    this.timing = link.reliable ? TIMING.reliable : TIMING.datagram;
    this.state = role === "client" ? "pending" : "listen";
    this.heardAtMs = this.ackedAtMs = this.sentAtMs = this.retryAtMs = nowMs;
  }

  /** Whether the window takes another packet. */
  get canSend(): boolean {
    return this.state === "open" && this.flight.hasRoom(this.link.reliable ? LAZY_PACKETS : 0);
  }

  /** Whether a packet sent now would go straight through, rather than wait in a queue. */
  hasRoom(nowMs: number, urgency: Urgency): boolean {
    if (!this.canSend || (this.link.reliable && this.isStalled(nowMs))) return false;
    return this.flight.pacer.allows(nowMs, urgency) && this.cap?.allows(nowMs, urgency) !== false;
  }

  /** A reliable link keeps all that it is given, so a reader that has stopped must be given no more. */
  private isStalled(nowMs: number): boolean {
    const { quality, oldestAtMs = nowMs } = this.flight;
    const graceMs = STALLED_MS + (oldestAtMs < this.askUntilMs - LAZY_ACK_MS ? 0 : LAZY_ACK_MS);
    return nowMs - oldestAtMs > graceMs && nowMs - oldestAtMs > quality.rttMs + graceMs;
  }

  /** Whether the other end has stopped showing that it hears us. It is soon clear while there is traffic. */
  isSilent(nowMs: number): boolean {
    const { quality, oldestAtMs = nowMs } = this.flight;
    const quietMs = nowMs - this.ackedAtMs;
    const busyLimitMs = SILENT_MS.busy + 2 * quality.jitterMs;
    return quietMs > SILENT_MS.idle || Math.min(quietMs, nowMs - oldestAtMs - quality.rttMs) > busyLimitMs;
  }

  /** Returns a data packet's body, or undefined for any other packet. It throws only `WireError`. */
  receive(packet: Uint8Array, nowMs: number): BitReader | undefined {
    if (this.state === "closed") return undefined;
    const reader = new BitReader(packet);
    if (reader.flag()) return this.receiveData(reader, nowMs) ? reader : undefined;
    this.receiveControl(readControl(reader), nowMs);
    return undefined;
  }

  /** Asks that what has arrived be acknowledged, at the next `poll` if it is urgent. */
  oweAck(nowMs: number, urgent: boolean): void {
    const withinMs = this.isWatched(nowMs) ? this.timing.ackWithinMs : LAZY_ACK_MS;
    this.ackDueMs = Math.min(this.ackDueMs, nowMs + (urgent ? 0 : withinMs));
  }

  /** Whether the link is being measured closely. A reliable one is so only while either end suspects a queue. */
  isWatched(nowMs: number): boolean {
    return !this.link.reliable || nowMs < this.watchUntilMs;
  }

  /** Says that what comes over this link has been coming late. */
  watch(nowMs: number): void {
    this.watchUntilMs = nowMs + WATCH_MS;
    if (this.ackDueMs !== Number.POSITIVE_INFINITY) this.oweAck(nowMs, false);
  }

  send(nowMs: number, body?: BitWriter, fate?: Fate): void {
    const { receipts, flight } = this;
    const { reliable } = this.link;
    const asks = reliable && flight.pacer.isWary;
    const hasReport = !reliable || asks || receipts.newest !== this.reported;
    const acks = nowMs >= this.ackDueMs || (hasReport && nowMs - this.ackSentAtMs >= this.timing.ackEveryMs);
    writer.rewind(0);
    writer.flag(true);
    if (reliable) writer.flag(acks);
    else writer.bits(this.start + flight.sent + 1, NUMBER_BITS);
    if (acks) {
      writer.bits(this.peerStart + receipts.newest, NUMBER_BITS);
      writer.bits(
        Math.min(HELD_TOO_LONG, Math.round((nowMs - receipts.newestAtMs) / HELD_UNIT_MS)),
        HELD_BITS,
      );
      if (!reliable) receipts.writeGaps(writer);
      else if (writer.flag(asks)) this.askUntilMs = nowMs + WATCH_MS;
      this.reported = receipts.newest;
      this.ackSentAtMs = nowMs;
      this.ackDueMs = Number.POSITIVE_INFINITY;
    }
    if (body) writer.appendWriter(body);
    this.cap?.spend(writer.byteLength, nowMs);
    // Bare acknowledgements cannot be held back. Charging for them could use up all of a low rate.
    flight.add(nowMs, body ? writer.byteLength + FRAMING_BYTES[this.link.kind] : 0, receipts.newest, fate);
    this.sentAtMs = nowMs;
    this.link.send(this.link.copies ? writer.peek() : writer.toBytes());
  }

  /** Runs the timers: retries, acknowledgements, keep-alive and time-out. */
  poll(nowMs: number): void {
    if (this.state === "closed") return;
    if (nowMs - this.heardAtMs > TIME_OUT_MS && !isLocal(this.link))
      this.end({ cause: "lost", reason: "The connection timed out." });
    else if (this.state === "open") this.pollOpen(nowMs);
    else if (this.state !== "listen" && nowMs >= this.retryAtMs) this.retry(nowMs);
  }

  /** Until when `poll` has nothing to do, unless a packet comes or is sent. */
  get idleUntilMs(): number {
    if (this.state !== "open" || !this.canSend) return 0;
    return Math.min(this.ackDueMs, this.sentAtMs + this.timing.keepAliveMs);
  }

  /** Tells the other end, and waits a little for its answer. */
  close(reason: string, nowMs: number): void {
    if (this.state === "closing") return;
    this.closeReason = reason;
    if (this.state === "open") this.enter("closing", nowMs);
    else this.abort({ cause: "closed", reason });
  }

  /** Tells the other end once, and ends without waiting. */
  abort(ending: Ending): void {
    if (this.state !== "closed" && this.state !== "listen") this.sendControl("reset", ending.reason);
    this.end(ending);
  }

  /** Ends without a word, as when the socket is already gone. */
  end(ending: Ending): void {
    if (this.state === "closed") return;
    this.state = "closed";
    this.ending = ending;
    this.link.close(ending);
  }

  private pollOpen(nowMs: number): void {
    const { flight } = this;
    if (this.canSend || this.link.reliable) {
      if (flight.sent - flight.settled >= 2 * WIDEST_WINDOW) {
        this.abort({ cause: "lost", reason: "The other end stopped acknowledging." });
      } else if (nowMs >= this.ackDueMs || nowMs - this.sentAtMs >= this.timing.keepAliveMs) {
        this.send(nowMs);
      }
    } else if (this.syncing !== flight.sent || nowMs >= this.retryAtMs) {
      // A whole window went unanswered, and 12 bits would soon be ambiguous: agree on the full number.
      if (this.syncing !== flight.sent) flight.add(nowMs, 0, 0);
      this.syncing = flight.sent;
      this.retryAtMs = nowMs + SYNC_RETRY_MS;
      this.link.send(
        writeControl({ type: "sync", sequence: this.start + this.syncing, ack: this.peerStart }),
      );
    }
  }

  private enter(state: "accepting" | "closing", nowMs: number): void {
    this.state = state;
    this.retries = 0;
    this.retry(nowMs);
  }

  private retry(nowMs: number): void {
    const closing = this.state === "closing";
    if (this.retries > (closing ? CLOSE_RETRIES : CONNECT_RETRIES)) {
      this.end(
        closing
          ? { cause: "closed", reason: this.closeReason }
          : { cause: "lost", reason: "There was no answer." },
      );
      return;
    }
    this.retryAtMs = nowMs + (FIRST_RETRY_MS << this.retries++);
    this.sendControl(closing ? "close" : this.state === "pending" ? "connect" : "accept", this.closeReason);
  }

  private sendControl(type: ControlPacket["type"], reason?: string): void {
    this.link.send(writeControl({ type, sequence: this.start, ack: this.peerStart, reason }));
  }

  private receiveControl({ type, sequence, ack, reason = "" }: ControlPacket, nowMs: number): void {
    if (type === "connect") {
      if (this.state === "listen") {
        this.peerStart = sequence;
        this.heardAtMs = nowMs;
        this.enter("accepting", nowMs);
      } else if (this.state === "accepting" && sequence === this.peerStart) this.sendControl("accept");
      return;
    }
    // Echoing our start shows that the packet belongs to this connection.
    if (ack !== this.start || this.state === "listen") return;
    this.heardAtMs = nowMs;

    if (type === "close" || type === "reset") {
      if (type === "close") this.sendControl("reset", reason);
      this.end({ cause: "closed", reason: this.state === "closing" ? this.closeReason : reason });
    } else if (type === "accept") {
      if (this.state === "pending") {
        this.peerStart = sequence;
        this.open(nowMs);
      }
      this.sendControl("ack");
    } else if (type === "ack") {
      if (this.state === "accepting") this.open(nowMs);
    } else if (this.link.reliable || this.state !== "open") {
      if (this.link.reliable) throw new WireError("a reliable link needs no sync packet");
    } else if (type === "sync") {
      const ahead = (sequence - this.peerStart - this.receipts.newest) | 0;
      if (ahead > 0) this.receipts.add(this.receipts.newest + ahead, nowMs);
      this.link.send(writeControl({ type: "syncAck", sequence, ack: this.peerStart }));
    } else if (this.syncing > this.flight.settled && sequence === (this.start + this.syncing) >>> 0) {
      this.flight.settle(this.syncing, [{ first: 0, last: this.syncing - 1 }], nowMs);
      this.ackedAtMs = nowMs;
    }
  }

  private open(nowMs: number): void {
    this.state = "open";
    this.ackedAtMs = nowMs;
    this.watchUntilMs = this.askUntilMs = nowMs + WATCH_MS;
  }

  private receiveData(reader: BitReader, nowMs: number): boolean {
    const { receipts, flight } = this;
    const { reliable } = this.link;
    if (this.state === "listen" || this.state === "pending") {
      if (reliable) throw new WireError("data came before the handshake");
      return false;
    }
    const ahead = reliable ? 1 : (reader.bits(NUMBER_BITS) - this.peerStart - receipts.newest) & NUMBER_MASK;
    if (ahead === 0 || ahead >= 2 * WIDEST_WINDOW) return false;

    if (!reliable || reader.flag()) {
      const through =
        flight.settled + ((reader.bits(NUMBER_BITS) - this.start - flight.settled) & NUMBER_MASK);
      if (through > flight.sent) {
        if (reliable) throw new WireError("a packet that was never sent is acknowledged");
        return false;
      }
      const held = reader.bits(HELD_BITS);
      const gaps = reliable ? NO_GAPS : readGaps(reader, through);
      if (reliable && reader.flag()) this.watch(nowMs);
      if (through > flight.settled) this.ackedAtMs = nowMs;
      flight.settle(through, gaps, nowMs, held === HELD_TOO_LONG ? undefined : held * HELD_UNIT_MS);
      receipts.forgetThrough(flight.reportArrived);
    }
    if (this.state === "accepting") this.open(nowMs);
    receipts.add(receipts.newest + ahead, nowMs);
    this.heardAtMs = nowMs;
    return true;
  }
}

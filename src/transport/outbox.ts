import { BitWriter } from "../wire/bit-writer.ts";
import type { Connection } from "./connection.ts";
import type { Fate } from "./flight.ts";
import { fragmentCount, PAYLOAD_BYTES, writeFragment } from "./fragments.ts";
import { NewestSender } from "./newest-channel.ts";
import { type OutgoingChunk, ReliableSender } from "./reliable-channel.ts";

/** Messages wait for company until the first is `ms` old or there are `count`, whichever comes first. */
export interface Gathering {
  readonly ms: number;
  readonly count: number;
}

const PACKETS_PER_POLL = 16;
/** Each end acts only once a tick. */
const REPEAT_MARGIN_MS = 35;
/** After these the link is more likely down than lossy, and its keep-alives will tell. */
const MOST_REPEATS = 3;

const body = new BitWriter();

/** Makes the bodies of data packets: reliable chunks, then unreliable messages, then at most one payload. */
export class Outbox {
  readonly reliable = new ReliableSender();
  readonly newest = new NewestSender();
  private readonly gathering: Gathering;
  private sentAtMs = 0;
  private repeats = 0;
  private waitingSinceMs: number | undefined;

  constructor(gathering: Gathering) {
    this.gathering = gathering;
  }

  /** Messages that have yet to leave. */
  get waiting(): number {
    return this.reliable.waiting + this.newest.waiting;
  }

  /**
   * When to send the last few messages again, unasked. A loss shows only in the acknowledgement of a later packet,
   * and between the turns of a game the next may be a keep-alive that is far off.
   */
  repeatAtMs({ link, flight }: Connection): number {
    if (link.reliable) return Number.POSITIVE_INFINITY;
    const { reliable } = this;
    const isTail = !reliable.idle && reliable.waiting === 0 && reliable.backlogBytes <= PAYLOAD_BYTES;
    if (!isTail || this.repeats >= MOST_REPEATS) return Number.POSITIVE_INFINITY;
    return this.sentAtMs + flight.quality.rttMs + 2 * flight.quality.jitterMs + REPEAT_MARGIN_MS;
  }

  /** Sends a payload now. Messages that are waiting ride along as far as they fit. */
  sendPayload(connection: Connection, payload: BitWriter, nowMs: number, fate?: Fate): void {
    if (connection.link.reliable) {
      this.sendPacket(connection, nowMs, payload);
      fate?.(true);
    } else if (payload.byteLength <= PAYLOAD_BYTES) {
      this.sendPacket(connection, nowMs, payload, fate);
    } else {
      this.sendFragments(connection, nowMs, payload.toBytes(), fate);
    }
  }

  /** Sends the messages that have waited long enough. */
  poll(connection: Connection, nowMs: number): void {
    if (nowMs >= this.repeatAtMs(connection)) {
      this.repeats++;
      this.reliable.resendAll();
    }
    if (this.waiting === 0) return;
    this.waitingSinceMs ??= nowMs;
    if (nowMs - this.waitingSinceMs < this.gathering.ms && this.waiting < this.gathering.count) return;
    for (let left = PACKETS_PER_POLL; left > 0 && this.waiting > 0; left--) {
      if (!connection.hasRoom(nowMs, "message") || !this.sendPacket(connection, nowMs)) break;
    }
  }

  private sendPacket(connection: Connection, nowMs: number, payload?: BitWriter, fate?: Fate): boolean {
    const room = PAYLOAD_BYTES - (payload?.byteLength ?? 0);
    body.rewind(0);
    const chunks = this.reliable.write(body, room);
    const messages = this.newest.write(body, room);
    if (this.waiting === 0) this.waitingSinceMs = undefined;
    if (chunks.length + messages === 0 && !payload) return false;
    body.flag(payload !== undefined);
    if (payload) {
      if (!connection.link.reliable) body.flag(false);
      body.appendWriter(payload);
    }
    if (!this.reliable.idle) this.sentAtMs = nowMs;
    connection.send(nowMs, body, chunks.length > 0 ? this.settling(chunks, fate) : fate);
    return true;
  }

  private settling(chunks: readonly OutgoingChunk[], fate: Fate | undefined): Fate {
    return (delivered) => {
      this.reliable.settle(chunks, delivered);
      this.repeats = 0;
      fate?.(delivered);
    };
  }

  private sendFragments(connection: Connection, nowMs: number, payload: Uint8Array, fate?: Fate): void {
    const count = fragmentCount(payload.length);
    let [settled, whole] = [0, true];
    for (let index = 0; index < count; index++) {
      body.rewind(0);
      // No messages of either kind; a payload; in fragments.
      body.bits(0b1100, 4);
      writeFragment(body, payload, index);
      connection.send(nowMs, body, (delivered) => {
        whole &&= delivered;
        if (++settled === count) fate?.(whole);
      });
    }
  }
}

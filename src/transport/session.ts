import { WireError } from "../wire/bit-reader.ts";
import type { BitWriter } from "../wire/bit-writer.ts";
import type { Urgency } from "./byte-allowance.ts";
import { Connection } from "./connection.ts";
import type { Fate } from "./flight.ts";
import { MOST_FRAGMENTS, PAYLOAD_BYTES } from "./fragments.ts";
import { Inbox, type SessionReader } from "./inbox.ts";
import { type Ending, isLocal, type Link } from "./link.ts";
import { type Gathering, Outbox } from "./outbox.ts";

export interface SessionOptions {
  readonly role: "client" | "server";
  /** The longest reliable message that this end accepts. */
  readonly messageLimitBytes: number;
  /** Random 32-bit numbers, for initial sequence numbers. */
  readonly random: () => number;
  /** The most that this end sends, headers included. */
  readonly capBytesPerSecond?: number;
  /** Without it, messages leave at the next `poll`. */
  readonly gathering?: Gathering;
  /** Hears of whatever may make `idleUntilMs` sooner, apart from its owner's payloads and polls. */
  readonly onStir?: () => void;
}

/** What the owner of a socket calls as things happen to it. */
export interface LinkPort {
  receive(packet: Uint8Array, nowMs: number): void;
  /** The socket is gone. A `lost` link may be replaced; any other ending ends the session. */
  end(ending: Ending): void;
}

/** How long a session outlives its last link, waiting for another. */
const GRACE_MS = 30_000;
const BACKLOG_LIMIT_BYTES = 16 << 20;
/** How long `close` waits for reliable messages to arrive. */
const DRAIN_MS = 2000;

/**
 * One client's conversation with a host, over whichever of its links works best at the moment.
 * Each end chooses its own link to send on, and reads from all.
 *
 * Once a tick: `sendPayload` if there is news and `canSend`, then `poll`.
 */
export class Session {
  ending: Ending | undefined;
  /** Goes up when the sending link changes. What was sent before may not have arrived, whatever its fate said. */
  epoch = 0;
  /** The connection that this end sends on. */
  active: Connection | undefined;
  readonly traffic = { sentBytes: 0, receivedBytes: 0, sentPackets: 0 };
  private readonly options: SessionOptions;
  private readonly outbox: Outbox;
  private readonly inbox: Inbox;
  private connections: Connection[] = [];
  private heardAtMs: number;
  private closing: { readonly reason: string; readonly byMs: number } | undefined;

  constructor(options: SessionOptions, reader: SessionReader, nowMs: number) {
    this.options = options;
    this.outbox = new Outbox(options.gathering ?? { ms: 0, count: 1 });
    this.inbox = new Inbox(reader, options.messageLimitBytes);
    this.heardAtMs = nowMs;
  }

  /** Whether there is a link with room for a payload. If not, skip a turn: nothing is queued. */
  canSend(nowMs: number, urgency: Urgency = "state"): boolean {
    return this.active?.hasRoom(nowMs, urgency) === true && this.closing === undefined;
  }

  /** How long the other end has been silent. */
  silenceMs(nowMs: number): number {
    return nowMs - this.heardAtMs;
  }

  /** Adds a link, in place of any other of its kind. */
  attach(link: Link, nowMs: number): LinkPort {
    const { traffic } = this;
    const counted: Link = {
      kind: link.kind,
      reliable: link.reliable,
      copies: link.copies,
      close: (ending) => link.close(ending),
      onLost: link.onLost,
      send(packet) {
        traffic.sentBytes += packet.length;
        traffic.sentPackets++;
        link.send(packet);
      },
    };
    const { role, random, capBytesPerSecond } = this.options;
    const connection = new Connection(counted, role, random(), nowMs, capBytesPerSecond);
    for (const other of this.connections) {
      if (other.link.kind === link.kind) other.end({ cause: "lost", reason: "A newer link took its place." });
    }
    this.connections.push(connection);
    if (this.ending) connection.end(this.ending);
    connection.poll(nowMs);
    this.options.onStir?.();
    return {
      receive: (packet, atMs) => this.receive(connection, packet, atMs),
      end: (ending) => {
        connection.end(ending);
        this.reap(connection);
        this.options.onStir?.();
      },
    };
  }

  /** Queues a reliable message. It leaves with the next payload, or once it has been gathered. */
  sendMessage(message: Uint8Array, onDelivered?: () => void): void {
    if (this.ending) return;
    this.options.onStir?.();
    this.outbox.reliable.add(message, onDelivered);
    if (this.outbox.reliable.backlogBytes > BACKLOG_LIMIT_BYTES) {
      this.abort({ cause: "closed", reason: "The connection is too slow to keep up." });
    }
  }

  /** Queues a message that may be lost, and that never arrives after a newer one. */
  sendNewest(message: Uint8Array): void {
    this.options.onStir?.();
    this.outbox.newest.add(message);
  }

  /** The longest payload that the sending link takes. */
  get payloadLimitBytes(): number {
    return this.active?.link.reliable ? 1 << 16 : MOST_FRAGMENTS * PAYLOAD_BYTES;
  }

  /** Sends an unreliable payload now. On a reliable link it counts as delivered at once. */
  sendPayload(payload: BitWriter, nowMs: number, fate?: Fate): void {
    const connection = this.active;
    if (!connection) throw new Error("a payload was sent with no link; ask canSend first");
    if (payload.byteLength > this.payloadLimitBytes) throw new RangeError("a payload is past its limit");
    this.outbox.sendPayload(connection, payload, nowMs, fate);
  }

  /** Chooses the link, sends waiting messages and runs the timers. */
  poll(nowMs: number): void {
    if (this.ending) return;
    this.chooseLink(nowMs);
    if (this.active) this.outbox.poll(this.active, nowMs);
    const { closing } = this;
    if (closing && (this.outbox.reliable.idle || nowMs >= closing.byMs)) {
      if (this.active) this.active.close(closing.reason, nowMs);
      else if (this.connections.length === 0) this.abort({ cause: "closed", reason: closing.reason });
    }
    for (const connection of this.connections) {
      connection.poll(nowMs);
      this.reap(connection);
    }
    const isOverdue = this.silenceMs(nowMs) > GRACE_MS && !this.connections.some(({ link }) => isLocal(link));
    if (isOverdue) this.abort({ cause: "lost", reason: "The connection was lost." });
  }

  /** Until when `poll` has nothing to send, unless a packet comes. */
  get idleUntilMs(): number {
    if (this.ending || this.closing || (this.active && this.outbox.waiting > 0)) return 0;
    let untilMs = this.active ? this.outbox.repeatAtMs(this.active) : Number.POSITIVE_INFINITY;
    for (const connection of this.connections) untilMs = Math.min(untilMs, connection.idleUntilMs);
    return untilMs;
  }

  /** Ends the session once its reliable messages have arrived. Keep polling until `ending` is set. */
  close(reason: string, nowMs: number): void {
    this.options.onStir?.();
    this.closing ??= { reason, byMs: nowMs + DRAIN_MS };
  }

  /** Ends the session now. The other end is told once. */
  abort(ending: Ending): void {
    if (this.ending) return;
    this.options.onStir?.();
    this.ending = ending;
    this.active = undefined;
    for (const connection of this.connections) connection.abort(ending);
    this.connections = [];
  }

  private reap(connection: Connection): void {
    const { ending } = connection;
    if (!ending) return;
    this.connections = this.connections.filter((other) => other !== connection);
    if (ending.cause !== "lost") this.abort(ending);
  }

  private chooseLink(nowMs: number): void {
    let best: Connection | undefined;
    let bestRank = 0;
    for (const connection of this.connections) {
      if (connection.state !== "open" && connection.state !== "closing") continue;
      const rank = connection.link.reliable ? 2 : connection.isSilent(nowMs) ? 1 : 3;
      if (rank <= bestRank) continue;
      best = connection;
      bestRank = rank;
    }
    if (best === this.active) return;
    this.active = best;
    this.epoch++;
    this.outbox.reliable.resendAll();
  }

  private receive(connection: Connection, packet: Uint8Array, nowMs: number): void {
    this.traffic.receivedBytes += packet.length;
    this.options.onStir?.();
    try {
      const body = connection.receive(packet, nowMs);
      this.heardAtMs = Math.max(this.heardAtMs, connection.heardAtMs);
      if (body) this.inbox.read(connection, body, nowMs);
    } catch (error) {
      if (!(error instanceof WireError)) throw error;
      this.abort({ cause: "refused", reason: `A malformed message was received: ${error.message}.` });
    }
    this.reap(connection);
  }
}

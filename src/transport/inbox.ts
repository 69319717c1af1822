import type { BitReader } from "../wire/bit-reader.ts";
import type { Connection } from "./connection.ts";
import { Reassembly } from "./fragments.ts";
import { NewestReceiver } from "./newest-channel.ts";
import { ReliableReceiver } from "./reliable-channel.ts";

/** Gets what arrives. Either method may throw `WireError`, which ends the session as refused. */
export interface SessionReader {
  /** A message from either channel. */
  message(bytes: Uint8Array, nowMs: number): void;
  /** None is repeated, and on one link none is older than the last. */
  payload(reader: BitReader, nowMs: number): void;
}

/** Reads the bodies that an `Outbox` made. */
export class Inbox {
  private readonly reader: SessionReader;
  private readonly reliable: ReliableReceiver;
  private readonly newest = new NewestReceiver();
  private readonly reassemblies = new WeakMap<Connection, Reassembly>();

  constructor(reader: SessionReader, messageLimitBytes: number) {
    this.reader = reader;
    this.reliable = new ReliableReceiver(messageLimitBytes);
  }

  read(connection: Connection, body: BitReader, nowMs: number): void {
    // A packet that only acknowledges may end before these three bits.
    if (body.bitsLeft < 3) return;
    const deliver = (message: Uint8Array): void => this.reader.message(message, nowMs);
    const hadChunks = this.reliable.read(body, deliver);
    const hadMessages = this.newest.read(body, deliver);
    const hasPayload = body.flag();
    if (hadChunks || hadMessages || hasPayload) connection.oweAck(nowMs, hadChunks);
    if (!hasPayload) return;
    const payload = !connection.link.reliable && body.flag() ? this.reassemble(connection, body) : body;
    if (payload) this.reader.payload(payload, nowMs);
  }

  private reassemble(connection: Connection, body: BitReader): BitReader | undefined {
    const reassembly = this.reassemblies.get(connection) ?? new Reassembly();
    this.reassemblies.set(connection, reassembly);
    return reassembly.read(body, connection.receipts.newest);
  }
}

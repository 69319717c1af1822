/** Messages that arrive once and in order, over packets that may not. Large ones are compressed and split. */
import { deflateSync, inflateSync } from "fflate";
import { BitReader, WireError } from "../wire/bit-reader.ts";
import { BitWriter } from "../wire/bit-writer.ts";

const CHUNK_BYTES = 1024;
const ID_BITS = 16;
/** Chunks that may be on their way at once, which bounds what the receiver holds out of order. */
const WINDOW_CHUNKS = 256;
const COMPRESS_FROM_BYTES = 256;
/** Deflate cannot shrink anything by more than this. */
const BEST_RATIO = 1032;

export interface Chunk {
  readonly id: number;
  readonly bytes: Uint8Array;
  /** `more` of its message follows, or it ends a `plain` or a `deflated` one. */
  readonly kind: (typeof KINDS)[number];
}

const KINDS = ["more", "plain", "deflated"] as const;

export interface OutgoingChunk extends Chunk {
  state: "waiting" | "sent" | "delivered";
  readonly onDelivered: (() => void) | undefined;
}

function deflated(message: Uint8Array): Uint8Array | undefined {
  if (message.length < COMPRESS_FROM_BYTES) return undefined;
  const writer = new BitWriter();
  writer.unsigned(message.length, 8);
  writer.bytes(deflateSync(message, { level: 3 }));
  return writer.byteLength < message.length ? writer.toBytes() : undefined;
}

export class ReliableSender {
  /** Bytes that have not been acknowledged. */
  backlogBytes = 0;
  /** Chunks that need sending, for the first time or again. */
  waiting = 0;
  private readonly chunks: OutgoingChunk[] = [];
  private nextId = 0;

  /** `onDelivered` runs once this message, and every one before it, has arrived. */
  add(message: Uint8Array, onDelivered?: () => void): void {
    const packed = deflated(message);
    const bytes = packed ?? message;
    for (let at = 0; at === 0 || at < bytes.length; at += CHUNK_BYTES) {
      const last = at + CHUNK_BYTES >= bytes.length;
      this.chunks.push({
        id: this.nextId++,
        bytes: bytes.slice(at, at + CHUNK_BYTES),
        kind: last ? (packed ? "deflated" : "plain") : "more",
        state: "waiting",
        onDelivered: last ? onDelivered : undefined,
      });
      this.waiting++;
    }
    this.backlogBytes += bytes.length;
  }

  get idle(): boolean {
    return this.chunks.length === 0;
  }

  /** Writes waiting chunks while the writer stays within `limitBytes`, and returns them for `settle`. */
  write(writer: BitWriter, limitBytes: number): OutgoingChunk[] {
    const written: OutgoingChunk[] = [];
    for (let index = 0; index < WINDOW_CHUNKS && this.waiting > 0; index++) {
      const chunk = this.chunks[index];
      if (chunk?.state !== "waiting") continue;
      const mark = writer.bitLength;
      writer.flag(true);
      writer.bits(chunk.id, ID_BITS);
      writer.bits(KINDS.indexOf(chunk.kind), 2);
      writer.bytes(chunk.bytes);
      if (writer.byteLength > limitBytes) {
        writer.rewind(mark);
        break;
      }
      chunk.state = "sent";
      this.waiting--;
      written.push(chunk);
    }
    writer.flag(false);
    return written;
  }

  settle(chunks: readonly OutgoingChunk[], delivered: boolean): void {
    for (const chunk of chunks) {
      if (chunk.state === "delivered") continue;
      if (chunk.state === "waiting") this.waiting--;
      if (!delivered) this.waiting++;
      chunk.state = delivered ? "delivered" : "waiting";
    }
    while (this.chunks[0]?.state === "delivered") {
      const { bytes, onDelivered } = this.chunks[0];
      this.chunks.shift();
      this.backlogBytes -= bytes.length;
      onDelivered?.();
    }
  }

  /** Sends again whatever is on its way, as when its link is given up. */
  resendAll(): void {
    this.settle(this.chunks.slice(0, WINDOW_CHUNKS), false);
  }
}

export class ReliableReceiver {
  private readonly limitBytes: number;
  private readonly early = new Map<number, Chunk>();
  private parts: Uint8Array[] = [];
  private partBytes = 0;
  private nextId = 0;

  /** A message longer than `limitBytes`, packed or unpacked, is refused. */
  constructor(limitBytes: number) {
    this.limitBytes = limitBytes;
  }

  /** Reads a packet's chunks, delivers the messages that they complete, and returns whether it had any. */
  read(reader: BitReader, deliver: (message: Uint8Array) => void): boolean {
    let any = false;
    while (reader.flag()) {
      any = true;
      const ahead = (reader.bits(ID_BITS) - this.nextId) & ((1 << ID_BITS) - 1);
      const kind = KINDS[reader.bits(2)];
      const bytes = reader.bytes();
      if (
        kind === undefined ||
        bytes.length > CHUNK_BYTES ||
        (kind === "more" && bytes.length < CHUNK_BYTES)
      ) {
        throw new WireError("a piece of a message is malformed");
      }
      if (ahead < WINDOW_CHUNKS)
        this.early.set(this.nextId + ahead, { id: this.nextId + ahead, kind, bytes });
    }
    for (let chunk = this.early.get(this.nextId); chunk; chunk = this.early.get(this.nextId)) {
      this.early.delete(this.nextId++);
      this.parts.push(chunk.bytes);
      this.partBytes += chunk.bytes.length;
      this.checkSize(this.partBytes);
      if (chunk.kind !== "more") deliver(chunk.kind === "plain" ? this.join() : this.inflate(this.join()));
    }
    return any;
  }

  private join(): Uint8Array {
    const message = new Uint8Array(this.partBytes);
    for (const [index, part] of this.parts.entries()) message.set(part, index * CHUNK_BYTES);
    this.parts = [];
    this.partBytes = 0;
    return message;
  }

  private inflate(packed: Uint8Array): Uint8Array {
    const reader = new BitReader(packed);
    const length = reader.unsigned(8);
    this.checkSize(length);
    const bytes = reader.bytes();
    let message: Uint8Array | undefined;
    try {
      // One spare byte shows a message that is longer than it claims.
      if (length <= bytes.length * BEST_RATIO)
        message = inflateSync(bytes, { out: new Uint8Array(length + 1) });
    } catch {
      message = undefined;
    }
    if (message?.length !== length) throw new WireError("a compressed message is corrupt");
    return message;
  }

  private checkSize(bytes: number): void {
    if (bytes > this.limitBytes) throw new WireError(`a message is longer than ${this.limitBytes} bytes`);
  }
}

/** Messages that are sent once. Some may be lost, but none arrives twice or after a newer one. */
import type { BitReader } from "../wire/bit-reader.ts";
import type { BitWriter } from "../wire/bit-writer.ts";

const LONGEST_NEWEST_BYTES = 1000;
/** While the link is congested, the oldest give way to these many. */
const MOST_WAITING = 128;
const BATCH_BITS = 16;

export class NewestSender {
  private readonly messages: Uint8Array[] = [];
  private batch = 0;

  get waiting(): number {
    return this.messages.length;
  }

  add(message: Uint8Array): void {
    if (message.length > LONGEST_NEWEST_BYTES) {
      throw new Error(
        `an unreliable message holds at most ${LONGEST_NEWEST_BYTES} bytes, not ${message.length}`,
      );
    }
    if (this.messages.push(message) > MOST_WAITING) this.messages.shift();
  }

  /** Writes waiting messages while the writer stays within `limitBytes`, and returns how many. */
  write(writer: BitWriter, limitBytes: number): number {
    let count = 0;
    for (const message of this.messages) {
      const mark = writer.bitLength;
      writer.flag(true);
      if (count === 0) writer.bits(this.batch + 1, BATCH_BITS);
      writer.bytes(message);
      if (writer.byteLength > limitBytes) {
        writer.rewind(mark);
        break;
      }
      count++;
    }
    writer.flag(false);
    if (count === 0) return 0;
    this.batch++;
    this.messages.splice(0, count);
    return count;
  }
}

/** Each link keeps its own packets in order. Numbering the batches keeps them so across a change of link. */
export class NewestReceiver {
  private batch = 0;

  /** Delivers a packet's messages unless they are stale, and returns whether it had any. */
  read(reader: BitReader, deliver: (message: Uint8Array) => void): boolean {
    if (!reader.flag()) return false;
    const ahead = ((reader.bits(BATCH_BITS) - this.batch) << (32 - BATCH_BITS)) >> (32 - BATCH_BITS);
    if (ahead > 0) this.batch += ahead;
    do {
      const message = reader.bytes();
      if (ahead > 0) deliver(message);
    } while (reader.flag());
    return true;
  }
}

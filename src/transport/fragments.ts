/** A payload too long for one datagram goes in several that follow each other, and arrives whole or not at all. */
import { BitReader } from "../wire/bit-reader.ts";
import { BitWriter } from "../wire/bit-writer.ts";
import { MAX_DATAGRAM_BYTES } from "./link.ts";

/** What one datagram holds beside the longest header, and the sealing of a raw UDP link. */
export const PAYLOAD_BYTES = MAX_DATAGRAM_BYTES - 70;
const INDEX_BITS = 3;
export const MOST_FRAGMENTS = 1 << INDEX_BITS;

export function fragmentCount(bytes: number): number {
  return Math.ceil(bytes / PAYLOAD_BYTES);
}

export function writeFragment(writer: BitWriter, payload: Uint8Array, index: number): void {
  writer.bits(index, INDEX_BITS);
  writer.flag(index === fragmentCount(payload.length) - 1);
  writer.bytes(payload.subarray(index * PAYLOAD_BYTES, (index + 1) * PAYLOAD_BYTES));
}

export class Reassembly {
  private readonly joined = new BitWriter();
  private nextIndex = 0;
  private nextPacket = 0;

  /** `packet` is the count of the packet that the fragment came in. Returns the payload once it is whole. */
  read(reader: BitReader, packet: number): BitReader | undefined {
    const index = reader.bits(INDEX_BITS);
    const last = reader.flag();
    const bytes = reader.bytes();
    if (index === 0) this.joined.rewind(0);
    else if (index !== this.nextIndex || packet !== this.nextPacket) return undefined;
    this.joined.append(bytes, bytes.length * 8);
    this.nextIndex = index + 1;
    this.nextPacket = packet + 1;
    return last ? new BitReader(this.joined.toBytes()) : undefined;
  }
}

/** Every payload starts by naming its match, so that one from the match before is not taken for this one. */
import type { BitReader } from "../wire/bit-reader.ts";
import type { BitWriter } from "../wire/bit-writer.ts";

const MATCH_BITS = 2;

/** The first byte of a reliable message that holds a payload. The other kind is JSON, which starts with `{`. */
export const PAYLOAD_MESSAGE = 0;

export function writeMatch(writer: BitWriter, match: number): void {
  writer.bits(match, MATCH_BITS);
}

export function isOfMatch(reader: BitReader, match: number): boolean {
  return reader.bits(MATCH_BITS) === match % (1 << MATCH_BITS);
}

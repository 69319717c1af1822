/** Every payload starts by naming its match, so that one from the match before is not taken for this one. */
import type { BitReader } from "../wire/bit-reader.ts";
import { BitWriter } from "../wire/bit-writer.ts";

const MATCH_BITS = 2;

/** The first byte of a message says what it is: one of these, or the `{` of JSON. */
export const PAYLOAD_MESSAGE = 0;
export const GAME_MESSAGE = 1;
export const LOCKSTEP_MESSAGE = 2;
export const ORDER_MESSAGE = 3;

export function writeMatch(writer: BitWriter, match: number): void {
  writer.bits(match, MATCH_BITS);
}

/** Starts a reliable message that belongs to one match. */
export function matchMessage(marker: number, match: number): BitWriter {
  const writer = new BitWriter();
  writer.bits(marker, 8);
  writeMatch(writer, match);
  return writer;
}

export function isOfMatch(reader: BitReader, match: number): boolean {
  return reader.bits(MATCH_BITS) === match % (1 << MATCH_BITS);
}

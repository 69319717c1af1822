/** A range-coded stream as the last thing in a packet, where it needs no length and no closing zeros. */
import type { BitReader } from "./bit-reader.ts";
import type { BitWriter } from "./bit-writer.ts";
import type { Decoder, Encoder } from "./range-coder.ts";

const CLOSING_BYTES = 3;

/** The coder's bytes count from their highest bit, and a packet's from their lowest. */
const MIRRORED = Uint8Array.from({ length: 256 }, (_, byte) => {
  let mirrored = 0;
  for (let bit = 0; bit < 8; bit++) mirrored |= ((byte >> bit) & 1) << (7 - bit);
  return mirrored;
});

let stream = new Uint8Array(256);

/** Ends the encoder's stream, and writes it. Nothing may follow but zeros. */
export function writeTail(writer: BitWriter, encoder: Encoder): void {
  const bytes = encoder.finishRoundly();
  for (let at = 0; at < bytes.length; at++) bytes[at] = MIRRORED[bytes[at] ?? 0] ?? 0;
  let length = bytes.length;
  while (length > bytes.length - CLOSING_BYTES && bytes[length - 1] === 0) length--;
  const zeros = length > bytes.length - CLOSING_BYTES ? Math.clz32(bytes[length - 1] ?? 0) - 24 : 0;
  writer.append(bytes, length * 8 - zeros);
}

/** Opens the decoder on all that is left to read. It is good until the next call. */
export function readTail(reader: BitReader, decoder: Decoder): void {
  const length = Math.ceil(reader.bitsLeft / 8) + CLOSING_BYTES;
  if (stream.length < length) stream = new Uint8Array(length * 2);
  for (let at = 0; at < length; at++) stream[at] = MIRRORED[reader.bits(Math.min(8, reader.bitsLeft))] ?? 0;
  decoder.open(stream.subarray(0, length));
}

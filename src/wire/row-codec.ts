/** Writes a row of words as its differences from a guess that both ends can make. */
import { type BitReader, WireError } from "./bit-reader.ts";
import { type BitWriter, bitsFor } from "./bit-writer.ts";
import type { Lane } from "./field.ts";
import { hashText } from "./hash.ts";

/** Past this many lanes, listing the ones that differ is shorter than a bit for each. */
const MASKED_LANES = 12;
const RESIDUAL_ORDER = 2;

export interface TextWriter {
  write(writer: BitWriter, text: string): void;
}

export interface TextReader {
  read(reader: BitReader): string;
}

export interface Rows {
  readonly words: Int32Array;
  readonly texts: string[];
}

/** No row of these lanes is longer than this, with its strings spelt out. */
export function longestRowBytes(lanes: readonly Lane[]): number {
  const bitsOf = ({ min, max, change, maxLength = 0 }: Lane): number => {
    const rangeBits = bitsFor(Math.max(max, 0) - Math.min(min, 0));
    return change === "text" ? 16 + 24 * maxLength : change === "jumps" ? rangeBits : 2 * rangeBits + 3;
  };
  // Saying which lanes differ takes two bits for each at most, and an end mark.
  return Math.ceil(lanes.reduce((sum, lane) => sum + 2 + bitsOf(lane), 2) / 8);
}

export function writeRow(
  writer: BitWriter,
  lanes: readonly Lane[],
  rows: Rows,
  at: number,
  guess: Int32Array,
  strings?: TextWriter,
): void {
  const masked = lanes.length <= MASKED_LANES;
  let next = 0;
  for (let index = 0; index < lanes.length; index++) {
    const word = rows.words[at + index] ?? 0;
    const lane = lanes[index];
    const differs = word !== guess[index];
    if (masked) writer.flag(differs);
    if (!differs || lane === undefined) continue;
    if (!masked) writer.unsigned(index - next + 1, 1);
    next = index + 1;

    if (lane.change === "text") {
      strings?.write(writer, word === 0 ? "" : (rows.texts[at + index] ?? ""));
    } else if (lane.change !== "jumps") {
      const residual = (word - (guess[index] ?? 0)) | 0;
      writer.signed(residual > 0 ? residual - 1 : residual, RESIDUAL_ORDER);
    } else {
      // Zero is always allowed: it fills the unused items of an array.
      const low = Math.min(lane.min, 0);
      const span = Math.max(lane.max, 0) - low;
      if (span > 1) writer.bits(word - low, bitsFor(span));
    }
  }
  if (!masked) writer.unsigned(0, 1);
}

/** Reads a row into `rows`, where the guess must already stand. Every word is checked against its lane. */
export function readRow(
  reader: BitReader,
  lanes: readonly Lane[],
  rows: Rows,
  at: number,
  strings?: TextReader,
): void {
  const masked = lanes.length <= MASKED_LANES;
  for (let index = 0; !masked || index < lanes.length; index++) {
    if (!masked) {
      const gap = reader.unsigned(1);
      if (gap === 0) return;
      index += gap - 1;
    } else if (!reader.flag()) continue;
    const lane = lanes[index];
    if (lane === undefined) throw new WireError("a field is past the end of its component");

    const guess = rows.words[at + index] ?? 0;
    let word: number;
    if (lane.change === "text") {
      const text = strings?.read(reader) ?? "";
      rows.texts[at + index] = text;
      word = hashText(text);
    } else if (lane.change !== "jumps") {
      const residual = reader.signed(RESIDUAL_ORDER);
      word = (guess + (residual >= 0 ? residual + 1 : residual)) | 0;
    } else {
      const low = Math.min(lane.min, 0);
      const span = Math.max(lane.max, 0) - low;
      word = low + (span > 1 ? reader.bits(bitsFor(span)) : 1 - (guess - low));
    }
    if (word !== 0 && (word < lane.min || word > lane.max)) {
      throw new WireError(`a field holds ${word}, outside ${lane.min} to ${lane.max}`);
    }
    rows.words[at + index] = word;
  }
}

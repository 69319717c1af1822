/** The outside of a replay file: a signature, the format's number, and checked chunks. See docs/replays.md. */

const FORMAT = 1;
export const MOST_FILE_BYTES = 32 << 20;

/** The first byte and the line ending show when a file has been treated as text. */
const SIGNATURE = Uint8Array.of(0x89, ...new TextEncoder().encode("TRIFULCA\r\n"));
/** A kind, a length, and a check of those two, so that a damaged length is not taken for a truncation. */
const HEAD_BYTES = 9;
const CHECK_BYTES = 4;

export type Problem = "not-a-replay" | "newer-format" | "truncated" | "corrupt" | "incompatible";

/** Why a replay cannot be read or shown. It is the only error that readers throw, and is fit to show a player. */
export class ReplayError extends Error {
  override readonly name = "ReplayError";
  readonly problem: Problem;

  constructor(problem: Problem, message: string) {
    super(message);
    this.problem = problem;
  }
}

export function corrupt(cause: string): ReplayError {
  return new ReplayError("corrupt", `The replay is corrupt: ${cause}.`);
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) {
    crc = (crc >>> 8) ^ (CRC_TABLE[(crc ^ (bytes[at] ?? 0)) & 0xff] ?? 0);
  }
  return ~crc >>> 0;
}

export const viewOf = ({ buffer, byteOffset, length }: Uint8Array): DataView =>
  new DataView(buffer, byteOffset, length);

export function fileStart(): Uint8Array<ArrayBuffer> {
  return Uint8Array.of(...SIGNATURE, FORMAT);
}

export function joined(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

/** A chunk whose kind is one ASCII letter, and whose body is `parts` end to end. */
export function chunk(kind: string, ...parts: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const bytes = joined([new Uint8Array(HEAD_BYTES), ...parts, new Uint8Array(CHECK_BYTES)]);
  const end = bytes.length - CHECK_BYTES;
  const view = viewOf(bytes);
  bytes[0] = kind.charCodeAt(0);
  view.setUint32(1, end - HEAD_BYTES, true);
  view.setUint32(5, crc32(bytes.subarray(0, 5)), true);
  view.setUint32(end, crc32(bytes.subarray(HEAD_BYTES, end)), true);
  return bytes;
}

export interface Chunk {
  readonly kind: string;
  readonly body: Uint8Array;
}

export const truncated = (): ReplayError =>
  new ReplayError("truncated", "The replay is truncated: it ends before the match does.");

function describeStranger(file: Uint8Array): string {
  if (file.length === 0) return "is empty";
  // A byte-order mark or another encoding moves the name a little.
  const hasName = /^.{1,6}TRIFULCA[\r\n]/s.test(String.fromCharCode(...file.subarray(0, 16)));
  return hasName ? "was a replay, but has been saved or sent as text. Download it again" : "is not a replay";
}

/** Yields a file's chunks, and throws at the first that is cut short or damaged. */
export function* chunksOf(file: Uint8Array): Generator<Chunk, void> {
  if (file.length === 0 || SIGNATURE.some((byte, at) => at < file.length && file[at] !== byte)) {
    throw new ReplayError("not-a-replay", `This file ${describeStranger(file)}.`);
  }
  const format = file[SIGNATURE.length];
  if (format === undefined) throw truncated();
  if (format > FORMAT) {
    const advice = `this version of Trifulca reads up to format ${FORMAT}. Update it`;
    throw new ReplayError("newer-format", `The replay is in format ${format}, and ${advice}.`);
  }
  if (format === 0) throw corrupt("there is no format 0");
  const view = viewOf(file);
  for (let at = SIGNATURE.length + 1; at < file.length; ) {
    const isSound = (from: number, to: number): boolean =>
      crc32(file.subarray(from, to)) === view.getUint32(to, true);
    const start = at + HEAD_BYTES;
    if (start > file.length) throw truncated();
    if (!isSound(at, at + 5)) throw corrupt(`the chunk at byte ${at} fails its check`);
    const end = start + view.getUint32(at + 1, true);
    if (end + CHECK_BYTES > file.length) throw truncated();
    if (!isSound(start, end)) throw corrupt(`the chunk at byte ${at} fails its check`);
    yield { kind: String.fromCharCode(file[at] ?? 0), body: file.subarray(start, end) };
    at = end + CHECK_BYTES;
  }
}

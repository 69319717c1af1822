/** Each of these gives undefined if there would be more than `size` bytes, and throws on damaged data. */
import { Decompress } from "fflate";
import { decompress } from "fzstd";

/** For zlib and gzip. The bytes go in by pieces, so that it stops soon after `size`. */
export function inflate(packed: Uint8Array, size: number): Uint8Array | undefined {
  const bytes = new Uint8Array(size);
  let length = 0;
  const inflater = new Decompress((part) => {
    length += part.length;
    if (length <= size) bytes.set(part, length - part.length);
  });
  const step = Math.max(1024, packed.length >> 8);
  for (let at = 0; at < packed.length && length <= size; at += step) {
    inflater.push(packed.subarray(at, at + step), at + step >= packed.length);
  }
  return length > size ? undefined : bytes.subarray(0, length);
}

/** What the headers of the first frame say (RFC 8878, section 3.1.1). Tiled's frames all state their content's size. */
function measureFrame(packed: Uint8Array): {
  blocks: number;
  length: number;
  contentBytes: number | undefined;
} {
  if (packed.subarray(0, 4).join() !== "40,181,47,253") throw new Error("it is no zstd frame");
  const flags = packed[4] ?? 0;
  const isOneSegment = (flags & 0x20) !== 0;
  const sizeAt = 5 + Number(!isOneSegment) + ((1 << (flags & 3)) >> 1);
  const sizeBytes = flags >> 6 ? 1 << (flags >> 6) : Number(isOneSegment);
  const numberAt = (at: number, bytes: number): number =>
    packed.subarray(at, at + bytes).reduceRight((sum, byte) => sum * 256 + byte, 0);
  const contentBytes = sizeBytes ? numberAt(sizeAt, sizeBytes) + (sizeBytes === 2 ? 256 : 0) : undefined;
  for (let blocks = 1, at = sizeAt + sizeBytes; at + 3 <= packed.length; blocks++) {
    const header = numberAt(at, 3);
    const isRun = (header & 6) === 2;
    at += 3 + (isRun ? 1 : header >> 3);
    if (header & 1) return { blocks, length: at, contentBytes };
  }
  throw new Error("the frame is cut short");
}

/**
 * For one zstd frame. Given a buffer, the library sets no memory aside by what the frame claims, but it does not stop
 * at the buffer's end, so the blocks are counted first.
 */
export function unzstd(packed: Uint8Array, size: number): Uint8Array | undefined {
  const { blocks, length, contentBytes = size } = measureFrame(packed);
  if (contentBytes > size || blocks > 4 + size / 1024) return undefined;
  return decompress(packed.subarray(0, length), new Uint8Array(contentBytes));
}

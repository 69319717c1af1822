import { Decompress as Inflater } from "fflate";
import { Decompress as Unzstd } from "fzstd";
import { type Entry, quoted } from "./entry.ts";

/** Compressed bytes go in by pieces, so that inflating stops soon after the size that is expected. */
const PIECE_BYTES = 1024;
/** A zstd frame says how much memory to set aside for it. Tiled's need no more than their content. */
const LEAST_WINDOW_LIMIT = 8 << 20;

export function fromBase64(entry: Entry, key: string): Uint8Array<ArrayBuffer> {
  const text = entry.text(key);
  try {
    const binary = atob(text.replace(/\s+/g, ""));
    const bytes = new Uint8Array(binary.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
    return bytes;
  } catch {
    throw entry.error("its data is not valid base64");
  }
}

/** The window that a frame's header asks for (RFC 8878, section 3.1.1.1). */
function zstdWindowBytes(frame: Uint8Array): number {
  const [, , , , flags = 0, window = 0] = frame;
  if (!(flags & 0x20)) return (1 << (window >> 3)) * (8 + (window & 7)) * 128;
  const start = 5 + ((1 << (flags & 3)) >> 1);
  return frame.subarray(start, start + (1 << (flags >> 6))).reduceRight((size, byte) => size * 256 + byte, 0);
}

/** Undefined if there would be more than `size` bytes. */
function inflate(packed: Uint8Array, isZstd: boolean, size: number): Uint8Array | undefined {
  if (isZstd && Math.abs(zstdWindowBytes(packed)) > Math.max(size, LEAST_WINDOW_LIMIT)) return undefined;
  const bytes = new Uint8Array(size);
  let length = 0;
  const take = (part: Uint8Array): void => {
    length += part.length;
    // This throws when the part does not fit, which stops the inflater.
    bytes.set(part, length - part.length);
  };
  const inflater = isZstd ? new Unzstd(take) : new Inflater(take);
  try {
    for (let at = 0; at < packed.length; at += PIECE_BYTES) {
      inflater.push(packed.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= packed.length);
    }
  } catch (error) {
    if (length > size) return undefined;
    throw error;
  }
  return bytes.subarray(0, length);
}

/** A tile's number with its flips. Some exporters write it signed. */
export function gidOf(value: unknown, entry: Entry): number {
  const gid = typeof value === "string" && value !== "" ? Number(value) : value;
  if (typeof gid === "number" && (gid === gid >>> 0 || gid === (gid | 0))) return gid >>> 0;
  throw entry.error(`${quoted(value)} is not the number of a tile`);
}

/** The `count` numbers of a layer or of one of its chunks, or none if it has no data at all. */
export function readGids(layer: Entry, part: Entry, count: number): Uint32Array {
  const { data } = part.raw;
  const wrongCount = (found: number | string): Error =>
    part.error(`its size calls for ${count} cells, but its data has ${found}`);
  if (Array.isArray(data) || layer.choice("encoding", ["csv", "base64"]) === "csv") {
    const values: unknown[] = Array.isArray(data) ? data : (part.text("data").match(/[^\s,]+/g) ?? []);
    if (values.length !== count && values.length > 0) throw wrongCount(values.length);
    return new Uint32Array(values.length).map((_, index) => gidOf(values[index], part));
  }
  const compression = layer.choice("compression", ["none", "zlib", "gzip", "zstd"]);
  let bytes: Uint8Array | undefined = fromBase64(part, "data");
  if (bytes.length === 0) return new Uint32Array();
  try {
    if (compression !== "none") bytes = inflate(bytes, compression === "zstd", count * 4);
  } catch {
    throw part.error(`its ${compression} data is damaged`);
  }
  if (bytes?.length !== count * 4) throw wrongCount(bytes ? bytes.length / 4 : "more");
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  return new Uint32Array(count).map((_, index) => view.getUint32(index * 4, true));
}

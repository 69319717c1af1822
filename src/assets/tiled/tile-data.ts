import { type Entry, quoted } from "./entry.ts";
import { inflate, unzstd } from "./inflate.ts";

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
    if (compression !== "none") bytes = (compression === "zstd" ? unzstd : inflate)(bytes, count * 4);
  } catch {
    throw part.error(`its ${compression} data is damaged`);
  }
  if (bytes?.length !== count * 4) throw wrongCount(bytes ? bytes.length / 4 : "more");
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  return new Uint32Array(count).map((_, index) => view.getUint32(index * 4, true));
}

import { decodeText, parseJson } from "../../assets/assets.ts";

const FILE_HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;

/** Takes a .gltf or .glb file apart. Which it is, is told by the content. */
export function openGltf(
  bytes: Uint8Array<ArrayBuffer>,
  file: string,
): { readonly json: unknown; readonly binary?: Uint8Array<ArrayBuffer> } {
  const whole = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (whole.toString("latin1", 0, 4) !== "glTF") {
    const text = decodeText(bytes, file);
    if (/^\s*[{/]/.test(text)) return { json: parseJson(text, file) };
    const isPointer = text.startsWith("version https://git-lfs");
    const what = isPointer ? "a Git LFS pointer" : text.trim() ? "neither binary glTF nor JSON" : "empty";
    throw new Error(`${file} is not a glTF model: it is ${what}`);
  }
  const need = (end: number, part: string): void => {
    if (end <= whole.length) return;
    throw new Error(
      `${file} is cut short: it ends at byte ${whole.length}, and its ${part} at ${end}; export or copy it again`,
    );
  };
  need(FILE_HEADER_BYTES, "header");
  if (whole.readUInt32LE(4) !== 2)
    throw new Error(`${file} is of glTF version ${whole.readUInt32LE(4)}; export it as glTF 2`);
  const chunkAt = (at: number, part: string): Uint8Array<ArrayBuffer> => {
    const start = at + CHUNK_HEADER_BYTES;
    need(start, `${part}'s header`);
    need(start + whole.readUInt32LE(at), part);
    return bytes.slice(start, start + whole.readUInt32LE(at));
  };
  const text = chunkAt(FILE_HEADER_BYTES, "JSON");
  const next = FILE_HEADER_BYTES + CHUNK_HEADER_BYTES + text.length;
  const json = parseJson(decodeText(text, file).replace(/\0+$/, ""), file);
  return whole.readUInt32LE(8) > next ? { json, binary: chunkAt(next, "binary data") } : { json };
}

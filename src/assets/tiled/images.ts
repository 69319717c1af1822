import { type Entry, quoted } from "./entry.ts";
import type { Point, TiledImage } from "./model.ts";
import { resolvePath, type Sources } from "./sources.ts";
import { fromBase64 } from "./tile-data.ts";

/** The image of a tileset, a tile or a layer, if it has one. A missing file is a warning. */
export async function readImage(entry: Entry, sources: Sources): Promise<TiledImage | undefined> {
  const transparent = entry.colour("transparentcolor");
  const [, inline] = /^data:[^,]*;base64,(.*)/s.exec(entry.text("image")) ?? [];
  const data = inline ?? entry.text("imagedata");
  if (data) {
    const embedded = fromBase64(entry.within({ data }, "image"), "data");
    return { path: entry.describe("embedded image"), embedded, transparent };
  }
  if (!entry.has("image")) return undefined;
  const found = await sources.find(entry, "image");
  if (!found) sources.warnings.add(`${entry.file}: its image ${quoted(entry.text("image"))} is missing`);
  return { path: found ?? resolvePath(entry.file, entry.text("image")), embedded: undefined, transparent };
}

/** From the header of a PNG, GIF, BMP or JPEG file. */
function sizeInHeader(bytes: Uint8Array): Point | undefined {
  if (bytes.length < 26) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const mark = view.getUint16(0);
  if (mark === 0x8950) return [view.getUint32(16), view.getUint32(20)];
  if (mark === 0x4749) return [view.getUint16(6, true), view.getUint16(8, true)];
  if (mark === 0x424d) return [view.getUint32(18, true), Math.abs(view.getInt32(22, true))];
  for (let at = 2; mark === 0xffd8 && at + 9 <= bytes.length; at += 2 + view.getUint16(at + 2)) {
    const segment = view.getUint16(at);
    if (segment >= 0xffc0 && segment <= 0xffc2) return [view.getUint16(at + 7), view.getUint16(at + 5)];
  }
  return undefined;
}

/** The size that the file states. Old files state none, and then the image is opened. */
export async function imageSize(
  entry: Entry,
  image: TiledImage,
  sources: Sources,
): Promise<Point | undefined> {
  const size: Point = [entry.number("imagewidth", 0), entry.number("imageheight", 0)];
  if (size[0] > 0 && size[1] > 0) return size;
  if (image.embedded) return sizeInHeader(image.embedded);
  return sources.used.has(image.path) ? sizeInHeader(await sources.files.bytes(image.path)) : undefined;
}

import { ImageUtils, type Texture } from "@gltf-transform/core";
import { convertIndexedToRgb, decode as decodePng, encode as encodePng } from "fast-png";
import jpeg from "jpeg-js";

/** The longest side of a texture that is kept as it is. */
const LONGEST_SIDE = 2048;
const MOST_MEGAPIXELS = 68;
const JPEG_QUALITY = 90;

export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly channels: number;
  readonly data: ArrayLike<number>;
  /** What a channel holds at its brightest. */
  readonly full: number;
}

function pixelsOf(bytes: Uint8Array, type: string): Pixels {
  if (type === "image/jpeg") {
    const limits = { maxResolutionInMP: MOST_MEGAPIXELS, maxMemoryUsageInMB: 2048 };
    return { ...jpeg.decode(bytes, { useTArray: true, ...limits }), channels: 4, full: 255 };
  }
  const png = decodePng(bytes);
  const channels = png.palette?.[0]?.length;
  if (channels && png.channels === 1) return { ...png, data: convertIndexedToRgb(png), channels, full: 255 };
  if (png.depth < 8) throw new Error("it has under 8 bits a pixel");
  return { ...png, full: 2 ** png.depth - 1 };
}

/** The mean of each square of `step` pixels. */
function reduced(
  { width, height, channels, data, full }: Pixels,
  step: number,
): Pixels & { data: Uint8Array } {
  const size = { width: Math.ceil(width / step), height: Math.ceil(height / step) };
  const out = new Uint8Array(size.width * size.height * channels);
  for (let at = 0; at < out.length; at++) {
    const pixel = Math.floor(at / channels);
    const left = (pixel % size.width) * step;
    const top = Math.floor(pixel / size.width) * step;
    const right = Math.min(left + step, width);
    const bottom = Math.min(top + step, height);
    let sum = 0;
    for (let y = top; y < bottom; y++)
      for (let x = left; x < right; x++) sum += data[(y * width + x) * channels + (at % channels)] ?? 0;
    out[at] = Math.round((sum * 255) / (full * (right - left) * (bottom - top)));
  }
  return { ...size, channels, data: out, full: 255 };
}

/** The pixels of a texture with no side over `longestSide`, or undefined if only a browser could read it. */
export function smallCopyOf(
  texture: Texture,
  longestSide: number,
): (Pixels & { data: Uint8Array }) | undefined {
  const [bytes, type] = [texture.getImage(), texture.getMimeType()];
  const [width = 0, height = 0] = (bytes && ImageUtils.getSize(bytes, type)) ?? [];
  if (!bytes || type === "image/webp" || width * height > MOST_MEGAPIXELS * 1e6) return undefined;
  try {
    return reduced(pixelsOf(bytes, type), Math.ceil(Math.max(width, height) / longestSide));
  } catch {
    // Browsers read more kinds of PNG and JPEG than these decoders do.
    return undefined;
  }
}

/** Scales a PNG or JPEG texture down to `LONGEST_SIDE`. Returns a sentence for the report if it was larger. */
export function fitTexture(texture: Texture): string | undefined {
  const [bytes, type] = [texture.getImage(), texture.getMimeType()];
  const [width = 0, height = 0] = (bytes && ImageUtils.getSize(bytes, type)) ?? [];
  if (!bytes || Math.max(width, height) <= LONGEST_SIDE) return undefined;
  const subject = `The texture "${texture.getName()}" of ${width} by ${height} pixels`;
  const small = smallCopyOf(texture, LONGEST_SIDE);
  if (!small) return `${subject} is kept as it is, and may be slow to load.`;
  texture.setImage(type === "image/png" ? encodePng(small) : jpeg.encode(small, JPEG_QUALITY).data);
  return `${subject} is scaled down to ${small.width} by ${small.height}.`;
}

import { channelsOf } from "../../assets/tiled/colour.ts";
import type { Picture, Tile, TiledImage, TiledMap } from "../../assets/tiled/model.ts";
import type { Assets } from "../../sim/game.ts";

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export function blankContext(width: number, height: number): CanvasRenderingContext2D {
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (!context) throw new Error("This browser gives no 2D canvas.");
  return context;
}

/** The picture that a tile shows at a time. */
export function pictureAt({ picture, frames }: Tile, seconds: number): Picture | undefined {
  if (frames.length === 0) return picture;
  const totalMs = frames.reduce((sum, { durationMs }) => sum + durationMs, 0);
  let leftMs = seconds * 1000 - Math.floor((seconds * 1000) / totalMs) * totalMs;
  for (const frame of frames) {
    leftMs -= frame.durationMs;
    if (leftMs < 0) return frame.picture;
  }
  return frames[0]?.picture;
}

function imagesShown(map: TiledMap): Set<TiledImage | undefined> {
  const images = map.layers.flatMap((layer) => {
    if (layer.kind === "image") return [layer.image];
    const cells =
      layer.kind === "tiles" ? layer.cells.kinds : layer.objects.flatMap(({ cell }) => cell ?? []);
    return cells.flatMap(({ tile }) => [tile, ...tile.frames].map(({ picture }) => picture?.image));
  });
  return new Set(images);
}

/** A crossed box, like the editor's. */
function placeholder(): HTMLCanvasElement {
  const context = blankContext(32, 32);
  context.fillStyle = "#80808099";
  context.fillRect(0, 0, 32, 32);
  context.strokeStyle = "#e0409a";
  context.lineWidth = 2;
  context.stroke(new Path2D("M1 1H31V31H1Z L31 31 M31 1L1 31"));
  return context.canvas;
}

/** Takes out the transparent colour, and multiplies the rest by the tint. */
function recolour(
  context: CanvasRenderingContext2D,
  transparent: string | undefined,
  tint = "#ffffff",
): void {
  const pixels = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  const { data } = pixels;
  const [red, green, blue] = transparent ? channelsOf(transparent) : [];
  const factors = channelsOf(tint);
  for (let at = 0; at < data.length; at += 4) {
    if (data[at] === red && data[at + 1] === green && data[at + 2] === blue) data[at + 3] = 0;
    for (let channel = 0; channel < 4; channel++) {
      data[at + channel] = ((data[at + channel] ?? 0) * (factors[channel] ?? 255)) / 255;
    }
  }
  context.putImageData(pixels, 0, 0);
}

/** A map's images, cut up. Each picture gets a canvas of its own, so that no neighbour bleeds into it when scaled. */
export class Sprites {
  readonly warnings: string[] = [];
  private readonly bitmaps = new Map<string, ImageBitmap>();
  private readonly byTint = new Map<string | undefined, Map<Picture, HTMLCanvasElement>>();
  private readonly missing = placeholder();

  /** Fetches only the images that the map shows. */
  async load(assets: Assets, map: TiledMap): Promise<void> {
    const byPath = new Map([...imagesShown(map)].flatMap((image) => (image ? [[image.path, image]] : [])));
    const load = async ({ path, embedded }: TiledImage): Promise<void> => {
      // The reader has warned of those that are not there.
      if (!embedded && !map.files.includes(path)) return;
      try {
        const file = new Blob([embedded ?? (await assets.bytes(path))]);
        this.bitmaps.set(path, await createImageBitmap(file, { colorSpaceConversion: "none" }));
      } catch {
        this.warnings.push(`${path} could not be loaded as an image; PNG, JPEG, GIF, BMP and WebP can`);
      }
    };
    await Promise.all([...byPath.values()].map(load));
  }

  /** All of an image, unless it is missing. */
  whole(image: TiledImage): Picture | undefined {
    const bitmap = this.bitmaps.get(image.path);
    return bitmap && { image, isWhole: true, x: 0, y: 0, width: bitmap.width, height: bitmap.height };
  }

  /** A placeholder, of another size, stands for a picture that is missing. */
  of(picture: Picture | undefined, tint: string | undefined): HTMLCanvasElement {
    const bitmap = picture && this.bitmaps.get(picture.image.path);
    if (!picture || !bitmap || picture.x >= bitmap.width || picture.y >= bitmap.height) return this.missing;
    const sprites = this.byTint.get(tint) ?? new Map<Picture, HTMLCanvasElement>();
    const known = sprites.get(picture);
    if (known) return known;
    const { image, x, y } = picture;
    const { width, height } = picture.isWhole ? bitmap : picture;
    const context = blankContext(Math.min(width, bitmap.width), Math.min(height, bitmap.height));
    context.drawImage(bitmap, -x, -y);
    if (image.transparent || tint) recolour(context, image.transparent, tint);
    this.byTint.set(tint, sprites.set(picture, context.canvas));
    return context.canvas;
  }
}

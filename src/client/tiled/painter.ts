import { objectBounds } from "../../assets/tiled/geometry.ts";
import type {
  ImageLayer,
  ObjectLayer,
  Picture,
  Rectangle,
  TiledLayer,
  TiledMap,
  TiledObject,
  TileLayer,
} from "../../assets/tiled/model.ts";
import { objectMatrix, tileObjectMatrix } from "../../assets/tiled/placement.ts";
import type { Assets } from "../../sim/game.ts";
import { Patches } from "./patches.ts";
import { type Context, pictureAt, Sprites } from "./sprites.ts";
import { drawText } from "./text.ts";
import { TileStack } from "./tile-stack.ts";

/** Which parts of a map to paint, and at what moment. */
export interface PaintOptions {
  /** The time that animations show. */
  readonly seconds?: number;
  /** Some of the map's layers, from back to front. By default, all that are visible. */
  readonly layers?: readonly TiledLayer[];
  /** Whether the map's background colour goes under them. By default it does unless `layers` is given. */
  readonly background?: boolean;
  /** Return false to leave an object out, as one that the game moves and draws with `drawObject`. */
  readonly accept?: (object: TiledObject) => boolean;
}

// biome-ignore format: a plain list
const BLEND_MODES: readonly GlobalCompositeOperation[] = [
  "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn", "hard-light", "soft-light",
  "difference", "exclusion",
];

const overlap = (a: Rectangle, b: Rectangle): boolean =>
  a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;

const moveTogether = (a: TileLayer, b: TiledLayer | undefined): b is TileLayer =>
  b?.kind === "tiles" &&
  a.blendMode === "normal" &&
  (["blendMode", "offsetX", "offsetY", "parallaxX", "parallaxY"] as const).every((key) => a[key] === b[key]);

/** Puts an upright box at the origin on whole pixels of the canvas, so that tile objects side by side show no seam. */
function snapToPixels(context: Context, width: number, height: number): void {
  const { a, b, c, d, e, f } = context.getTransform();
  if ((b !== 0 || c !== 0) && (a !== 0 || d !== 0)) return;
  const snapped = (factor: number, length: number, start: number): number =>
    (Math.round(start + factor * length) - Math.round(start)) / length;
  context.setTransform(
    snapped(a, width, e),
    snapped(b, width, f),
    snapped(c, height, e),
    snapped(d, height, f),
    Math.round(e),
    Math.round(f),
  );
}

/**
 * Draws a map's art on a 2D canvas: tiles, images, and tile and text objects. Plain shapes are for the rules, and
 * are not drawn. The context's transform says where the map's pixels go, and its clip and alpha are obeyed. Turn
 * its `imageSmoothingEnabled` off to enlarge pixel art crisply.
 */
export class TiledPainter {
  private readonly map: TiledMap;
  private readonly sprites: Sprites;
  private readonly patches = new Patches();
  private readonly stacks = new Map<string, TileStack>();
  private readonly pictures = new Map<ImageLayer, Picture | undefined>();
  /** Each layer's objects that have art, in the order of drawing. */
  private readonly art = new Map<ObjectLayer, { object: TiledObject; box: Rectangle }[]>();

  /** Loads the images that the map shows. One that is missing or broken gets a warning and a placeholder. */
  static async load(assets: Assets, map: TiledMap): Promise<TiledPainter> {
    const sprites = new Sprites();
    await sprites.load(assets, map);
    const painter = new TiledPainter(map, sprites);
    for (const warning of painter.warnings) console.warn(warning);
    return painter;
  }

  private constructor(map: TiledMap, sprites: Sprites) {
    this.map = map;
    this.sprites = sprites;
    for (const layer of map.layers) {
      if (layer.kind === "image") this.pictures.set(layer, layer.image && sprites.whole(layer.image));
      if (layer.kind !== "objects") continue;
      const objects = layer.objects.filter(({ visible, cell, text }) => visible && (cell || text));
      if (layer.drawOrder === "topdown") objects.sort((a, b) => a.y - b.y);
      this.art.set(
        layer,
        objects.map((object) => ({ object, box: objectBounds(object) })),
      );
    }
  }

  /** The map's own, and one for each image that the browser could not load. */
  get warnings(): readonly string[] {
    return [...this.map.warnings, ...this.sprites.warnings];
  }

  /** Draws at least what is in `view`, a rectangle in the map's pixels. Parallax follows its centre. */
  draw(context: Context, view: Rectangle, options: PaintOptions = {}): void {
    const { map } = this;
    const {
      seconds = 0,
      layers = map.layers.filter(({ visible }) => visible),
      background = !options.layers,
    } = options;
    if (background && map.background) {
      context.save();
      context.fillStyle = map.background;
      context.fillRect(view.x, view.y, view.width, view.height);
      context.restore();
    }
    let stack: TileLayer[] = [];
    for (const [index, layer] of layers.entries()) {
      if (layer.kind === "tiles") stack.push(layer);
      if (layer.kind === "tiles" && moveTogether(layer, layers[index + 1])) continue;
      // An object's position has its layer's offset in it already.
      const [offsetX, offsetY] = layer.kind === "objects" ? [0, 0] : [layer.offsetX, layer.offsetY];
      const shiftX = offsetX + (1 - layer.parallaxX) * (view.x + view.width / 2 - map.parallaxOrigin[0]);
      const shiftY = offsetY + (1 - layer.parallaxY) * (view.y + view.height / 2 - map.parallaxOrigin[1]);
      const seen = { x: view.x - shiftX, y: view.y - shiftY, width: view.width, height: view.height };
      context.save();
      context.translate(shiftX, shiftY);
      const blend =
        layer.blendMode === "add" ? "lighter" : BLEND_MODES.find((mode) => mode === layer.blendMode);
      if (blend) context.globalCompositeOperation = blend;
      if (layer.kind === "tiles") this.drawTiles(context, stack, seen, seconds);
      else if (layer.kind === "image") this.drawImage(context, layer, seen);
      else {
        for (const { object, box } of this.art.get(layer) ?? []) {
          if (overlap(box, seen) && options.accept?.(object) !== false)
            this.drawObject(context, object, seconds, layer);
        }
      }
      context.restore();
      stack = [];
    }
  }

  /** Draws a tile or text object at its place, with the tint and opacity of `layer`. Translate the context to move it. */
  drawObject(context: Context, object: TiledObject, seconds = 0, layer?: ObjectLayer): void {
    const { cell, text } = object;
    context.save();
    context.globalAlpha *= object.opacity * (layer?.opacity ?? 1);
    context.transform(...objectMatrix(object));
    if (text) drawText(context, text, object.width, object.height);
    if (cell) {
      const sprite = this.sprites.of(pictureAt(cell.tile, seconds), layer?.tint);
      context.transform(...tileObjectMatrix(cell, object));
      snapToPixels(context, cell.tile.width, cell.tile.height);
      context.drawImage(sprite, 0, 0, cell.tile.width, cell.tile.height);
    }
    context.restore();
  }

  private drawTiles(context: Context, layers: readonly TileLayer[], view: Rectangle, seconds: number): void {
    const name = layers.map((layer) => this.map.layers.indexOf(layer)).join();
    const stack = this.stacks.get(name) ?? new TileStack(layers, this.map.renderOrder, this.sprites);
    this.stacks.set(name, stack);
    this.patches.draw(context, stack, name, view, seconds);
  }

  private drawImage(context: Context, layer: ImageLayer, view: Rectangle): void {
    if (!layer.image) return;
    const picture = this.pictures.get(layer);
    const sprite = this.sprites.of(picture, layer.tint);
    context.globalAlpha *= layer.opacity;
    const pattern = picture && (layer.repeatX || layer.repeatY) && context.createPattern(sprite, "repeat");
    if (!pattern) {
      context.drawImage(sprite, 0, 0);
      return;
    }
    const [x, width] = layer.repeatX ? [view.x, view.width] : [0, sprite.width];
    const [y, height] = layer.repeatY ? [view.y, view.height] : [0, sprite.height];
    context.fillStyle = pattern;
    context.fillRect(x, y, width, height);
  }
}

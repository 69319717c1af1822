import type { Cell, Picture, Rectangle, Tile, TiledMap, TileLayer } from "../../assets/tiled/model.ts";
import { boxAround, cellMatrix, frameOf, transformed } from "../../assets/tiled/placement.ts";
import { blankContext, pictureAt, type Sprites } from "./sprites.ts";

/** A patch's side in its own pixels, and the rim of its neighbours' pixels that it has besides, for filtering. */
export const PATCH_PIXELS = 256;
export const RIM_PIXELS = 2;

/** A square of a stack, drawn once and then copied on every frame. */
export interface Patch {
  /** There is none where there are no tiles. */
  context: CanvasRenderingContext2D | undefined;
  /** What each of its animated tiles showed when it was drawn. */
  readonly animated: Map<Tile, Picture | undefined>;
}

const boxOf = (cell: Cell, layer: TileLayer): Rectangle =>
  boxAround(transformed(cellMatrix(cell, layer), frameOf(cell.tile)));

/** Tile layers that lie on each other and move together, and so can be drawn as one. */
export class TileStack {
  /** The most pixels of art that any tile has for one pixel of the map. */
  readonly detail: number = 1;
  private readonly layers: readonly { layer: TileLayer; boxes: Map<Cell, Rectangle>; reach: Rectangle }[];
  private readonly bounds: Rectangle;
  private readonly order: TiledMap["renderOrder"];
  private readonly sprites: Sprites;

  constructor(layers: readonly TileLayer[], order: TiledMap["renderOrder"], sprites: Sprites) {
    this.order = order;
    this.sprites = sprites;
    this.layers = layers.map((layer) => {
      const boxes = new Map(layer.cells.kinds.map((cell) => [cell, boxOf(cell, layer)]));
      // Large or offset tiles reach out of their cells, into other patches.
      const reach = boxAround(
        [...boxes.values()].flatMap(({ x, y, width, height }) => [
          [x, y],
          [x + width, y + height],
        ]),
      );
      return { layer, boxes, reach };
    });
    this.bounds = boxAround(
      this.layers.flatMap(
        ({
          layer: {
            cells: { extent },
            tileWidth,
            tileHeight,
          },
          reach,
        }) => [
          [extent.x * tileWidth + reach.x, extent.y * tileHeight + reach.y],
          [
            (extent.x + extent.width - 1) * tileWidth + reach.x + reach.width,
            (extent.y + extent.height - 1) * tileHeight + reach.y + reach.height,
          ],
        ],
      ),
    );
    for (const { boxes } of this.layers) {
      for (const [{ tile }, box] of boxes) {
        this.detail = Math.max(this.detail, Math.sqrt((tile.width * tile.height) / (box.width * box.height)));
      }
    }
  }

  /** The part of `view` that has tiles in it. Its width or height is negative if none has. */
  within(view: Rectangle): Rectangle {
    const { bounds } = this;
    const [x, y] = [Math.max(view.x, bounds.x), Math.max(view.y, bounds.y)];
    const width = Math.min(view.x + view.width, bounds.x + bounds.width) - x;
    return { x, y, width, height: Math.min(view.y + view.height, bounds.y + bounds.height) - y };
  }

  /** Draws the patch at a column and row of patches, with `zoom` of its pixels to one of the map's. */
  paint(patch: Patch, patchColumn: number, patchRow: number, zoom: number, seconds: number): void {
    const side = PATCH_PIXELS + 2 * RIM_PIXELS;
    const left = patchColumn * PATCH_PIXELS - RIM_PIXELS;
    const top = patchRow * PATCH_PIXELS - RIM_PIXELS;
    patch.context?.resetTransform();
    patch.context?.clearRect(0, 0, side, side);
    for (const { layer, boxes, reach } of this.layers) {
      const { cells, tileWidth, tileHeight } = layer;
      const { extent } = cells;
      const firstColumn = Math.max(extent.x, Math.ceil((left / zoom - reach.x - reach.width) / tileWidth));
      const firstRow = Math.max(extent.y, Math.ceil((top / zoom - reach.y - reach.height) / tileHeight));
      const lastColumn = Math.min(
        extent.x + extent.width - 1,
        Math.floor(((left + side) / zoom - reach.x) / tileWidth),
      );
      const lastRow = Math.min(
        extent.y + extent.height - 1,
        Math.floor(((top + side) / zoom - reach.y) / tileHeight),
      );
      const [leftwards, upwards] = [this.order.startsWith("left"), this.order.endsWith("up")];
      for (let down = 0; down <= lastRow - firstRow; down++) {
        const row = upwards ? lastRow - down : firstRow + down;
        for (let along = 0; along <= lastColumn - firstColumn; along++) {
          const column = leftwards ? lastColumn - along : firstColumn + along;
          const cell = cells.at(column, row);
          const box = cell && boxes.get(cell);
          if (!cell || !box) continue;
          // Neighbours round their common edge alike, so no gap opens between them.
          const x = Math.round((column * tileWidth + box.x) * zoom) - left;
          const y = Math.round((row * tileHeight + box.y) * zoom) - top;
          const width = Math.round((column * tileWidth + box.x + box.width) * zoom) - left - x;
          const height = Math.round((row * tileHeight + box.y + box.height) * zoom) - top - y;
          if (width === 0 || height === 0) continue;
          const picture = pictureAt(cell.tile, seconds);
          if (cell.tile.frames.length > 0) patch.animated.set(cell.tile, picture);
          patch.context ??= blankContext(side, side);
          patch.context.globalAlpha = layer.opacity;
          stamp(patch.context, this.sprites.of(picture, layer.tint), cell, x, y, width, height);
        }
      }
    }
  }
}

/** Fills a box of whole pixels with a sprite, flipped as the cell says. */
function stamp(
  context: CanvasRenderingContext2D,
  sprite: HTMLCanvasElement,
  { flipX, flipY, flipDiagonal }: Cell,
  x: number,
  y: number,
  width: number,
  height: number,
): void {
  const [across, down] = flipDiagonal ? [height, width] : [width, height];
  const [signX, signY] = [flipX ? -1 : 1, flipY ? -1 : 1];
  const [originX, originY] = [flipX ? x + width : x, flipY ? y + height : y];
  if (flipDiagonal) context.setTransform(0, signY, signX, 0, originX, originY);
  else context.setTransform(signX, 0, 0, signY, originX, originY);
  context.imageSmoothingEnabled = across < sprite.width;
  context.imageSmoothingQuality = "medium";
  context.drawImage(sprite, 0, 0, across, down);
}

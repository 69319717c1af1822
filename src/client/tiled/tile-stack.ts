import type { Cell, Picture, Point, Rectangle, Tile, TiledMap, TileLayer } from "../../assets/tiled/model.ts";
import { boxAround, cellMatrix, cornersOf, frameOf, transformed } from "../../assets/tiled/placement.ts";
import { blankContext, pictureAt, type Sprites } from "./sprites.ts";

/** A patch's side in its own pixels, and the rim of its neighbours' pixels that it has besides, for filtering. */
export const PATCH_PIXELS = 256;
export const RIM_PIXELS = 2;
const SIDE = PATCH_PIXELS + 2 * RIM_PIXELS;

/** A square of a stack, drawn once and then copied on every frame. */
export interface Patch {
  /** Its pixels for one of the map's. */
  readonly zoom: number;
  /** Where its canvas begins, in its own pixels from the stack's origin. */
  readonly left: number;
  readonly top: number;
  /** There is none where there are no tiles. */
  context: CanvasRenderingContext2D | undefined;
  /** What each of its animated tiles shows, and in which columns and rows. */
  readonly animated: Map<Tile, { picture: Picture | undefined; readonly places: Point[] }>;
}

interface Plane {
  readonly layer: TileLayer;
  /** What each kind of cell covers, from the top left of its place. Large or offset tiles reach out of it. */
  readonly boxes: ReadonlyMap<Cell, Rectangle>;
  /** The box around those. */
  readonly reach: Rectangle;
}

function planeOf(layer: TileLayer): Plane {
  const boxOf = (cell: Cell): Rectangle =>
    boxAround(transformed(cellMatrix(cell, layer), frameOf(cell.tile)));
  const boxes = new Map(layer.cells.kinds.map((cell) => [cell, boxOf(cell)]));
  return { layer, boxes, reach: boxAround([...boxes.values()].flatMap(cornersOf)) };
}

function cornersOfArt({ layer: { cells, tileWidth, tileHeight }, reach }: Plane): Point[] {
  const { x, y, width, height } = cells.extent;
  return [
    [x * tileWidth + reach.x, y * tileHeight + reach.y],
    [
      (x + width - 1) * tileWidth + reach.x + reach.width,
      (y + height - 1) * tileHeight + reach.y + reach.height,
    ],
  ];
}

/** A cell's box in a patch's whole pixels. Neighbours round their common edge alike, so no gap opens between them. */
function pixelsOf(
  { zoom, left, top }: Patch,
  layer: TileLayer,
  column: number,
  row: number,
  box: Rectangle,
): Rectangle {
  const [fromX, fromY] = [column * layer.tileWidth + box.x, row * layer.tileHeight + box.y];
  const [x, y] = [Math.round(fromX * zoom), Math.round(fromY * zoom)];
  const width = Math.round((fromX + box.width) * zoom) - x;
  return { x: x - left, y: y - top, width, height: Math.round((fromY + box.height) * zoom) - y };
}

/** Tile layers that lie on each other and move together, and so can be drawn as one. */
export class TileStack {
  /** The most pixels of art that any tile has for one pixel of the map. */
  readonly detail: number = 1;
  /** Around all its art. */
  readonly bounds: Rectangle;
  private readonly planes: readonly Plane[];
  /** Whether no tile reaches out of its cell, so that a cell can be drawn again alone. */
  private readonly isTidy: boolean;
  private readonly order: TiledMap["renderOrder"];
  private readonly sprites: Sprites;

  constructor(layers: readonly TileLayer[], order: TiledMap["renderOrder"], sprites: Sprites) {
    this.order = order;
    this.sprites = sprites;
    this.planes = layers.map(planeOf);
    this.bounds = boxAround(this.planes.flatMap(cornersOfArt));
    this.isTidy = this.planes.every(
      ({ layer, reach: { x, y, width, height } }) =>
        x >= 0 && y >= 0 && x + width <= layer.tileWidth && y + height <= layer.tileHeight,
    );
    for (const [{ tile }, box] of this.planes.flatMap(({ boxes }) => [...boxes])) {
      this.detail = Math.max(this.detail, Math.sqrt((tile.width * tile.height) / (box.width * box.height)));
    }
  }

  /** Draws all of a patch. */
  paint(patch: Patch, seconds: number): void {
    const { zoom, left, top, animated } = patch;
    const [leftwards, upwards] = [this.order.startsWith("left"), this.order.endsWith("up")];
    patch.context?.clearRect(0, 0, SIDE, SIDE);
    animated.clear();
    for (const plane of this.planes) {
      const { cells, tileWidth, tileHeight } = plane.layer;
      const { extent } = cells;
      const { x, y, width, height } = plane.reach;
      const firstColumn = Math.max(extent.x, Math.ceil((left / zoom - x - width) / tileWidth));
      const firstRow = Math.max(extent.y, Math.ceil((top / zoom - y - height) / tileHeight));
      const lastColumn = Math.min(
        extent.x + extent.width - 1,
        Math.floor(((left + SIDE) / zoom - x) / tileWidth),
      );
      const lastRow = Math.min(
        extent.y + extent.height - 1,
        Math.floor(((top + SIDE) / zoom - y) / tileHeight),
      );
      for (let down = 0; down <= lastRow - firstRow; down++) {
        const row = upwards ? lastRow - down : firstRow + down;
        for (let along = 0; along <= lastColumn - firstColumn; along++) {
          const column = leftwards ? lastColumn - along : firstColumn + along;
          const tile = this.stamp(patch, plane, column, row, seconds);
          if (tile?.frames.length && !animated.get(tile)?.places.push([column, row])) {
            animated.set(tile, { picture: pictureAt(tile, seconds), places: [[column, row]] });
          }
        }
      }
    }
  }

  /** Brings a painted patch's animations up to a time. */
  animate(patch: Patch, seconds: number): void {
    for (const [tile, shown] of patch.animated) {
      const picture = pictureAt(tile, seconds);
      if (picture === shown.picture) continue;
      if (!this.isTidy) {
        this.paint(patch, seconds);
        return;
      }
      shown.picture = picture;
      for (const [column, row] of shown.places) {
        for (const [index, plane] of this.planes.entries()) {
          if (index === 0) {
            const { layer } = plane;
            const { x, y, width, height } = pixelsOf(patch, layer, column, row, {
              x: 0,
              y: 0,
              width: layer.tileWidth,
              height: layer.tileHeight,
            });
            patch.context?.clearRect(x, y, width, height);
          }
          this.stamp(patch, plane, column, row, seconds);
        }
      }
    }
  }

  /** Draws one cell, and returns its tile if it has one that shows. */
  private stamp(
    patch: Patch,
    { layer, boxes }: Plane,
    column: number,
    row: number,
    seconds: number,
  ): Tile | undefined {
    const cell = layer.cells.at(column, row);
    const box = cell && boxes.get(cell);
    if (!cell || !box) return undefined;
    const { x, y, width, height } = pixelsOf(patch, layer, column, row, box);
    if (width === 0 || height === 0) return undefined;
    const { tile, flipX, flipY, flipDiagonal } = cell;
    const sprite = this.sprites.of(pictureAt(tile, seconds), layer.tint);
    const [across, down] = flipDiagonal ? [height, width] : [width, height];
    patch.context ??= Object.assign(blankContext(SIDE, SIDE), { imageSmoothingQuality: "medium" as const });
    const { context } = patch;
    context.globalAlpha = layer.opacity;
    context.imageSmoothingEnabled = across < sprite.width;
    if (flipX || flipY || flipDiagonal) {
      const [signX, signY] = [flipX ? -1 : 1, flipY ? -1 : 1];
      const [originX, originY] = [flipX ? x + width : x, flipY ? y + height : y];
      if (flipDiagonal) context.setTransform(0, signY, signX, 0, originX, originY);
      else context.setTransform(signX, 0, 0, signY, originX, originY);
      context.drawImage(sprite, 0, 0, across, down);
      context.resetTransform();
    } else context.drawImage(sprite, x, y, width, height);
    return tile;
  }
}

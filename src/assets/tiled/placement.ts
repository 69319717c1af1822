/** Where Tiled puts tiles and objects. Rules and the painter both go by this, so that art and solids agree. */
import { cos, sin } from "../../sim/math.ts";
import type { Cell, Point, Rectangle, TiledObject, TileLayer } from "./model.ts";

/** In the order of Canvas 2D: x becomes ax + cy + e, and y becomes bx + dy + f. */
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export function transformed([a, b, c, d, e, f]: Matrix, points: readonly Point[]): Point[] {
  return points.map(([x, y]) => [a * x + c * y + e + 0, b * x + d * y + f + 0]);
}

export function cornersOf({ x, y, width, height }: Rectangle): Point[] {
  // biome-ignore format: one line reads better
  return [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
}

/** The box around no points is an empty one at the origin. */
export function boxAround(points: readonly Point[]): Rectangle {
  let [left, top] = points[0] ?? [0, 0];
  let [right, bottom] = [left, top];
  for (const [x, y] of points) {
    left = Math.min(left, x);
    right = Math.max(right, x);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** From an object's own coordinates to the map's. Quarter turns are exact. */
export function objectMatrix({ x, y, rotationDegrees }: TiledObject): Matrix {
  const radians = ((rotationDegrees % 360) * Math.PI) / 180;
  const exact = (value: number): number => (rotationDegrees % 90 === 0 ? Math.round(value) : value);
  const [cosine, sine] = [exact(cos(radians)), exact(sin(radians))];
  return [cosine, sine, -sine, cosine, x, y];
}

/** From a tile's pixels to a box of `width` and `height` with its bottom left at (left, bottom). */
function fitted(cell: Cell, width: number, height: number, left: number, bottom: number): Matrix {
  const { tile } = cell;
  const { offsetX, offsetY, keepsAspect } = tile.tileset;
  let [scaleX, scaleY] = [width / tile.width, height / tile.height];
  if (keepsAspect) scaleX = scaleY = Math.min(scaleX, scaleY);
  // A diagonal flip swaps the box's sides and keeps its bottom left corner.
  const centreX = left + offsetX * scaleX + (cell.flipDiagonal ? height : width) / 2;
  const centreY = bottom + offsetY * scaleY - (cell.flipDiagonal ? width : height) / 2;
  const [signX, signY] = [cell.flipX ? -1 : 1, cell.flipY ? -1 : 1];
  const [a, b, c, d] = cell.flipDiagonal
    ? [0, signY * scaleX, signX * scaleY, 0]
    : [signX * scaleX, 0, 0, signY * scaleY];
  const [halfX, halfY] = [tile.width / 2, tile.height / 2];
  return [a, b, c, d, centreX - a * halfX - c * halfY, centreY - b * halfX - d * halfY];
}

/** From a tile's pixels to pixels from the top left of its cell. */
export function cellMatrix(cell: Cell, layer: TileLayer): Matrix {
  const { tile } = cell;
  const [width, height] =
    tile.tileset.renderSize === "grid" ? [layer.tileWidth, layer.tileHeight] : [tile.width, tile.height];
  return fitted(cell, width, height, 0, layer.tileHeight);
}

/** The same for a tile object, to the object's own coordinates. */
export function tileObjectMatrix(cell: Cell, { width, height }: TiledObject): Matrix {
  const [alongX, alongY] = cell.tile.tileset.anchor;
  return fitted(cell, width, height, -alongX * width, (1 - alongY) * height);
}

/** The corners of a whole picture or tile. */
export const frameOf = ({ width, height }: Pick<Rectangle, "width" | "height">): Point[] =>
  cornersOf({ x: 0, y: 0, width, height });

import { moved, type Outline, outlinesOf, type Piece, piecesOf, type Space } from "./geometry.ts";
import type { Cell, Point, Tile, TileLayer } from "./model.ts";
import { cellMatrix, frameOf } from "./placement.ts";

/** A box that was drawn by hand around a whole tile misses its corners by about this much. */
const SLACK_PIXELS = 0.5;

/** Cells in a rectangle, with the right and bottom ones excluded. */
interface Run {
  readonly left: number;
  readonly top: number;
  right: number;
  bottom: number;
}

/** A cell's shapes from its top left, or "whole" if it is solid all over. */
function shapesOf(cell: Cell, layer: TileLayer): readonly Outline[] | "whole" {
  const outlines = moved(cellMatrix(cell, layer), cell.tile.collision.flatMap(outlinesOf));
  const corners = frameOf({ width: layer.tileWidth, height: layer.tileHeight });
  const near = (a: Point, b: Point): boolean =>
    Math.abs(a[0] - b[0]) <= SLACK_PIXELS && Math.abs(a[1] - b[1]) <= SLACK_PIXELS;
  const fills = ({ points }: Outline): boolean =>
    points.length === 4 && corners.every((corner) => points.some((point) => near(point, corner)));
  return outlines.every(fills) ? "whole" : outlines;
}

/** Joins runs that lie exactly on top of each other. They must come row by row. */
function stacked(runs: readonly Run[]): Run[] {
  const lastFrom = new Map<number, Run>();
  return runs.filter((run) => {
    const above = lastFrom.get(run.left);
    const joins = above?.right === run.right && above.bottom === run.top;
    if (joins) above.bottom = run.bottom;
    else lastFrom.set(run.left, run);
    return !joins;
  });
}

/**
 * A tile layer as convex pieces: each tile's collision shapes, or its whole cell if it has none. Whole cells are
 * joined into boxes, along rows first, so that a level floor is one box. `accept` chooses the tiles that count.
 */
export function layerPieces(
  layer: TileLayer,
  space: Space = {},
  accept: (tile: Tile) => boolean = () => true,
): Piece[] {
  const { cells, tileWidth, tileHeight, offsetX, offsetY } = layer;
  const shapes = new Map(cells.kinds.map((cell) => [cell, accept(cell.tile) ? shapesOf(cell, layer) : []]));
  const runs: Run[] = [];
  const shaped: Outline[] = [];
  cells.forEach((cell, column, row) => {
    const found = shapes.get(cell) ?? [];
    const run = runs.at(-1);
    if (found !== "whole") {
      const origin = [offsetX + column * tileWidth, offsetY + row * tileHeight] as const;
      for (const outline of moved([1, 0, 0, 1, ...origin], found)) shaped.push(outline);
    } else if (run?.top === row && run.right === column) run.right++;
    else runs.push({ left: column, top: row, right: column + 1, bottom: row + 1 });
  });
  const { scale = 1, yUp = false } = space;
  const xOf = (column: number): number => (offsetX + column * tileWidth) * scale;
  const yOf = (row: number): number => (offsetY + row * tileHeight) * (yUp ? -scale : scale) + 0;
  const boxes = stacked(runs).map(({ left, top, right, bottom }): Piece => {
    const [x1, x2, y1, y2] = [xOf(left), xOf(right), yOf(yUp ? bottom : top), yOf(yUp ? top : bottom)];
    // biome-ignore format: one line reads better
    const points: Point[] = [[x1, y1], [x2, y1], [x2, y2], [x1, y2]];
    return { kind: "box", points, object: undefined, x: x1, y: y1, width: x2 - x1, height: y2 - y1 };
  });
  return [...boxes, ...piecesOf(shaped, space)];
}

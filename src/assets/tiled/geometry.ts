import { cos, sin } from "../../sim/math.ts";
import { convexParts, trueCorners } from "./convex.ts";
import type { Point, Rectangle, TiledObject } from "./model.ts";
import { boxAround, frameOf, type Matrix, objectMatrix, tileObjectMatrix, transformed } from "./placement.ts";

/** A game's coordinates. The map's origin stays the origin. */
export interface Space {
  /** Units for each pixel: `1 / map.tileHeight` makes a tile one unit high. The default is 1. */
  readonly scale?: number;
  /** Negates y, as the engine's physics wants it. */
  readonly yUp?: boolean;
}

/** A convex part of something on a map. Its rectangle is the box around it, from the lowest x and y. */
export interface Piece extends Rectangle {
  /** A box is a polygon that fills its rectangle. */
  readonly kind: "box" | "polygon" | "segment";
  /** A segment's two ends, or else corners that `polygonShape` accepts. */
  readonly points: readonly Point[];
  /** The object or the tile's collision shape that it comes from. Whole cells have none. */
  readonly object: TiledObject | undefined;
}

/** Points that are convex together, in pixels. */
export interface Outline {
  readonly points: readonly Point[];
  readonly object: TiledObject | undefined;
}

const STEPS_A_QUARTER = 4;

const spaceMatrix = ({ scale = 1, yUp = false }: Space): Matrix => [scale, 0, 0, yUp ? -scale : scale, 0, 0];

export const moved = (matrix: Matrix, outlines: readonly Outline[]): Outline[] =>
  outlines.map(({ points, object }) => ({ points: transformed(matrix, points), object }));

/** Outlines with no extent give no piece. */
export function piecesOf(outlines: readonly Outline[], space: Space): Piece[] {
  return moved(spaceMatrix(space), outlines).flatMap(({ points: given, object }): Piece[] => {
    const points = trueCorners(given);
    if (points.length < 2) return [];
    const isUpright = points.every(
      ([x, y], index) => x === points.at(index - 1)?.[0] || y === points.at(index - 1)?.[1],
    );
    return [
      {
        kind: points.length === 2 ? "segment" : isUpright ? "box" : "polygon",
        points,
        object,
        ...boxAround(points),
      },
    ];
  });
}

/** A box whose corners are quarters of an ellipse. */
function rounded({ width, height }: TiledObject, radiusX: number, radiusY: number): Point[] {
  const arc = Array.from({ length: STEPS_A_QUARTER + 1 }, (_, step): Point => {
    const radians = (step / STEPS_A_QUARTER) * (Math.PI / 2);
    return step === STEPS_A_QUARTER
      ? [radiusX, 0]
      : [radiusX * (1 - cos(radians)), radiusY * (1 - sin(radians))];
  });
  const top = [...arc, ...transformed([-1, 0, 0, 1, width, 0], arc).reverse()];
  return [...top, ...transformed([1, 0, 0, -1, 0, height], top).reverse()];
}

function ownPoints(object: TiledObject): readonly Point[] {
  const { shape, width, height, cell } = object;
  if (cell) return transformed(tileObjectMatrix(cell, object), frameOf(cell.tile));
  if (shape === "polygon" || shape === "polyline") return object.points.length > 0 ? object.points : [[0, 0]];
  if (shape === "point" || (width === 0 && height === 0)) return [[0, 0]];
  if (shape === "ellipse") return rounded(object, width / 2, height / 2);
  if (shape === "capsule") return rounded(object, Math.min(width, height) / 2, Math.min(width, height) / 2);
  return frameOf(object);
}

function ownOutlines(object: TiledObject): Outline[] {
  const { shape, cell } = object;
  const shapes = cell?.tile.collision.flatMap(outlinesOf) ?? [];
  if (cell && shapes.length > 0) return moved(tileObjectMatrix(cell, object), shapes);
  const points = ownPoints(object);
  if (points.length < 2) return [];
  if (shape !== "polygon" && shape !== "polyline") return [{ points, object }];
  const parts = shape === "polygon" ? convexParts(points) : [];
  const sides = (): Point[][] => points.slice(1).map((_, index) => points.slice(index, index + 2));
  return (parts.length > 0 ? parts : sides()).map((part) => ({ points: part, object }));
}

export const outlinesOf = (object: TiledObject): Outline[] =>
  moved(objectMatrix(object), ownOutlines(object));

/**
 * An object as convex pieces. A tile gives its collision shapes if it has any, and else its picture's box; a
 * polyline gives segments; an ellipse gives a polygon of 16 sides; a point gives nothing.
 */
export function objectPieces(object: TiledObject, space: Space = {}): Piece[] {
  return piecesOf(outlinesOf(object), space);
}

/** A polyline's or polygon's points in the order drawn, a point's place, or the outline of any other object. */
export function objectPoints(object: TiledObject, space: Space = {}): Point[] {
  return transformed(spaceMatrix(space), transformed(objectMatrix(object), ownPoints(object)));
}

/** The upright box around an object, from its lowest x and y: with `yUp`, that is its bottom left. */
export function objectBounds(object: TiledObject, space: Space = {}): Rectangle {
  return boxAround(objectPoints(object, space));
}

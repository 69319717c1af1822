import { type Corner, distanceBetween, narrowestWidth, type Outline, outlineOf } from "./outline.ts";
import { NOISE } from "./tolerance.ts";

/** Keys of the parts of a shape that only this folder reads. */
export const OUTLINE: unique symbol = Symbol("outline");
export const OPPOSITE: unique symbol = Symbol("outline turned half a turn");

/**
 * A convex polygon grown by a radius, around its own origin, with y up.
 * Immutable: build it once and use it at any number of positions.
 */
export class ConvexShape {
  /** Anticlockwise. One for a circle, two for a capsule or a segment. */
  readonly corners: readonly { readonly x: number; readonly y: number }[];
  readonly radius: number;
  /** The width in the narrowest direction, radius included. */
  readonly thickness: number;
  /** The bounding box, radius included. A body's feet are at `y + shape.minY`. */
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
  /** @internal */
  readonly [OUTLINE]: Outline;
  /** @internal */
  readonly [OPPOSITE]: Outline;

  /** @internal */
  constructor(corners: readonly Corner[], radius: number) {
    this.corners = corners;
    this.radius = radius;
    this[OUTLINE] = outlineOf(corners);
    this[OPPOSITE] = outlineOf(corners.map(({ x, y }) => ({ x: -x, y: -y })));
    this.thickness = narrowestWidth(this[OUTLINE], corners) + 2 * radius;
    this.minX = Math.min(...corners.map(({ x }) => x)) - radius;
    this.minY = Math.min(...corners.map(({ y }) => y)) - radius;
    this.maxX = Math.max(...corners.map(({ x }) => x)) + radius;
    this.maxY = Math.max(...corners.map(({ y }) => y)) + radius;
  }
}

/** An axis-aligned box centred on the origin. */
export function boxShape(width: number, height: number): ConvexShape {
  requirePositive("boxShape", "width", width);
  requirePositive("boxShape", "height", height);
  const x = width / 2;
  const y = height / 2;
  return new ConvexShape(
    [
      { x: -x, y: -y },
      { x, y: -y },
      { x, y },
      { x: -x, y },
    ],
    0,
  );
}

/** A circle centred on the origin. */
export function circleShape(radius: number): ConvexShape {
  requirePositive("circleShape", "radius", radius);
  return new ConvexShape([{ x: 0, y: 0 }], radius);
}

/** An upright capsule centred on the origin. `height` includes both caps. */
export function capsuleShape(radius: number, height: number): ConvexShape {
  requirePositive("capsuleShape", "radius", radius);
  requirePositive("capsuleShape", "height", height);
  if (height < 2 * radius) {
    throw new RangeError(
      `capsuleShape: height ${height} includes both caps, so with radius ${radius} it must be at least ${2 * radius}`,
    );
  }
  return segmentShape(0, radius - height / 2, 0, height / 2 - radius, radius);
}

/**
 * A line between two points. With a radius it is a capsule at any angle and offset: a limb, or a body
 * whose origin is at its feet. Equal ends give a circle.
 */
export function segmentShape(
  x1: number,
  y1: number,
  x2: number,
  y2: number,
  radius: number = 0,
): ConvexShape {
  const from = { x: x1, y: y1 };
  const to = { x: x2, y: y2 };
  requireGeometry("segmentShape", [from, to], radius);
  return new ConvexShape(distanceBetween(from, to) > NOISE ? [from, to] : [from], radius);
}

/**
 * A convex polygon in either winding, optionally grown by `radius`. Repeated points and points in the
 * middle of a side are dropped. Throws if it is concave, crosses itself or has no area.
 */
export function polygonShape(
  points: readonly (readonly [x: number, y: number])[],
  radius: number = 0,
): ConvexShape {
  const given = points.map(([x, y]): Corner => ({ x, y }));
  requireGeometry("polygonShape", given, radius);
  const distinct = given.filter(
    (point, index) => distanceBetween(point, given.at(index - 1) ?? point) > NOISE,
  );
  const area = distinct.reduce((sum, to, index) => {
    const from = distinct.at(index - 1) ?? to;
    return sum + from.x * to.y - from.y * to.x;
  }, 0);
  if (area < 0) distinct.reverse();
  const corners = distinct.filter((point, index) => {
    const turn = turnAt(
      distinct.at(index - 1) ?? point,
      point,
      distinct[(index + 1) % distinct.length] ?? point,
    );
    if (turn < -NOISE) {
      throw new RangeError(
        `polygonShape: the outline is concave or crosses itself at (${point.x}, ${point.y}); split it into convex pieces`,
      );
    }
    return turn > NOISE;
  });
  if (corners.length < 3) {
    throw new RangeError(
      "polygonShape: needs three points that are not in a line; for a line use segmentShape",
    );
  }
  if (new Set(corners.map(({ x, y }) => `${x},${y}`)).size < corners.length) {
    throw new RangeError(
      "polygonShape: the outline crosses itself at a repeated corner; go around it only once",
    );
  }
  const shape = new ConvexShape(corners, radius);
  requireEnclosed(shape[OUTLINE], distinct);
  return shape;
}

/** The shape flipped left to right about its origin, for a character who faces the other way. */
export function mirrorShape(shape: ConvexShape): ConvexShape {
  return new ConvexShape(shape.corners.map(({ x, y }) => ({ x: 0 - x, y })).reverse(), shape.radius);
}

/** The sine of the turn to the left at `at`. */
function turnAt(from: Corner, at: Corner, to: Corner): number {
  const cross = (at.x - from.x) * (to.y - at.y) - (at.y - from.y) * (to.x - at.x);
  return cross / (distanceBetween(from, at) * distanceBetween(at, to));
}

/** A star and a spike never turn right either, but they leave points outside their own sides. */
function requireEnclosed(outline: Outline, points: readonly Corner[]): void {
  for (let side = outline.first; side; side = side.next) {
    for (const { x, y } of points) {
      if (side.alongX * (y - side.y) - side.alongY * (x - side.x) < -1e-6) {
        throw new RangeError(
          `polygonShape: the outline crosses itself near (${x}, ${y}); list the points in order around it`,
        );
      }
    }
  }
}

function requirePositive(maker: string, name: string, value: number): void {
  if (!(Number.isFinite(value) && value > 0)) {
    throw new RangeError(`${maker}: ${name} is ${value}; it must be a finite number above 0`);
  }
}

function requireGeometry(maker: string, points: readonly Corner[], radius: number): void {
  if (!(Number.isFinite(radius) && radius >= 0)) {
    throw new RangeError(`${maker}: radius is ${radius}; it must be a finite number, 0 or more`);
  }
  for (const [index, { x, y }] of points.entries()) {
    if (!(Number.isFinite(x) && Number.isFinite(y))) {
      throw new RangeError(`${maker}: point ${index} is (${x}, ${y}); both must be finite numbers`);
    }
  }
}

import { NOISE } from "./tolerance.ts";

/** A corner of a polygon. */
export interface Corner {
  readonly x: number;
  readonly y: number;
}

/** One side, running anticlockwise from (x, y) in the unit direction (alongX, alongY). */
export interface Side extends Corner {
  readonly alongX: number;
  readonly alongY: number;
  readonly length: number;
  /** Grows with the direction's angle, from 0 (right) to 4, without trigonometry. */
  readonly heading: number;
  /** How far the side's first corner moves when every side moves out by 1. */
  readonly mitreX: number;
  readonly mitreY: number;
  readonly next: Side | undefined;
}

/**
 * A convex polygon as a list of sides sorted by heading, so that two can be summed in one pass.
 * A segment has two sides and a point has none. (x, y) is where the first side starts.
 */
export interface Outline extends Corner {
  readonly first: Side | undefined;
}

/** Builds the outline of distinct corners that are convex and anticlockwise. */
export function outlineOf(corners: readonly Corner[]): Outline {
  const sides: Omit<Side, "mitreX" | "mitreY" | "next">[] = [];
  for (const [index, from] of corners.entries()) {
    const to = corners[(index + 1) % corners.length] ?? from;
    const length = distanceBetween(from, to);
    if (length === 0) continue;
    const alongX = (to.x - from.x) / length;
    const alongY = (to.y - from.y) / length;
    sides.push({ x: from.x, y: from.y, alongX, alongY, length, heading: headingOf(alongX, alongY) });
  }
  let first: Side | undefined;
  sides.sort((a, b) => b.heading - a.heading);
  for (const [index, side] of sides.entries()) {
    const { x, y, alongX, alongY, length, heading } = side;
    const before = sides[(index + 1) % sides.length] ?? side;
    const spread = Math.max(NOISE, 1 + alongX * before.alongX + alongY * before.alongY);
    const mitreX = (alongY + before.alongY) / spread;
    const mitreY = -(alongX + before.alongX) / spread;
    first = { x, y, alongX, alongY, length, heading, mitreX, mitreY, next: first };
  }
  const start = first ?? corners[0] ?? { x: 0, y: 0 };
  return { x: start.x, y: start.y, first };
}

/** The polygon's width in its narrowest direction. */
export function narrowestWidth(outline: Outline, corners: readonly Corner[]): number {
  let narrowest = outline.first ? Infinity : 0;
  for (let side = outline.first; side; side = side.next) {
    let width = 0;
    for (const { x, y } of corners) {
      width = Math.max(width, side.alongX * (y - side.y) - side.alongY * (x - side.x));
    }
    narrowest = Math.min(narrowest, width);
  }
  return narrowest;
}

export function distanceBetween(a: Corner, b: Corner): number {
  return Math.sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

function headingOf(x: number, y: number): number {
  const lean = x / (Math.abs(x) + Math.abs(y));
  const heading = y >= 0 ? 1 - lean : 3 + lean;
  // A side that is level but for noise sorts with the level ones, not a full turn away.
  return heading > 4 - NOISE ? heading - 4 : heading;
}

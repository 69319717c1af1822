import { hypot } from "../../sim/math.ts";
import type { Point } from "./model.ts";

/** Lengths and sines under this are rounding errors. */
const TINY = 1e-6;

/** A side that is not upright, from its left end to its right. */
interface Side {
  readonly from: Point;
  readonly to: Point;
  readonly slope: number;
}

/** A convex part that grows to the right, between two chains of points. */
interface Part {
  readonly low: Point[];
  readonly high: Point[];
  lowSide: Side;
  highSide: Side;
}

const heightAt = ({ from, to, slope }: Side, x: number): number =>
  x === to[0] ? to[1] : from[1] + slope * (x - from[0]);

function sidesOf(points: readonly Point[]): Side[] {
  return points.flatMap((point, index): Side[] => {
    const other = points.at(index - 1) ?? point;
    const [from, to] = point[0] < other[0] ? [point, other] : [other, point];
    return to[0] - from[0] < TINY ? [] : [{ from, to, slope: (to[1] - from[1]) / (to[0] - from[0]) }];
  });
}

/** The x of each place where a polygon crosses itself, other than at an upright side. It stops soon after `most`. */
export function crossingsOf(points: readonly Point[], most = Infinity): number[] {
  const sides = sidesOf(points).sort((a, b) => a.from[0] - b.from[0]);
  const crossings: number[] = [];
  for (const [index, a] of sides.entries()) {
    for (let next = index + 1, b = sides[next]; b && b.from[0] < a.to[0]; b = sides[++next]) {
      const [left, right] = [b.from[0], Math.min(a.to[0], b.to[0])];
      const before = heightAt(a, left) - heightAt(b, left);
      const after = heightAt(a, right) - heightAt(b, right);
      if (before * after < 0) crossings.push(left + ((right - left) * before) / (before - after));
    }
    if (crossings.length > most) break;
  }
  return crossings;
}

/**
 * Cuts a polygon along upright lines into convex parts, and leaves a convex one whole. Where it crosses itself,
 * what is enclosed an odd number of times is inside, as Tiled shows it; triangulators do not promise that.
 */
export function convexParts(points: readonly Point[]): Point[][] {
  const sides = sidesOf(points);
  const cuts = [...points.map(([x]) => x), ...crossingsOf(points)].sort((a, b) => a - b);
  const parts: Part[] = [];
  let open: Part[] = [];
  for (const [index, right] of cuts.entries()) {
    const left = cuts[index - 1] ?? right;
    if (right - left < TINY) continue;
    const middle = (left + right) / 2;
    const across = sides
      .filter(({ from, to }) => from[0] < middle && middle < to[0])
      .sort((a, b) => heightAt(a, middle) - heightAt(b, middle));
    const meets = (old: Side, side: Side): boolean =>
      Math.abs(heightAt(old, left) - heightAt(side, left)) < TINY;
    const before = open;
    open = [];
    for (let pair = 0; pair < across.length; pair += 2) {
      const [lowSide, highSide] = [across[pair], across[pair + 1]];
      if (!lowSide || !highSide) break;
      const continued = before.findIndex(
        (old) =>
          meets(old.lowSide, lowSide) &&
          meets(old.highSide, highSide) &&
          lowSide.slope >= old.lowSide.slope - TINY &&
          highSide.slope <= old.highSide.slope + TINY,
      );
      let part = continued < 0 ? undefined : before.splice(0, continued + 1).pop();
      if (part) {
        if (part.lowSide === lowSide) part.low.pop();
        if (part.highSide === highSide) part.high.pop();
      } else {
        part = {
          low: [[left, heightAt(lowSide, left)]],
          high: [[left, heightAt(highSide, left)]],
          lowSide,
          highSide,
        };
        parts.push(part);
      }
      part.low.push([right, heightAt(lowSide, right)]);
      part.high.push([right, heightAt(highSide, right)]);
      open.push(Object.assign(part, { lowSide, highSide }));
    }
  }
  return parts.map(({ low, high }) => [...low, ...high.reverse()]);
}

/**
 * The true corners of a convex outline, from its lowest x on, turning from x towards y. Repeated points and
 * those in line go, so that a flat outline comes back as its two ends, or as one point.
 */
export function trueCorners(points: readonly Point[]): Point[] {
  const gap = (a: Point, b: Point): number => hypot(b[0] - a[0], b[1] - a[1]);
  const cross = (a: Point, b: Point, c: Point): number =>
    (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]);
  const sorted = [...points].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const half = (ordered: readonly Point[]): Point[] => {
    const chain: Point[] = [];
    for (const point of ordered) {
      for (
        let [a, b] = [chain.at(-2), chain.at(-1)];
        a && b && cross(a, b, point) <= 0;
        [a, b] = [chain.at(-2), chain.at(-1)]
      )
        chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  const corners = sorted.length < 2 ? sorted : [...half(sorted), ...half([...sorted].reverse())];
  for (let index = 0, kept = 0; corners.length > 1 && kept < corners.length; index %= corners.length) {
    const [a, b, c] = [corners.at(index - 1), corners[index], corners[(index + 1) % corners.length]];
    if (!a || !b || !c) break;
    const isBetween = gap(a, c) > Math.max(gap(a, b), gap(b, c));
    if (gap(a, b) < TINY || (isBetween && cross(a, b, c) < TINY * gap(a, b) * gap(b, c))) {
      corners.splice(index, 1);
      kept = 0;
    } else {
      index++;
      kept++;
    }
  }
  return corners;
}

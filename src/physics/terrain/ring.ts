/** Closed outlines on a grid of whole numbers, which is what makes clipping exact and repeatable. */
import { Clipper64, ClipType, FillRule } from "clipper2-ts";
import type { Corner } from "../outline.ts";

/** Grid steps in a metre. */
export const GRID = 4096;

/** Corners in order, with the material on the left: anticlockwise around it, clockwise around a hole. */
export type Ring = readonly Corner[];

/** One connected stretch of material: its outline, then its holes. */
export type Patch = readonly [outline: Ring, ...holes: Ring[]];

export interface Bounds {
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
}

const ORIGIN: Corner = { x: 0, y: 0 };

/** The corner at `index`, which wraps around in both directions. */
export function cornerAt(ring: Ring, index: number): Corner {
  return ring[index >= 0 && index < ring.length ? index : (index + 2 * ring.length) % ring.length] ?? ORIGIN;
}

/** Positive if the way from `a` through `b` to `c` turns left. */
export function turn(a: Corner, b: Corner, c: Corner): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/** Negative for a hole. */
export function areaOf(ring: Ring): number {
  const first = cornerAt(ring, 0);
  let twice = 0;
  for (let index = 2; index < ring.length; index++) {
    twice += turn(first, cornerAt(ring, index - 1), cornerAt(ring, index));
  }
  return twice / 2;
}

export function centroidOf(ring: Ring): Corner {
  const first = cornerAt(ring, 0);
  let [x, y, total] = [0, 0, 0];
  for (let index = 2; index < ring.length; index++) {
    const [b, c] = [cornerAt(ring, index - 1), cornerAt(ring, index)];
    const weight = turn(first, b, c);
    x += (first.x + b.x + c.x) * weight;
    y += (first.y + b.y + c.y) * weight;
    total += 3 * weight;
  }
  return { x: Math.round(x / total), y: Math.round(y / total) };
}

export function boundsOf(ring: Ring, margin: number = 0): Bounds {
  let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of ring) {
    minX = Math.min(minX, x);
    minY = Math.min(minY, y);
    maxX = Math.max(maxX, x);
    maxY = Math.max(maxY, y);
  }
  return { minX: minX - margin, minY: minY - margin, maxX: maxX + margin, maxY: maxY + margin };
}

export function boundsMeet(a: Bounds, b: Bounds): boolean {
  return a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY;
}

/** Whether the box around an edge, grown by `margin`, meets `bounds`. */
export function edgeNear(from: Corner, to: Corner, bounds: Bounds, margin: number = 0): boolean {
  return (
    Math.min(from.x, to.x) - margin <= bounds.maxX &&
    Math.max(from.x, to.x) + margin >= bounds.minX &&
    Math.min(from.y, to.y) - margin <= bounds.maxY &&
    Math.max(from.y, to.y) + margin >= bounds.minY
  );
}

export function contains(rings: readonly Ring[], { x, y }: Corner): boolean {
  let inside = false;
  for (const ring of rings) {
    let from = cornerAt(ring, -1);
    for (const to of ring) {
      if (from.y > y !== to.y > y && x < from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y)) {
        inside = !inside;
      }
      from = to;
    }
  }
  return inside;
}

/** The square of the distance from a point to an edge. */
export function gapSquared(point: Corner, from: Corner, to: Corner): number {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const share = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy);
  const along = share > 0 ? Math.min(1, share) : 0;
  const x = from.x + dx * along - point.x;
  const y = from.y + dy * along - point.y;
  return x * x + y * y;
}

/** Whether two edges cross or come within `margin` of each other. */
export function edgesMeet(a: Corner, b: Corner, c: Corner, d: Corner, margin: number): boolean {
  if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) return true;
  const nearest = Math.min(
    gapSquared(a, c, d),
    gapSquared(b, c, d),
    gapSquared(c, a, b),
    gapSquared(d, a, b),
  );
  return nearest <= margin * margin;
}

/** What is left of `patch` outside all of `removed`. Clipper's integer booleans use no trigonometry. */
export function subtract(patch: Patch, removed: readonly Ring[]): Patch[] {
  const clipper = new Clipper64();
  clipper.preserveCollinear = false;
  clipper.addSubject(patch.map((ring) => [...ring]));
  clipper.addClip(removed.map((ring) => [...ring]));
  const paths: Corner[][] = [];
  clipper.execute(ClipType.Difference, FillRule.NonZero, paths);
  // Smallest first, so that a hole goes to the innermost outline around it.
  const rings = paths.map((ring) => ({ ring, area: areaOf(ring) })).sort((a, b) => a.area - b.area);
  const patches = rings.filter(({ area }) => area > 0).map(({ ring }): [Ring, ...Ring[]] => [ring]);
  for (const { ring, area } of rings) {
    if (area >= 0) continue;
    const around = ([outline]: Patch): boolean =>
      areaOf(outline) > -area && ring.some((corner) => contains([outline], corner));
    patches.find(around)?.push(ring);
  }
  return patches;
}

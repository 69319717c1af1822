/**
 * Splits material into convex cells by upright lines through its hollow corners. Unlike a triangulation,
 * this changes only beside a new cut, so nearly every cell is reused.
 */
import type { Corner } from "../outline.ts";
import { ConvexShape } from "../shape.ts";
import type { Solid } from "../solid.ts";
import { cornerAt, GRID, type Patch } from "./ring.ts";

/** An edge that is not upright, from left to right. */
interface Span {
  readonly left: Corner;
  readonly right: Corner;
  readonly slope: number;
}

/** A cell that is still growing to the right. Its chains hold the corners, in metres, before its current spans. */
interface OpenCell {
  readonly lower: Corner[];
  readonly upper: Corner[];
  bottom: Span;
  top: Span;
  /** It goes on past the line that is being crossed. */
  taken: boolean;
}

/** A cell's end is a point if it is no taller than this many grid steps. */
const POINTED = 0.01;

function inMetres(x: number, y: number): Corner {
  return { x: x / GRID, y: y / GRID };
}

function heightAt({ left, right, slope }: Span, x: number): number {
  return x === right.x ? right.y : left.y + (x - left.x) * slope;
}

function spansOf(patch: Patch): Span[] {
  const spans: Span[] = [];
  for (const ring of patch) {
    let from = cornerAt(ring, -1);
    for (const to of ring) {
      const slope = (to.y - from.y) / (to.x - from.x);
      if (from.x < to.x) spans.push({ left: from, right: to, slope });
      if (from.x > to.x) spans.push({ left: to, right: from, slope });
      from = to;
    }
  }
  return spans.sort((a, b) => b.left.x - a.left.x);
}

function joins(before: Span, after: Span): boolean {
  return before.right.x === after.left.x && before.right.y === after.left.y;
}

/** Whether the cell stays convex if it goes on between these spans. */
function continues(cell: OpenCell, bottom: Span, top: Span): boolean {
  return (
    (cell.bottom === bottom || (joins(cell.bottom, bottom) && bottom.slope > cell.bottom.slope)) &&
    (cell.top === top || (joins(cell.top, top) && top.slope < cell.top.slope))
  );
}

/** The anticlockwise corners, in metres, of a cell that ends at `x`. */
function close({ lower, upper, bottom, top }: OpenCell, x: number): Corner[] {
  const low = heightAt(bottom, x);
  const high = heightAt(top, x);
  const skipped = (cornerAt(upper, 0).y - cornerAt(lower, 0).y) * GRID > POINTED ? 0 : 1;
  lower.push(inMetres(x, low));
  if (high - low > POINTED) lower.push(inMetres(x, high));
  for (let index = upper.length - 1; index >= skipped; index--) lower.push(cornerAt(upper, index));
  return lower;
}

/** The cell that goes on from `x` between two spans: one of `open`, or else a new one. */
function extend(open: OpenCell[], bottom: Span, top: Span, x: number): OpenCell {
  const cell = open.find((candidate) => !candidate.taken && continues(candidate, bottom, top));
  if (!cell) {
    const [lower, upper] = [[inMetres(x, heightAt(bottom, x))], [inMetres(x, heightAt(top, x))]];
    return { lower, upper, bottom, top, taken: false };
  }
  if (cell.bottom !== bottom) cell.lower.push(inMetres(x, bottom.left.y));
  if (cell.top !== top) cell.upper.push(inMetres(x, top.left.y));
  cell.bottom = bottom;
  cell.top = top;
  cell.taken = true;
  return cell;
}

/** Drops the spans that end by `x`, and sorts the rest from the lowest up. They are nearly in order already. */
function arrange(spans: Span[], x: number, middle: number): void {
  let count = 0;
  for (const span of spans) {
    if (span.right.x <= x) continue;
    const height = heightAt(span, middle);
    let index = count++;
    for (; index > 0; index--) {
      const below = spans[index - 1];
      if (!below || heightAt(below, middle) <= height) break;
      spans[index] = below;
    }
    spans[index] = span;
  }
  while (spans.length > count) spans.pop();
}

function outlinesOf(patch: Patch): Corner[][] {
  const waiting = spansOf(patch);
  const outlines: Corner[][] = [];
  const active: Span[] = [];
  let open: OpenCell[] = [];
  let x = waiting.at(-1)?.left.x ?? Infinity;
  while (x < Infinity) {
    for (let span = waiting.at(-1); span?.left.x === x; span = waiting.at(-1)) {
      active.push(span);
      waiting.pop();
    }
    let end = waiting.at(-1)?.left.x ?? Infinity;
    for (const { right } of active) if (right.x > x && right.x < end) end = right.x;
    arrange(active, x, (x + end) / 2);

    const next: OpenCell[] = [];
    for (let index = 1; index < active.length; index += 2) {
      const bottom = active[index - 1];
      const top = active[index];
      if (bottom && top) next.push(extend(open, bottom, top, x));
    }
    for (const cell of open) {
      if (!cell.taken) outlines.push(close(cell, x));
      cell.taken = false;
    }
    open = next;
    x = end;
  }
  return outlines.filter((corners) => corners.length >= 3);
}

function sameCorners(a: readonly Corner[], b: readonly Corner[]): boolean {
  return a.length === b.length && a.every(({ x, y }, index) => x === b[index]?.x && y === b[index].y);
}

/** Convex solids that tile the patch. Any of `earlier`, an earlier answer, that comes out the same is reused. */
export function cellsOf(patch: Patch, tag: number, earlier: readonly Solid[]): Solid[] {
  // Both lists are in order of their right ends.
  let first = 0;
  return outlinesOf(patch).map((corners) => {
    let right = -Infinity;
    for (const { x } of corners) right = Math.max(right, x);
    while ((earlier[first]?.shape.maxX ?? Infinity) < right) first++;
    for (let index = first; index < earlier.length; index++) {
      const solid = earlier[index];
      if (solid?.shape.maxX !== right) break;
      if (sameCorners(solid.shape.corners, corners)) return solid;
    }
    return { shape: new ConvexShape(corners, 0), x: 0, y: 0, oneWay: false, tag };
  });
}

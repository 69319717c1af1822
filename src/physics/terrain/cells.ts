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

/** A cell that is still growing to the right. Its chains hold the corners before its current spans. */
interface OpenCell {
  readonly lower: Corner[];
  readonly upper: Corner[];
  bottom: Span;
  top: Span;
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
  const [low, high] = [heightAt(bottom, x), heightAt(top, x)];
  lower.push({ x, y: low });
  if (high - low > 0.01) lower.push({ x, y: high });
  if (cornerAt(upper, 0).y - cornerAt(lower, 0).y <= 0.01) upper.shift();
  return lower.concat(upper.reverse()).map((corner) => ({ x: corner.x / GRID, y: corner.y / GRID }));
}

function outlinesOf(patch: Patch): Corner[][] {
  const waiting = spansOf(patch);
  const outlines: Corner[][] = [];
  let active: Span[] = [];
  let open: OpenCell[] = [];
  let x = waiting.at(-1)?.left.x ?? Infinity;
  while (x < Infinity) {
    const start = x;
    active = active.filter(({ right }) => right.x > start);
    for (let span = waiting.at(-1); span?.left.x === start; span = waiting.at(-1)) {
      active.push(span);
      waiting.pop();
    }
    x = waiting.at(-1)?.left.x ?? Infinity;
    for (const { right } of active) x = Math.min(x, right.x);
    const middle = (start + x) / 2;
    active.sort((a, b) => heightAt(a, middle) - heightAt(b, middle));

    const next: OpenCell[] = [];
    for (let index = 0; index < active.length; index += 2) {
      const bottom = active[index];
      const top = active[index + 1];
      if (!bottom || !top) break;
      const cell = open.find((candidate) => continues(candidate, bottom, top) && !next.includes(candidate));
      if (cell) {
        if (cell.bottom !== bottom) cell.lower.push(bottom.left);
        if (cell.top !== top) cell.upper.push(top.left);
        cell.bottom = bottom;
        cell.top = top;
      }
      next.push(
        cell ?? {
          lower: [{ x: start, y: heightAt(bottom, start) }],
          upper: [{ x: start, y: heightAt(top, start) }],
          bottom,
          top,
        },
      );
    }
    for (const cell of open) if (!next.includes(cell)) outlines.push(close(cell, start));
    open = next;
  }
  return outlines.filter((corners) => corners.length >= 3);
}

function sameCorners(a: readonly Corner[], b: readonly Corner[]): boolean {
  if (a.length !== b.length || a[0]?.x !== b[0]?.x) return false;
  return a.every(({ x, y }, index) => x === b[index]?.x && y === b[index].y);
}

/** Convex solids that tile the patch. Any of `earlier` that comes out the same is used again. */
export function cellsOf(patch: Patch, tag: number, earlier: readonly Solid[]): Solid[] {
  return outlinesOf(patch).map(
    (corners) =>
      earlier.find(({ shape }) => sameCorners(shape.corners, corners)) ?? {
        shape: new ConvexShape(corners, 0),
        x: 0,
        y: 0,
        oneWay: false,
        tag,
      },
  );
}

/** Finds what a cut leaves too thin to be believed: needles, which are snapped off, and necks. */
import { type Corner, distanceBetween } from "../outline.ts";
import {
  areaOf,
  type Bounds,
  cornerAt,
  edgeNear,
  GRID,
  gapSquared,
  type Patch,
  type Ring,
  turn,
} from "./ring.ts";

/** Material thinner than this is a sliver. A capsule of radius 0.3 rolls over a step this high. */
export const THINNEST = GRID * 0.09;
/** The width at which a needle is snapped. It is more than `THINNEST`, so that the stump is no needle. */
const STUMP = THINNEST * 1.1;
const STRIDE = THINNEST / 4;

/** The place of a cut, as the checks here need it. */
export interface Site {
  readonly bounds: Bounds;
  /** Whether an edge is the piece's own. Thin parts that the level's maker drew are left alone. */
  original(from: Corner, to: Corner): boolean;
  /** Whether another piece is at this point. A thin layer on top of other material is no sliver. */
  filled(point: Corner): boolean;
}

/** The point `distance` along a ring from a corner, and how many corners lie before it. */
function walk(ring: Ring, start: number, direction: 1 | -1, distance: number): Corner & { passed: number } {
  let left = distance;
  for (let passed = 0; ; passed++) {
    const from = cornerAt(ring, start + direction * passed);
    const to = cornerAt(ring, start + direction * (passed + 1));
    const length = distanceBetween(from, to);
    if (left <= length || passed === ring.length) {
      const share = Math.min(1, left / length);
      const x = Math.round(from.x + (to.x - from.x) * share);
      return { x, y: Math.round(from.y + (to.y - from.y) * share), passed };
    }
    left -= length;
  }
}

/** Whether other material lies against the outside of an edge, beside the point on it nearest to `near`. */
function backed(site: Site, from: Corner, to: Corner, near: Corner): boolean {
  const length = distanceBetween(from, to);
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const along = Math.max(0, Math.min(length, (near.x - from.x) * dx + (near.y - from.y) * dy));
  const out = GRID / 128;
  return site.filled({ x: from.x + dx * along + dy * out, y: from.y + dy * along - dx * out });
}

/** The ring without the needle whose tip is at `index`, empty if it is all needle, or undefined if none is. */
function snap(ring: Ring, index: number, site: Site): Ring | undefined {
  const [before, tip, after] = [cornerAt(ring, index - 1), cornerAt(ring, index), cornerAt(ring, index + 1)];
  if (!edgeNear(tip, tip, site.bounds) || turn(before, tip, after) <= 0) return undefined;
  let back = walk(ring, index, -1, THINNEST);
  let ahead = walk(ring, index, 1, THINNEST);
  if (distanceBetween(back, ahead) >= THINNEST) return undefined;
  if (site.original(before, tip) && site.original(tip, after)) return undefined;
  if (backed(site, before, tip, back) || backed(site, tip, after, ahead)) return undefined;

  for (let reach = THINNEST; distanceBetween(back, ahead) < STUMP; reach += STRIDE) {
    back = walk(ring, index, -1, reach);
    ahead = walk(ring, index, 1, reach);
    if (back.passed + ahead.passed + 1 >= ring.length) return areaOf(ring) > 0 ? [] : undefined;
  }
  const kept: Corner[] = [{ x: ahead.x, y: ahead.y }];
  for (let step = ahead.passed + 1; step < ring.length - back.passed; step++) {
    kept.push(cornerAt(ring, index + step));
  }
  kept.push({ x: back.x, y: back.y });
  const stump = kept.filter((corner, at) => distanceBetween(corner, cornerAt(kept, at + 1)) > 0);
  return areaOf(stump) < areaOf(ring) ? stump : undefined;
}

/** The ring with every needle near the cut snapped off. It is empty if nothing else was there. */
export function withoutNeedles(ring: Ring, site: Site): Ring {
  let current = ring;
  let snapsLeft = ring.length;
  for (let index = 0; index < current.length && snapsLeft > 0; index++) {
    const stump = snap(current, index, site);
    if (!stump) continue;
    current = stump;
    index = -1;
    snapsLeft--;
  }
  return current;
}

/** Whether the material near the cut narrows to a sliver. It is narrowest at some hollow corner. */
export function hasNeck(patch: Patch, site: Site): boolean {
  const edges: { before: Corner; from: Corner; to: Corner }[] = [];
  for (const ring of patch) {
    for (const [index, from] of ring.entries()) {
      const to = cornerAt(ring, index + 1);
      if (edgeNear(from, to, site.bounds)) edges.push({ before: cornerAt(ring, index - 1), from, to });
    }
  }
  return edges.some(({ before, from: corner, to: after }) => {
    if (turn(before, corner, after) >= 0 || !edgeNear(corner, corner, site.bounds)) return false;
    return edges.some(
      ({ from, to }) =>
        gapSquared(corner, from, to) < THINNEST * THINNEST &&
        turn(from, to, corner) > 0 &&
        (to.x - from.x) * (after.x - before.x) + (to.y - from.y) * (after.y - before.y) < 0 &&
        !(site.original(from, to) && site.original(before, corner) && site.original(corner, after)) &&
        !backed(site, from, to, corner),
    );
  });
}

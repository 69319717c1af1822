/** The effect of one cut on the regions before it. Terrain is this step, repeated for each cut in order. */
import { cutOutline } from "./cuts.ts";
import { isOriginal, Region } from "./region.ts";
import { areaOf, boundsOf, contains, edgeNear, GRID, type Ring, subtract } from "./ring.ts";
import { hasNeck, type Site, THINNEST, withoutNeedles } from "./slivers.ts";

/** A remnant smaller than this vanishes. */
const CRUMB_AREA = 0.08 * GRID * GRID;
/** A cut must remove at least this much. */
const LEAST_BITE = 0.03 * GRID * GRID;
/** A cut that would leave a neck grows through it, at most this many times. */
const MOST_GROWTHS = 3;
const GROWTH = THINNEST * 1.5;

/** The regions that a cut changed, each with what is left of it. */
export type Remains = ReadonlyMap<Region, readonly Region[]>;

function attempt(regions: readonly Region[], cut: Ring): { remains: Remains; bite: number; necked: boolean } {
  const bounds = boundsOf(cut, THINNEST);
  const remains = new Map<Region, Region[]>();
  let bite = 0;
  let necked = false;
  for (const region of regions) {
    if (region.piece.core || !region.meets([cut], bounds)) continue;
    const site: Site = {
      bounds,
      original: (from, to) => isOriginal(region.piece, from, to),
      filled: (point) =>
        regions.some(
          (other) =>
            other !== region &&
            edgeNear(point, point, other.bounds) &&
            contains(other.patch, point) &&
            (other.piece.core || !contains([cut], point)),
        ),
    };
    const parts: Region[] = [];
    bite += region.area;
    for (const [outline, ...holes] of subtract(region.patch, [cut])) {
      bite -= holes.reduce((sum, hole) => sum + areaOf(hole), areaOf(outline));
      const part = new Region(
        region.piece,
        [withoutNeedles(outline, site), ...holes.map((hole) => withoutNeedles(hole, site))],
        region,
      );
      if (part.area < CRUMB_AREA) continue;
      parts.push(part);
      necked ||= hasNeck(part.patch, site);
    }
    remains.set(region, parts);
  }
  return { remains, bite, necked };
}

/** Applies a cut, given as its words. The answer is undefined if it would remove next to nothing. */
export function carveRegions(
  regions: readonly Region[],
  x: number,
  y: number,
  radius: number,
): Remains | undefined {
  let result = attempt(regions, cutOutline(x, y, radius, 0));
  if (result.bite < LEAST_BITE) return undefined;
  for (let growths = 1; result.necked && growths <= MOST_GROWTHS; growths++) {
    result = attempt(regions, cutOutline(x, y, radius, growths * GROWTH));
  }
  return result.remains;
}

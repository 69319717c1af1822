/** Tries planes through a model for the one that makes the best stage. Lengths are the stage's metres. */
import { type Box3, MathUtils, Matrix4 } from "three";
import { rectangle, shared } from "./area.ts";
import { bestFloor, Columns, type Floor, type Foothold } from "./floors.ts";
import { movedParts, type Part, surfacesOf } from "./parts.ts";
import { sectionOf } from "./section.ts";
import { boundsOf } from "./surface.ts";

/** A model up to this wide can be a stage as a whole. Of a wider one, a stretch is taken. */
export const WIDEST_STAGE = 32;
const STRETCH = 22;
/** As much as may lie in front of the play plane uncut. */
export const DEEPEST_FRONT = 6;
/** A stretch juts out this far from the rest of the model. */
export const PIER_DEPTH = 3;
const PLANES = 20;
const FARTHEST_BACKDROP = 40;

/** What the maker has settled. `plane` and `middle` are the z and the x of the turned model, in its own units. */
export interface Settled {
  readonly scale?: number | undefined;
  readonly turn?: number | undefined;
  readonly plane?: number | undefined;
  readonly middle?: number | undefined;
}

export interface Site {
  readonly scale: number;
  /** Degrees anticlockwise, seen from above. */
  readonly turn: number;
  /** These two are in the model as scaled and turned. */
  readonly z: number;
  readonly floor: Floor;
  readonly score: number;
}

interface Slice {
  readonly z: number;
  readonly columns: Columns;
}

export function turning({ scale, turn }: Pick<Site, "scale" | "turn">): Matrix4 {
  return new Matrix4()
    .makeRotationY(MathUtils.degToRad(turn))
    .multiply(new Matrix4().makeScale(scale, scale, scale));
}

/** A fight looks best before something that stands well back, and worst against a wall. `behind` is nearest first. */
function appealOf({ x, y, headroom }: Foothold, z: number, behind: readonly Slice[]): number {
  let appeal = headroom < 4.5 ? 0.5 : 0.7;
  for (const height of [1.5, 4]) {
    const depth = z - (behind.find(({ columns }) => columns.isSolid(x, y + height))?.z ?? -Infinity);
    // Under a roof there is most likely a back wall, which is too thin for any slice to have met.
    if (depth > FARTHEST_BACKDROP) appeal += headroom < Infinity ? 0.25 : 0.08;
    else if (depth > PIER_DEPTH + 0.5) appeal += 0.3;
  }
  return appeal;
}

/** Favours what a maker who had Brawl in mind would have meant, and what leaves the model uncut. */
function favourOf(z: number, { min, max }: Box3, platforms: readonly Box3[]): number {
  const met = platforms.filter((box) => box.min.z < z && z < box.max.z).length;
  const front = max.z - z;
  const shallowness = front < 0.5 || front > DEEPEST_FRONT ? 1 : z === 0 ? 1.3 : front < 2 ? 1.1 : 1.05;
  const offCentre = Math.abs(z - (min.z + max.z) / 2) / (max.z - min.z);
  return (1 + met / (platforms.length || 1)) * shallowness * (1 - 0.02 * offCentre);
}

/** The sites that are seen from `turn`, and from the opposite side unless the turn is settled. */
function sitesAlong(parts: readonly Part[], scale: number, turn: number, settled: Settled): Site[] {
  const turned = movedParts(parts, turning({ scale, turn }));
  const solids = surfacesOf(turned, "solid");
  const bounds = boundsOf(solids);
  const platforms = turned
    .filter(({ role }) => role === "platform")
    .map(({ surfaces }) => boundsOf(surfaces));
  const { min, max } = bounds;
  const planes = [
    ...Array.from({ length: PLANES }, (_, index) => MathUtils.lerp(min.z, max.z, (index + 0.49) / PLANES)),
    ...[
      0,
      (min.z + max.z) / 2,
      max.z - 1.5,
      ...platforms.slice(0, 4).map((box) => (box.min.z + box.max.z) / 2),
    ],
  ];
  const middle = settled.middle === undefined ? undefined : settled.middle * scale;
  const sliceAt = (z: number): Slice => {
    const area = sectionOf(solids, "z", z);
    if (middle === undefined) return { z, columns: new Columns(area) };
    const stretch = rectangle(middle - STRETCH / 2, min.y - 1, middle + STRETCH / 2, max.y + 1);
    return { z, columns: new Columns(shared(area, stretch)) };
  };
  // To the centimetre, so that the report's figure gives the same plane again.
  const places =
    settled.plane === undefined ? planes.map((z) => Math.round(z * 100) / 100) : [settled.plane * scale];
  const slices = [...new Set(places)].sort((a, b) => b - a).map(sliceAt);
  const widest = max.x - min.x <= WIDEST_STAGE ? WIDEST_STAGE : STRETCH;

  return slices.flatMap(({ z, columns }, index) => {
    const sites: Site[] = [];
    const floor = bestFloor(columns, widest, (at) => appealOf(at, z, slices.slice(index + 1)));
    if (floor) sites.push({ scale, turn, z, floor, score: floor.score * favourOf(z, bounds, platforms) });
    if (settled.turn !== undefined) return sites;
    const mirrored = slices
      .slice(0, index)
      .map((slice) => ({ ...slice, z: -slice.z }))
      .reverse();
    const back = bestFloor(columns, widest, (at) => appealOf(at, -z, mirrored));
    if (!back) return sites;
    const footholds = back.footholds.map((at) => ({ ...at, x: -at.x })).reverse();
    const flipped = { ...back, footholds, left: -back.right, right: -back.left };
    return [...sites, { scale, turn: turn + 180, z: -z, floor: flipped, score: back.score }];
  });
}

/** Undefined if no plane meets a floor. */
export function bestSite(parts: readonly Part[], scale: number, settled: Settled): Site | undefined {
  // A place along an axis means nothing unless the turn is known.
  const isPlaced = settled.plane !== undefined || settled.middle !== undefined;
  const turn = settled.turn ?? (isPlaced ? 0 : undefined);
  const worth = (site: Site): number => site.score * (site.turn === 0 ? 1.15 : 1);
  return (turn === undefined ? [0, 90] : [turn])
    .flatMap((each) => sitesAlong(parts, scale, each, { ...settled, turn }))
    .sort((a, b) => worth(b) - worth(a))[0];
}

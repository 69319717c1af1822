/** Decides how a model is scaled, turned and moved to become a stage. */
import { Matrix4, Vector3 } from "three";
import type { ImportRequest } from "trifulca/importing";
import type { Floor } from "./floors.ts";
import { movedParts, type Part, surfacesOf } from "./parts.ts";
import { boundsOf } from "./surface.ts";
import { bestSite, type Settled, type Site, turning, WIDEST_STAGE } from "./survey.ts";

/** Metres: the least that eight can stand on, the least that suits a fight, and what a model is fitted to. */
const NARROWEST_FLOOR = 4;
const GOOD_FLOOR = 10;
const FITTED_WIDTH = 20;
/** A wider model is more likely to be in centimetres than in metres. */
const WIDEST_LEVEL = 600;
const WIDEST_MODEL = 2000;

/** In the stage's own metres, with the middle of the floor at the origin. */
export interface Placed {
  readonly parts: readonly Part[];
  readonly floor: Floor;
}

const figure = (value: number): number => Number(value.toPrecision(5));

function settledBy({ options }: ImportRequest): Settled {
  const [scale, turn, plane, middle] = ["scale", "turn", "plane", "middle"].map((key) => {
    const text = options[key];
    if (text === undefined) return undefined;
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (Number.isFinite(value) && (key !== "scale" || value > 0)) return value;
    throw new Error(`--option ${key} must be a number${key === "scale" ? " above 0" : ""}, not "${text}"`);
  });
  return { scale, turn, plane, middle };
}

const widthOf = ({ floor }: Site): number => floor.right - floor.left;

/** A model that has a good floor at its own size is a place, and keeps that. Any other is an object, and is fitted. */
function siteOf(parts: readonly Part[], settled: Settled, file: string): Site | undefined {
  const { x, z } = boundsOf(surfacesOf(parts, "solid")).getSize(new Vector3());
  const width = Math.max(x, z);
  if (width === 0) return undefined;
  if (settled.scale) {
    if (width * settled.scale <= WIDEST_MODEL) return bestSite(parts, settled.scale, settled);
    throw new Error(
      `${file} would be ${figure(width * settled.scale)} m wide, and may be ${WIDEST_MODEL}; give a smaller --option scale`,
    );
  }
  const unit = width > WIDEST_LEVEL ? 0.01 : 1;
  const own =
    width * unit >= GOOD_FLOOR && width * unit <= WIDEST_LEVEL ? bestSite(parts, unit, settled) : undefined;
  if (own && widthOf(own) >= GOOD_FLOOR && (width * unit <= WIDEST_STAGE || own.floor.level >= 0.5))
    return own;
  const fit = Number((FITTED_WIDTH / width).toPrecision(2));
  const fitted = bestSite(parts, fit, settled);
  if (!fitted || widthOf(fitted) >= GOOD_FLOOR) return fitted ?? own;
  // Only a small part of it can be stood on, so that part is what is fitted.
  const closer = Number((fit * Math.min(4, (1.3 * GOOD_FLOOR) / widthOf(fitted))).toPrecision(2));
  return bestSite(parts, closer, settled) ?? fitted;
}

export function place(given: readonly Part[], request: ImportRequest): Placed {
  const { file, note } = request;
  if (given.length === 0) throw new Error(`${file} shows no triangles, so it has nothing to stand on`);
  const settled = settledBy(request);
  const isUsable = (site: Site | undefined): site is Site =>
    site !== undefined && widthOf(site) >= NARROWEST_FLOOR;
  let parts = given;
  let site = parts.some(({ role }) => role === "solid") ? siteOf(parts, settled, file) : undefined;
  if (!isUsable(site) && parts.some(({ role }) => role !== "solid")) {
    // In models that were not made for Brawl, "platform" is often the name of the ground.
    note("Nothing that is unmarked makes a floor, so every mark is ignored and all of the model is solid.");
    parts = parts.map((part) => ({ ...part, role: "solid" }));
    site = siteOf(parts, settled, file);
  }
  if (!isUsable(site)) {
    const where =
      settled.plane === undefined
        ? "wherever a play plane cuts it"
        : `where the plane z = ${settled.plane} cuts it`;
    throw new Error(
      `${file} has no floor ${NARROWEST_FLOOR} m long ${where}; check that y is up in it, or try another --option scale, turn or plane`,
    );
  }

  const { scale, turn, z, floor } = site;
  const x = Math.round(floor.left + floor.right) / 2;
  const y = floor.footholds.map((at) => at.y).sort((a, b) => a - b)[floor.footholds.length >> 1] ?? 0;
  if (settled.scale === undefined)
    note(
      `${scale === 1 ? "Its size is kept" : `It is scaled by ${scale}`}, for a floor ${Math.round(widthOf(site))} m long (--option scale=${scale}).`,
    );
  if (settled.turn === undefined)
    note(`It is ${turn === 0 ? "seen from +z" : `turned by ${turn}°`} (--option turn=${turn}).`);
  if (settled.plane === undefined)
    note(`The play plane cuts it where the floor is best (--option plane=${figure(z / scale)}).`);
  if (
    settled.middle === undefined &&
    boundsOf(surfacesOf(parts, "solid")).getSize(new Vector3()).length() * scale > 2 * WIDEST_STAGE
  )
    note(`The fight is on the best stretch of that plane (--option middle=${figure(x / scale)}).`);
  return {
    parts: movedParts(parts, new Matrix4().makeTranslation(-x, -y, -z).multiply(turning(site))),
    floor: {
      ...floor,
      footholds: floor.footholds.map((at) => ({ ...at, x: at.x - x, y: at.y - y })),
      left: floor.left - x,
      right: floor.right - x,
      low: floor.low - y,
      high: floor.high - y,
    },
  };
}

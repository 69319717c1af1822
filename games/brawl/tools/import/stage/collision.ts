/** Makes a section fit to fight on. */
import { Clipper } from "clipper2-ts";
import { type Area, extentOf, grown, merged, ringsOf } from "./area.ts";

/** Millimetres: half the widest slot that is closed, the smallest lone piece, and the detail that is dropped. */
const SLOT = 120;
const CRUMB = 450;
const DETAIL = 15;

/** Nobody can get into a hole. */
function filled(area: Area): Area {
  return ringsOf(area).flatMap(({ path, parent, isHole }) => (parent || isHole ? [] : [path]));
}

/** Outlines with no holes, of which none touches itself, as a `Terrain` asks. That splits them into convex solids. */
export function collisionOf(section: Area): Area {
  // Shrinking a blunted spike would eat into it, so the section itself is put back.
  const closed = filled(merged([...section, ...grown(grown(section, SLOT), -SLOT)]));
  const plain = merged(Clipper.simplifyPaths(closed, DETAIL));
  // Whatever met at a point now overlaps, and a slit that is left is too wide to count as touching.
  // It grows last, since shrinking can pinch a neck to a point.
  return filled(grown(grown(grown(plain, 4), -4), 2))
    .filter((path) => extentOf(path) >= CRUMB)
    .flatMap((path) => filled(merged([Clipper.simplifyPath(path, 3)])));
}

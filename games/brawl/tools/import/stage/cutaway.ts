/** Takes away what would hide the fight or has no collision to match, and closes the model where it is cut. */
import { Box3, Vector3 } from "three";
import { type Area, rectangle, shared, without } from "./area.ts";
import { capOf, lipOf } from "./caps.ts";
import { PLANE_AXES } from "./chains.ts";
import type { Ground } from "./ground.ts";
import { type Part, surfacesOf } from "./parts.ts";
import type { Placed } from "./placing.ts";
import { sectionOf } from "./section.ts";
import { Sight } from "./sight.ts";
import { type Axis, boundsOf, type Surface, type Triangle, within } from "./surface.ts";
import { DEEPEST_FRONT } from "./survey.ts";

/** Metres in front of the play plane at which a cut is tried. They are not round, so as to lie in no face. */
const FRONTS = [1.49, 0.74];
/** If neither will do, the cut is in the plane itself, and the ground is built out by this much to stand on. */
const LIP = 0.6;

export interface Cutaway {
  readonly parts: readonly Part[];
  /** What closes the cuts: in the ground, and in the rest of the model behind a pier. */
  readonly caps: readonly Triangle[];
  readonly backCaps: readonly Triangle[];
  /** How far the ground reaches toward the camera. */
  readonly front: number;
}

function slab(back: number, front: number): Box3 {
  return new Box3(new Vector3(-Infinity, -Infinity, back), new Vector3(Infinity, Infinity, front));
}

function faceOf({ min, max }: Box3, axis: Axis): Area {
  const [u, v] = PLANE_AXES[axis];
  return rectangle(min[u], min[v], max[u], max[v]);
}

/** The pier's sides, bottom and top. */
function capsAround(pier: Box3, solids: readonly Surface[]): Triangle[] {
  const side = (axis: Axis, at: number, facing: 1 | -1): Triangle[] =>
    capOf(shared(sectionOf(solids, axis, at), faceOf(pier, axis)), axis, at, facing);
  const { min, max } = pier;
  return [...side("x", min.x, -1), ...side("x", max.x, 1), ...side("y", min.y, -1), ...side("y", max.y, 1)];
}

export function cutAway(
  { parts: all, floor }: Placed,
  ground: Ground,
  note: (sentence: string) => void,
): Cutaway {
  const sight = new Sight(floor, ground);
  const isFixed = ({ role }: Part): boolean => role === "solid" || role === "scenery";
  const parts = all.filter((part) => {
    if (ground.pier || !isFixed(part)) return true;
    const { z } = boundsOf(part.surfaces).min;
    if (z <= 0 || !(z > DEEPEST_FRONT || sight.isHiddenBy(part.surfaces))) return true;
    note("Whole meshes that stand between the camera and the fight are left out.");
    return false;
  });
  const fixed = surfacesOf(parts.filter(isFixed));
  const nearest = boundsOf(fixed).max.z;
  const keptTo = (front: number): Box3 =>
    slab(-Infinity, front).intersect(ground.pier ?? slab(-Infinity, Infinity));
  const isClear = (front: number): boolean =>
    !sight.isHiddenBy(within(fixed, keptTo(front).intersect(slab(0.01, Infinity))));
  if (!ground.pier && nearest <= DEEPEST_FRONT && isClear(nearest))
    return { parts, caps: [], backCaps: [], front: nearest };

  const front = FRONTS.find(isClear) ?? 0;
  note(
    `It is cut open ${front > 0 ? `${front.toFixed(1)} m in front of` : "at"} the play plane, so that nothing hides the fight.`,
  );
  const kept = keptTo(front);
  const solids = surfacesOf(parts, "solid");
  const face = front > 0 ? sectionOf(solids, "z", front) : ground.collision;
  const caps = [
    ...capOf(ground.pier ? shared(face, faceOf(kept, "z")) : face, "z", front || LIP, 1),
    ...(front > 0 ? [] : lipOf(face, LIP)),
    ...(ground.pier ? capsAround(kept, solids) : []),
  ];
  const back = ground.pier ? without(sectionOf(solids, "z", kept.min.z), faceOf(kept, "z")) : [];
  const backCaps = capOf(back, "z", kept.min.z, 1);
  const boxes = ground.pier ? [slab(-Infinity, kept.min.z), kept] : [kept];
  const cut = (part: Part): Part => ({
    ...part,
    surfaces: boxes.flatMap((box) => within(part.surfaces, box)),
  });
  return {
    parts: parts.map((part) => (isFixed(part) ? cut(part) : part)),
    caps,
    backCaps,
    front: front || LIP,
  };
}

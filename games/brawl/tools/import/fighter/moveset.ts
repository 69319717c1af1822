/** Moves the template's hitboxes on to the figure's own bones. */
import { type Object3D, Vector3 } from "three";
import type { MoveFile } from "../../../rules/content/fighter-file.ts";
import type { Limb } from "./anatomy.ts";
import { type Figure, rounded } from "./figure.ts";
import { isLunge } from "./lunges.ts";
import { placeOf } from "./puppet.ts";
import type { Take } from "./reel.ts";
import { type HitboxFile, strikeTick, TEMPLATE, targetOf } from "./template.ts";

/** A hitbox is shifted by at most this share of its radius, so its bone is always inside it. */
const MOST_SHIFT = 0.75;

/** The figure's counterpart of one of Ember's bones. */
function boneFor(figure: Figure, name: string): Object3D {
  const { arms, legs, hips, spine, snout, build } = figure;
  const side = name.endsWith("Left") ? 0 : 1;
  const limb: Limb | undefined = /^(upperArm|forearm|hand|fist)/.test(name) ? arms[side] : legs[side];
  if (name === "hips" || name === "chest")
    return (
      (name === "chest" ? spine.at(-1) : undefined) ??
      (build === "biped" ? legs[1]?.upper : undefined) ??
      hips
    );
  if (!limb || build !== "biped") return snout;
  if (/^(upperArm|thigh)/.test(name)) return limb.upper;
  return /^(forearm|shin)/.test(name) ? (limb.lower ?? limb.upper) : (limb.blade ?? limb.end);
}

/** The two bones of a hitbox, where they are not the template's. */
function ownEnds(figure: Figure, name: string, { cut }: Take): [at: Object3D, to: Object3D] | undefined {
  const limb = [...figure.arms, ...figure.legs].find(({ blade, end }) => (blade ?? end) === cut?.striker);
  if (limb) return [limb.upper, limb.blade ?? limb.end];
  return cut?.striker || isLunge(figure, name)
    ? [figure.spine.at(-1) ?? figure.eyes, figure.snout]
    : undefined;
}

function fitHitbox(figure: Figure, name: string, take: Take, hitbox: HitboxFile): HitboxFile {
  const { at, to = at, radius } = hitbox;
  const element = hitbox.element === "fire" && name.endsWith("Special") ? "fire" : "plain";
  if (typeof to !== "string") return { ...hitbox, element };
  const [from, far] = ownEnds(figure, name, take) ?? [
    typeof at === "string" ? boneFor(figure, at) : undefined,
    boneFor(figure, to),
  ];
  // It leans to where the template's is, so that a short or a tall figure hits what the others hit. More reach is kept.
  const { place, aim } = targetOf(name, hitbox);
  take.show(strikeTick(hitbox));
  const gap = place.sub(placeOf(far).setX(0));
  const shift = gap.addScaledVector(aim, -Math.min(0, gap.dot(aim))).clampLength(0, MOST_SHIFT * radius);
  return {
    ...hitbox,
    at: from?.name ?? at,
    to: far.name,
    offset: shift.equals(new Vector3()) ? undefined : [rounded(shift.z), rounded(shift.y)],
    element: figure.arms.some(({ blade }) => blade === far) ? "blade" : element,
  };
}

export function movesetOf(figure: Figure, takes: ReadonlyMap<string, Take>): Record<string, MoveFile> {
  const moves = Object.entries(TEMPLATE.moves).flatMap(([name, move]): [string, MoveFile][] => {
    const take = takes.get(name);
    if (!take) return [];
    const hitboxes = move.hitboxes.map((hitbox) => fitHitbox(figure, name, take, hitbox));
    const bone = move.throw?.bone && boneFor(figure, move.throw.bone).name;
    return [
      [
        name,
        {
          ticks: take.ticks,
          ...move,
          hitboxes,
          throw: move.throw && { ...move.throw, bone, element: "plain" },
        },
      ],
    ];
  });
  return Object.fromEntries(moves);
}

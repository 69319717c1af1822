import { Line3, MathUtils, type Object3D, Vector3 } from "three";
import type { CapsuleFile } from "../../../rules/content/fighter-file.ts";
import type { Limb } from "./anatomy.ts";
import { type Figure, rounded } from "./figure.ts";
import { boxOf, type Speck, speckAt } from "./flesh.ts";
import { isUnder, placeOf } from "./puppet.ts";

/** A capsule holds this share of its flesh, so that a plume or a cape does not swell it. */
const COVERED = 0.75;

/** `isFlat` measures on the play plane, for parts that are always seen from the side. */
function capsule(
  from: Object3D,
  to: Object3D,
  flesh: readonly Speck[],
  least: number,
  isFlat = false,
): CapsuleFile {
  const flat = (place: Vector3): Vector3 => (isFlat ? place.setX(0) : place);
  const line = new Line3(flat(placeOf(from)), flat(placeOf(to)));
  const distances = flesh
    .map((speck) => flat(speckAt(speck)))
    .map((place) =>
      place.distanceTo(
        line.distance() > 0 ? line.closestPointToPoint(place, true, new Vector3()) : line.start,
      ),
    )
    .sort((a, b) => a - b);
  const radius = rounded(MathUtils.clamp(distances[Math.floor(distances.length * COVERED)] ?? 0, least, 1));
  return from === to ? { at: from.name, radius } : { at: from.name, to: to.name, radius };
}

/** Capsules for the trunk, the head and each limb, as thick as the flesh round them. */
export function hurtboxesOf(figure: Figure): CapsuleFile[] {
  const { puppet, body, hips, head, eyes, arms, legs, spine, build } = figure;
  puppet.rest();
  const under = (top: Object3D, but?: Object3D): Speck[] =>
    body.filter(({ bone }) => isUnder(bone, top) && !(but && isUnder(bone, but)));
  const limb = ({ upper, lower, end }: Limb): CapsuleFile[] =>
    lower
      ? [capsule(upper, lower, under(upper, lower), 0.09), capsule(lower, end, under(lower, end), 0.09)]
      : [capsule(upper, end, under(upper), 0.09)];
  const limbs = [...arms, ...legs];
  const rest = body.filter(({ bone }) => !limbs.some(({ upper }) => isUnder(bone, upper)));
  const skull = capsule(eyes, eyes, under(head), 0.16, true);
  if (build === "lump") {
    // Its bones may be anywhere, so the capsule runs along the flesh.
    const box = boxOf(rest.length > 0 ? rest : body);
    const [middle, { y, z }] = [box.getCenter(new Vector3()), box.getSize(new Vector3())];
    const half = new Vector3(0, Math.max(0, y - z) / 2, Math.max(0, z - y) / 2);
    const [from, to] = [1, -1].map(
      (way) => puppet.addMarker(`brawlTrunk${way + 1}`, hips, middle.clone().addScaledVector(half, way)).name,
    );
    return [
      { at: from ?? hips.name, to, radius: rounded(Math.max(0.2, Math.min(y, z) / 2)) },
      ...limbs.flatMap(limb),
    ];
  }
  // The bone that carries the legs may lie on the floor.
  const [thigh = hips] = legs.map(({ upper }) => upper);
  const seat = placeOf(hips).setX(0).distanceTo(placeOf(thigh).setX(0)) < 0.15 ? hips : thigh;
  const trunk = rest.filter(({ bone }) => bone === hips || spine.includes(bone));
  return [
    capsule(seat, spine.includes(head) ? eyes : head, trunk, 0.18, true),
    skull,
    ...limbs.flatMap(limb),
  ];
}

import { type Object3D, Vector3 } from "three";
import { boxOf, fleshOf, type Speck, utmost } from "./flesh.ts";
import { type Branch, findPairs, jointsOf, type Pair } from "./limbs.ts";
import { isUnder, lineage, type Puppet, placeOf } from "./puppet.ts";
import { wordsOf } from "./words.ts";

const TAIL = /\btail/;

export interface Limb {
  readonly upper: Object3D;
  readonly lower: Object3D | undefined;
  /** The wrist or ankle. Where the skeleton has none, it is a marker at the end of the flesh. */
  readonly end: Object3D;
  /** A marker at the point of a weapon that it holds. */
  readonly blade: Object3D | undefined;
}

/** Which bone is which. Limbs come in twos or not at all, and a beast's forelegs are its `arms`. */
export interface Anatomy {
  readonly hips: Object3D;
  /** From above the hips to the chest. */
  readonly spine: readonly Object3D[];
  readonly head: Object3D;
  readonly arms: readonly Limb[];
  readonly legs: readonly Limb[];
  /** The flesh, with no gear. */
  readonly body: readonly Speck[];
}

export const middleOf = (bones: readonly Object3D[]): Vector3 =>
  bones.reduce((sum, bone) => sum.add(placeOf(bone)), new Vector3()).divideScalar(bones.length || 1);

export const lengthOf = ({ upper, lower = upper, end }: Limb): number =>
  placeOf(upper).distanceTo(placeOf(lower)) + placeOf(lower).distanceTo(placeOf(end));

function commonAncestor(bones: readonly Object3D[]): Object3D | undefined {
  return bones[0] && lineage(bones[0]).find((above) => bones.every((bone) => isUnder(bone, above)));
}

function bulkOf(bone: Object3D, body: readonly Speck[]): number {
  const { x, y, z } = boxOf(body.filter((speck) => speck.bone === bone)).getSize(new Vector3());
  return x * y * z;
}

/** The bulk of what grows from between one pair, away from the other: a head, or else a tail or nothing. */
function crownOf({ branches: [a, b] }: Pair, other: Pair, body: readonly Speck[]): number {
  const stalks = (a.top.parent?.children ?? []).filter(
    (stalk) => stalk !== a.top && stalk !== b.top && !other.branches.some(({ top }) => isUnder(top, stalk)),
  );
  return [...new Set(body.map(({ bone }) => bone))]
    .filter((bone) => !TAIL.test(wordsOf(bone.name)) && stalks.some((stalk) => isUnder(bone, stalk)))
    .reduce((sum, bone) => sum + bulkOf(bone, body), 0);
}

/** Where names do not say, the arms are by the head, or else further from the root of the skeleton, or else higher. */
function sortPairs([a, b]: readonly Pair[], body: readonly Speck[]): { arms?: Pair; legs?: Pair } {
  if (!a) return {};
  const height = ({ branches }: Pair): number => branches[0].tip.y;
  if (!b) {
    const { min, max } = boxOf(body);
    return (a.named ?? (height(a) < min.y + 0.2 * (max.y - min.y) ? "legs" : "arms")) === "legs"
      ? { legs: a }
      : { arms: a };
  }
  const said = ({ named }: Pair): number => Number(named === "arms") - Number(named === "legs");
  const depth = ({ branches }: Pair): number => lineage(branches[0].top).length;
  const crowns = crownOf(a, b, body) - crownOf(b, a, body);
  return (said(a) - said(b) || crowns || depth(a) - depth(b) || height(a) - height(b)) > 0
    ? { arms: a, legs: b }
    : { arms: b, legs: a };
}

function limbOf(puppet: Puppet, branch: Branch, name: string, gear: readonly Speck[]): Limb {
  const [upper, lower, wrist] = jointsOf(branch);
  const start = placeOf(lower ?? upper);
  const end = wrist ?? puppet.addMarker(`brawl${name}`, lower ?? upper, start.clone().lerp(branch.tip, 0.85));
  const limb = { upper, lower, end, blade: undefined };
  const held = gear.filter(({ bone }) => isUnder(bone, lower ?? upper));
  const point = utmost(held, (place) => place.distanceTo(placeOf(end)));
  // A shield is about as wide as it is long.
  const [, wide = 0, long = 0] = boxOf(held)
    .getSize(new Vector3())
    .toArray()
    .sort((a, b) => a - b);
  if (!point || wide > 0.7 * long) return limb;
  const holder =
    wrist && held.every(({ bone }) => isUnder(bone, wrist))
      ? commonAncestor(held.map(({ bone }) => bone))
      : end;
  return {
    ...limb,
    blade: puppet.addMarker(`brawlBlade${name}`, holder ?? end, placeOf(end).lerp(point, 0.8)),
  };
}

/** The bone that is named so, or else the fleshiest from the neck on, or else above the chest, that is in no limb. */
function findHead(chest: Object3D, tops: readonly Object3D[], body: readonly Speck[]): Object3D {
  const fleshed = [...new Set(body.map(({ bone }) => bone))].filter(
    (bone) => !tops.some((top) => isUnder(bone, top)),
  );
  const [named] = [...new Set(fleshed.flatMap(lineage))]
    .filter(({ name }) => /\bhead\b|頭/.test(wordsOf(name)))
    .sort((a, b) => lineage(a).length - lineage(b).length);
  // A skeleton that starts at the chest has the rest of the trunk under it too.
  const stalks = chest.children.filter((stalk) => !tops.some((top) => isUnder(top, stalk)));
  const above = fleshed.filter(
    (bone) => stalks.some((stalk) => isUnder(bone, stalk)) && !TAIL.test(wordsOf(bone.name)),
  );
  const leaves = above.filter(
    (bone) => tops.length > 0 || !above.some((other) => other !== bone && isUnder(other, bone)),
  );
  const necked = leaves.filter((bone) =>
    lineage(bone).some((each) => each !== chest && isUnder(each, chest) && /\bneck/.test(wordsOf(each.name))),
  );
  const [fleshiest] = (necked.length > 0 ? necked : leaves).sort((a, b) => bulkOf(b, body) - bulkOf(a, body));
  return named ?? fleshiest ?? chest;
}

/** The puppet must be at rest. Which limb of a pair is the left is not yet known. */
export function findAnatomy(puppet: Puppet, joints: ReadonlySet<Object3D>): Anatomy {
  const flesh = fleshOf(puppet, joints);
  const body = flesh.filter(({ isGear }) => !isGear);
  const gear = flesh.filter(({ isGear }) => isGear);
  const { arms, legs } = sortPairs(findPairs(body), body);
  const topsOf = (pair?: Pair): Object3D[] => pair?.branches.map(({ top }) => top) ?? [];
  const tops = [...topsOf(arms), ...topsOf(legs)];
  const hips = commonAncestor(tops.length > 0 ? tops : body.map(({ bone }) => bone)) ?? puppet.fitter;
  const chest = commonAncestor(topsOf(arms)) ?? hips;
  return {
    hips,
    spine: lineage(chest).slice(0, lineage(chest).indexOf(hips)).reverse(),
    head: findHead(chest, tops, body),
    arms: arms?.branches.map((branch, at) => limbOf(puppet, branch, `Hand${at + 1}`, gear)) ?? [],
    legs: legs?.branches.map((branch, at) => limbOf(puppet, branch, `Foot${at + 1}`, [])) ?? [],
    body,
  };
}

/** Finds limbs by a skeleton's shape: two branches that mirror each other. Names only help. */
import { type Object3D, Vector3 } from "three";
import { boxOf, type Speck, utmost } from "./flesh.ts";
import { isUnder, lineage, placeOf } from "./puppet.ts";
import { sideOf, wordsOf } from "./words.ts";

/** These settle it for a beast, which may have a shoulder behind and a thigh in front. */
const FORE = /\b(front|fore ?(leg|foot|paw))/;
const HIND = /\b(hind|rear|back)/;
const ARM = /(\b|upper|lower|fore)arm\b|\b(hand|shoulder|clavicle)\b|腕/;
const LEG = /(\b|up|upper|lower)leg\b|\b(thigh|shin|calf)\b|足/;
const NO_LIMB = /\b(ear|eye|hair|skirt|cape|cloak|coat|breast|bust|horn|antenna|tail|pole|sleeve|ribbon)/;
const UPPER = /upper ?(arm|leg)|up ?leg|thigh|(?<!(fore|lower) )\barm\b/;
const LOWER = /(fore|lower) ?(arm|leg)|elbow|shin|calf|knee/;
const END = /hand|wrist|palm|foot|ankle|paw/;
/** Branches whose lengths and numbers of bones differ by more than this share are not a pair. */
const MOST_MISMATCH = 0.4;
/** As a share of the whole model's diagonal. */
const SHORTEST_LIMB = 0.1;

/** A run of bones from the trunk outward. */
export interface Branch {
  readonly top: Object3D;
  readonly path: readonly Object3D[];
  /** Where it ends, in the pose in which it was found. */
  readonly tip: Vector3;
  readonly length: number;
  readonly size: number;
}

export interface Pair {
  readonly branches: readonly [Branch, Branch];
  readonly length: number;
  readonly named: "arms" | "legs" | undefined;
}

const span = (path: readonly Object3D[]): number =>
  path.reduce((sum, bone, at) => sum + placeOf(bone).distanceTo(placeOf(path[at - 1] ?? bone)), 0);

function branchOf(top: Object3D, live: ReadonlySet<Object3D>, body: readonly Speck[]): Branch {
  const under = [...live].filter((bone) => isUnder(bone, top));
  const paths = under.map((bone) =>
    lineage(bone)
      .slice(0, lineage(bone).indexOf(top) + 1)
      .reverse(),
  );
  const [path = [top]] = paths
    .map((each) => ({ each, length: span(each) }))
    .sort((a, b) => b.length - a.length)
    .map(({ each }) => each);
  const last = path.at(-1) ?? top;
  const start = placeOf(last);
  const tip =
    utmost(
      body.filter(({ bone }) => isUnder(bone, last)),
      (place) => place.distanceTo(start),
    ) ?? start;
  return { top, path, tip, length: span(path) + tip.distanceTo(start), size: under.length };
}

/** Undefined for two that do not mirror each other. */
function mismatchOf(a: Branch, b: Branch): number | undefined {
  const sides = sideOf(a.top.name) * sideOf(b.top.name);
  const stem = ({ top }: Branch): string =>
    wordsOf(top.name).replace(/\b(l|r|left|right|\d+)\b|[左右 ]/g, "");
  if (sides > 0 || a.tip.distanceTo(b.tip) < 0.02 * a.length) return undefined;
  if (sides < 0 && stem(a) === stem(b)) return -1;
  const mismatch =
    Math.abs(a.length - b.length) / Math.max(a.length, b.length) +
    Math.abs(a.size - b.size) / (a.size + b.size);
  return mismatch < MOST_MISMATCH ? mismatch : undefined;
}

function pairOf(a: Branch, b: Branch): Pair[] {
  const names = a.path.map(({ name }) => wordsOf(name));
  const says = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
  const limb = says(ARM) ? "arms" : says(LEG) ? "legs" : undefined;
  const isLimb = limb || says(/leg|paw|hoof/);
  const named = isLimb && says(FORE) ? "arms" : isLimb && says(HIND) ? "legs" : limb;
  if (NO_LIMB.test(names[0] ?? "")) return [];
  return [{ branches: [a, b], length: (a.length + b.length) / 2, named }];
}

/** The two pairs that are most like limbs, or fewer. `body` is the flesh, with no gear. */
export function findPairs(body: readonly Speck[]): Pair[] {
  const live = new Set([...new Set(body.map(({ bone }) => bone))].flatMap(lineage));
  const pairs = [...live].flatMap((parent) => {
    const tops = parent.children.filter((child) => live.has(child));
    const branches = tops.length > 1 ? tops.map((top) => branchOf(top, live, body)) : [];
    const matches = branches
      .flatMap((a, at) =>
        branches.slice(at + 1).map((b) => ({ a, b, mismatch: mismatchOf(a, b) ?? Infinity })),
      )
      .filter(({ mismatch }) => mismatch < Infinity)
      .sort((x, y) => x.mismatch - y.mismatch);
    const free = new Set(branches);
    return matches.flatMap(({ a, b }) =>
      free.has(a) && free.has(b) && free.delete(a) && free.delete(b) ? pairOf(a, b) : [],
    );
  });
  // What itself has limbs is a trunk, as when a file has two copies of a skeleton.
  const holds = (outer: Pair, inner: Pair): boolean =>
    outer !== inner && outer.branches.some(({ top }) => isUnder(inner.branches[0].top, top));
  const breadth = boxOf(body).getSize(new Vector3()).length();
  const worth = ({ length, named }: Pair): number => length * (named ? 4 : 1);
  const [best, ...others] = pairs
    .filter((pair) => !pairs.some((inner) => holds(pair, inner) && inner.length > 0.5 * pair.length))
    .filter(({ length, named }) => named || length > SHORTEST_LIMB * breadth)
    .sort((a, b) => worth(b) - worth(a));
  if (!best) return [];
  const apart = others.filter((pair) => !holds(best, pair) && !holds(pair, best) && !isTwin(best, pair));
  const second = apart.find(({ named }) => named && named !== best.named) ?? apart[0];
  return second ? [best, second] : [best];
}

/** Whether two pairs lie in one place. */
const isTwin = (a: Pair, b: Pair): boolean =>
  b.branches.some(({ tip }) => tip.distanceTo(a.branches[0].tip) < 0.2 * a.length);

/** The shoulder or hip, the elbow or knee, and the wrist or ankle, as far as a branch has bones for them. */
export function jointsOf({ top, path, tip }: Branch): [upper: Object3D, lower?: Object3D, end?: Object3D] {
  const find = (pattern: RegExp, from: number, to = path.length): number =>
    path.findIndex(({ name }, at) => at >= from && at < to && pattern.test(wordsOf(name)));
  const lower = find(LOWER, 1);
  if (lower > 0) {
    const [upper, end] = [find(UPPER, 0, lower), find(END, lower + 1)];
    return [path[upper] ?? path[lower - 1] ?? top, path[lower], path[end] ?? path[lower + 1]];
  }
  // Otherwise they are the two longest bones in a row.
  const places = [...path.map(placeOf), tip];
  const length = (at: number): number => places[at]?.distanceTo(places[at + 1] ?? tip) ?? 0;
  const scores = path.map((_, at) => length(at) * length(at + 1));
  const best = scores.indexOf(Math.max(...scores));
  return [path[best] ?? top, path[best + 1], path[best + 2]];
}

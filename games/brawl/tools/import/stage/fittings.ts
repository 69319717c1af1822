/** Makes platforms and props of the parts that are marked as such. */

import { Matrix4, Vector3 } from "three";
import { circleShape, type Solids } from "trifulca";
import { MOST_CRATES, MOST_PLATFORMS } from "../../../rules/components.ts";
import { type Floor, PROP_METRES } from "../../../rules/content/stage.ts";
import { CLEARANCE, type Ground } from "./ground.ts";
import type { Part } from "./parts.ts";
import { boundsOf, moved, normalOf, type Triangle } from "./surface.ts";

/** Metres from the play plane within which a platform is underfoot, and a prop has ground to lie on. */
const LANE = 0.5;
export const PROP_LANE = 3;
const HIGHEST_PLATFORM = 20;
const PROBE = circleShape(0.06);

type Triple = [number, number, number];

export interface Fittings {
  /** A platform or a prop is now named as its node will be. One that cannot be used has become scenery. */
  readonly parts: readonly Part[];
  readonly platforms: readonly (Floor & { readonly node: string })[];
  readonly props: readonly { readonly node: string; readonly at: Triple; readonly size: Triple }[];
}

export const rounded = (metres: number): number => Math.round(metres * 1000) / 1000 + 0;
const triple = ({ x, y, z }: Vector3): Triple => [rounded(x), rounded(y), rounded(z)];

/** The highest level that has a good share of its level faces, so that neither a rail nor a rope counts. */
function deckOf({ surfaces }: Part): Floor {
  const levels = new Map<number, { area: number; triangles: Triangle[] }>();
  for (const triangle of surfaces.flatMap(({ triangles }) => triangles)) {
    const normal = normalOf(triangle);
    if (Math.abs(normal.y) <= 0.95 * normal.length()) continue;
    const key = Math.round(triangle[0].at.y * 10);
    const level = levels.get(key) ?? { area: 0, triangles: [] };
    level.area += Math.abs(normal.y);
    level.triangles.push(triangle);
    levels.set(key, level);
  }
  const most = Math.max(...[...levels.values()].map(({ area }) => area));
  const [, deck] = [...levels].sort(([a], [b]) => b - a).find(([, { area }]) => area > most / 2) ?? [];
  const { min, max } = boundsOf(
    deck ? [{ material: null, channels: [], triangles: deck.triangles }] : surfaces,
  );
  return { left: rounded(min.x), right: rounded(max.x), y: rounded(max.y) };
}

export function fit(
  given: readonly Part[],
  ground: Ground,
  solids: Solids,
  note: (sentence: string) => void,
): Fittings {
  const platforms: Fittings["platforms"][number][] = [];
  const props: Fittings["props"][number][] = [];
  const isInPlay = (x: number, y: number): boolean =>
    x > ground.left - CLEARANCE.side &&
    x < ground.right + CLEARANCE.side &&
    y > -CLEARANCE.below &&
    y < HIGHEST_PLATFORM;

  /** Each of these two returns the part, or why it cannot be used. */
  const platformOf = (part: Part): Part | string => {
    const { min, max } = boundsOf(part.surfaces);
    const deck = deckOf(part);
    if (min.z > LANE || max.z < -LANE) return "the play plane misses it";
    if (deck.right - deck.left < 0.3) return "it is too narrow to stand on";
    if (!isInPlay(deck.left, deck.y) || !isInPlay(deck.right, deck.y))
      return "it reaches past the blast lines";
    if (platforms.length === MOST_PLATFORMS) return `a stage has at most ${MOST_PLATFORMS}`;
    const node = `platform-${platforms.length + 1}`;
    platforms.push({ ...deck, node });
    return { ...part, name: node };
  };
  const propOf = (part: Part): Part | string => {
    const bounds = boundsOf(part.surfaces);
    const [at, size] = [bounds.getCenter(new Vector3()), bounds.getSize(new Vector3())];
    if (Math.max(...size) > PROP_METRES.most) return `it is over ${PROP_METRES.most} m across`;
    if (Math.abs(at.z) > PROP_LANE - 0.3) return "it is too far from the play plane";
    if (solids.overlapping(PROBE, at.x, at.y + 0.1).length > 0) return "it is inside the ground";
    const isOverPlatform = platforms.some(({ left, right, y }) => at.x > left && at.x < right && at.y > y);
    if (!isInPlay(at.x, at.y) || !(isOverPlatform || solids.raycast(at.x, at.y + 0.1, 0, -HIGHEST_PLATFORM)))
      return "it has no floor under it";
    if (props.length === MOST_CRATES) return `a stage has at most ${MOST_CRATES}`;
    const node = `prop-${props.length + 1}`;
    const surfaces = moved(part.surfaces, new Matrix4().makeTranslation(at.clone().negate()));
    // A box that had to grow must not start in the floor.
    at.y += Math.max(0, PROP_METRES.least - size.y) / 2;
    props.push({ node, at: triple(at), size: triple(size.clampScalar(PROP_METRES.least, PROP_METRES.most)) });
    return { ...part, name: node, surfaces };
  };

  const settle = (part: Part, make: (part: Part) => Part | string): Part => {
    const made = make(part);
    if (typeof made !== "string") return made;
    note(`"${part.name}" is marked as a ${part.role}, but ${made}, so it is scenery.`);
    return { ...part, role: "scenery" };
  };
  const parts = given
    .map((part) => (part.role === "platform" ? settle(part, platformOf) : part))
    .map((part) => (part.role === "prop" ? settle(part, propOf) : part));
  return { parts, platforms, props };
}

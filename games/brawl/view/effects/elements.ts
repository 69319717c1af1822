/** How each element looks. */
import { Color, MathUtils } from "three";
import type { Element } from "../../rules/index.ts";
import type { Particles, Style } from "./particles.ts";

const { randFloat, randFloatSpread } = MathUtils;

export interface ElementLook {
  readonly deep: Color;
  readonly bright: Color;
  /** What flies from a blow, and what lingers behind a thing or a swing. */
  readonly shard: Style;
  readonly mote: Style;
  /** The way that a mote points and drifts, if not any. */
  readonly drift?: number;
  /** Whether it lights its surroundings. */
  readonly glows: boolean;
}

export const SPARK: Style = {
  shape: "spark",
  seconds: 0.36,
  from: 1,
  to: 0.5,
  slim: [0.2, 0.07],
  drag: 6,
  shine: 1,
};
export const ROCK: Style = {
  shape: "rock",
  seconds: 0.8,
  from: 0.42,
  to: 0.34,
  drag: 2,
  lift: -30,
  spin: 9,
  z: 1.6,
};
const FLAME: Style = {
  shape: "flame",
  seconds: 0.4,
  from: 1.1,
  to: 0.35,
  slim: [0.9, 0.5],
  drag: 7,
  lift: 16,
  steers: true,
  shine: 1,
};
const BOLT: Style = {
  shape: "bolt",
  seconds: 0.2,
  from: 1.2,
  to: 1.6,
  slim: [0.5, 0.35],
  drag: 10,
  shine: 1,
};
const DROP: Style = {
  shape: "drop",
  seconds: 0.6,
  from: 0.6,
  to: 0.35,
  slim: [0.8, 0.7],
  drag: 2.5,
  lift: -26,
  steers: true,
};
const GUST: Style = { shape: "crescent", seconds: 0.36, from: 0.6, to: 1.2, drag: 6, spin: 9, opacity: 0.8 };
const GLINT: Style = { shape: "twinkle", seconds: 0.35, from: 0.9, to: 0.2, drag: 4, spin: 2, shine: 1 };
const GRIT: Style = {
  shape: "puff",
  seconds: 0.5,
  from: 0.7,
  to: 1.3,
  opacity: 0.6,
  drag: 3,
  spin: 1,
  z: -0.3,
};

const look = (deep: string, bright: string, shard: Style, mote: Style, glows = false): ElementLook => ({
  deep: new Color(deep),
  bright: new Color(bright),
  shard,
  mote,
  glows,
});

export const ELEMENT_LOOKS: Readonly<Record<Element, ElementLook>> = {
  plain: look("#ff8a1f", "#ffd23f", SPARK, GLINT),
  fire: { ...look("#ff3d0f", "#ffa51f", FLAME, { ...FLAME, z: -0.2 }, true), drift: Math.PI / 2 },
  stone: look("#8a6f5c", "#d9b98c", ROCK, GRIT),
  wind: look("#1fd0a8", "#b8ffe8", GUST, { ...GUST, opacity: 0.5, z: -0.2 }),
  blade: look("#1f7dff", "#7fe4ff", { ...SPARK, from: 1.6, slim: [0.08, 0.03] }, GLINT),
  spark: look("#8f6bff", "#ffe93f", BOLT, { ...BOLT, from: 0.9, to: 1.1 }, true),
  water: { ...look("#1f8fff", "#9fe4ff", DROP, DROP), drift: Math.PI / 2 },
};

/** One mote of an element, somewhere within `radius` of (x, y). */
export function shedMote(particles: Particles, element: Element, x: number, y: number, radius: number): void {
  const { deep, bright, mote, drift } = ELEMENT_LOOKS[element];
  const heading = drift === undefined ? randFloat(0, 2 * Math.PI) : drift + randFloatSpread(1.2);
  const size = randFloat(0.7, 1.2) * (0.25 + Math.min(0.7, radius * 0.8));
  const colour = Math.random() < 0.5 ? deep : bright;
  const [atX, atY] = [x + randFloatSpread(radius * 1.4), y + randFloatSpread(radius * 1.4)];
  particles.emit(mote, colour, atX, atY, size, heading, randFloat(1, 3));
}

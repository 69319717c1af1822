import { type Component, component } from "../../sim/component.ts";
import { array, struct } from "../../wire/compound-fields.ts";
import type { Field } from "../../wire/field.ts";
import { finishHash, mix } from "../../wire/hash.ts";
import { fixed } from "../../wire/number-fields.ts";
import { GRID, type Ring } from "./ring.ts";

export const MOST_CUTS = 64;
/** Terrain lies within this many metres of the origin, in x and in y. */
export const REACH = 500;
export const SMALLEST_RADIUS = 0.25;
export const LARGEST_RADIUS = 8;
/** A cut is stored as three words, x, y and radius, of this many steps a metre. */
export const CUT_STEPS = 16;
export const CUT_WORDS = 3;

const length = (min: number, max: number): Field<number> => fixed(min, max, 1 / CUT_STEPS, { smooth: false });
const FARTHEST = REACH + 2 * LARGEST_RADIUS;

/** The whole state of a `Terrain`: its cuts, oldest first. It lives on `world.root`, where `carve` adds it. */
export const Cuts: Component<{
  list: Field<readonly { readonly x: number; readonly y: number; readonly radius: number }[]>;
}> = component("cuts", {
  list: array(
    struct({
      x: length(-FARTHEST, FARTHEST),
      y: length(-FARTHEST, FARTHEST),
      radius: length(0, LARGEST_RADIUS),
    }),
    MOST_CUTS,
  ),
});

/** A dome over a bowl, anticlockwise. However it is chipped, no side of the bowl rises by over 1.1 in 1. */
const TEMPLATE = [
  [1, 0],
  [0.95, 0.42],
  [0.58, 0.82],
  [0, 0.96],
  [-0.58, 0.82],
  [-0.95, 0.42],
  [-1, 0],
  [-0.6, -0.33],
  [-0.2, -0.53],
  [0.2, -0.53],
  [0.6, -0.33],
] as const;
const CHIP_X = 0.045;
const CHIP_BOWL_Y = 0.04;
const CHIP_DOME_Y = 0.07;

/** The outline of a cut, given as its words, with `growth` grid steps added to its radius. */
export function cutOutline(x: number, y: number, radius: number, growth: number): Ring {
  let seed = mix(mix(mix(0, x), y), radius);
  const chip = (most: number): number => {
    seed = mix(seed, 1);
    return ((finishHash(seed) & 1023) / 511.5 - 1) * most;
  };
  const scale = GRID / CUT_STEPS;
  const size = radius * scale + growth;
  return TEMPLATE.map(([across, up]) => ({
    x: Math.round(x * scale + (up === 0 ? across : across + chip(CHIP_X)) * size),
    y: Math.round(y * scale + (up === 0 ? 0 : up + chip(up < 0 ? CHIP_BOWL_Y : CHIP_DOME_Y)) * size),
  }));
}

import type { Pose } from "../rig/pose.ts";
import { type Build, type Extra, SIDES } from "../rig/skeleton.ts";
import { type Figure, turned } from "../rig/solver.ts";
import { sway } from "../rig/sway.ts";

/** As in her `fighter.json`. */
export const BODY = { radius: 0.33, height: 1.15 };

export const CAPE = ["cape1", "cape2", "cape3"];
export const HAT = ["hat1", "hat2", "hat3"];

type Spell = NonNullable<Pose["extra"]>;

/** A burst of lightning at a point, in metres. Its radius is a fifth of `size`. */
export function spell(forward: number, up: number, size: number, degrees = 0): Spell {
  return [forward, up, size, degrees];
}

export const NO_SPELL = spell(0, 0.39, 0);

/** Her cape and the point of her hat take the pose's `scarf` and `tail`, but turn with what they hang from. */
export const BUILD: Build = {
  hips: [0, 0.32, 0],
  chest: [0, 0.5, 0],
  neck: [0, 0.6, 0],
  eyes: [0, 0.77, 0.02],
  jaw: [0, 0.68, 0.25],
  ear: [0.24, 0.88, 0.04],
  shoulder: [0.25, 0.53, 0],
  armLength: 0.28,
  hipJoint: [0.12, 0.29, 0.02],
  legLength: 0.24,
  chains: [],
  extras: [
    ["spell", "root", [0, 0.39, 0]],
    ["cape1", "chest", [0, 0.62, -0.16]],
    ["cape2", "cape1", [0, 0.47, -0.28]],
    ["cape3", "cape2", [0, 0.31, -0.36]],
    ["hat1", "head", [0, 1.06, -0.06]],
    ["hat2", "hat1", [0, 1.2, -0.12]],
    ["hat3", "hat2", [0, 1.28, -0.24]],
    ...SIDES.map(({ side, sign }): Extra => [`wing${side}`, `hand${side}`, [0.575 * sign, 0.205, 0]]),
  ],
  poseExtras(figure, clip, tick) {
    sway(figure, CAPE, clip, tick, "scarf", [-6, 50]);
    sway(figure, HAT, clip, tick, "tail", [-22, 20]);
    placeSpell(figure, clip.poseAt(tick).extra ?? NO_SPELL);
  },
};

function placeSpell(figure: Figure, [forward, up, size, degrees]: Spell): void {
  const burst = figure.place("spell", turned([degrees, 0, 0]));
  burst.translation.set(0, up, forward);
  burst.scale.setScalar(Math.max(size, 0.01));
}

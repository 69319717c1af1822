import { foot, hand, kick, type Pose, pointed, STANDING } from "../rig/pose.ts";
import { type Build, restHand } from "../rig/skeleton.ts";

const ARM = { shoulder: [0.18, 0.95, 0], armLength: 0.38 } as const;

export const BUILD: Build = {
  hips: [0, 0.64, 0],
  chest: [0, 0.78, 0],
  neck: [0, 1.04, 0],
  eyes: [0, 1.235, 0.02],
  jaw: [0, 1.145, 0.12],
  ear: [0.115, 1.35, -0.02],
  ...ARM,
  hipJoint: [0.09, 0.6, 0],
  legLength: 0.5,
  chains: [
    { name: "tail", parent: "hips", start: [0, 0.62, -0.08], links: 4, linkLength: 0.17 },
    { name: "scarf", parent: "chest", start: [0, 1.03, -0.13], links: 4, linkLength: 0.13 },
  ],
  extras: [
    ["fistLeft", "handLeft", restHand(ARM, 1, 0.07)],
    ["fistRight", "handRight", restHand(ARM, -1, 0.07)],
    ["toeLeft", "footLeft", [0.09, 0.06, 0.08]],
    ["toeRight", "footRight", [-0.09, 0.06, 0.08]],
    ["tailTip", "tail4", [0, 0.62, -0.72]],
    ["fistFire", "handRight", restHand(ARM, -1, 0.07), "aimed"],
    ["footFire", "footRight", [-0.09, 0.06, 0.08], "aimed"],
    ["tailFire", "tail4", [0, 0.62, -0.66]],
  ],
};

/** A flame that is out has shrunk to a speck inside its limb. */
const OUT = { size: 0.01 };
export const UNLIT: Pose["bones"] = { fistFire: OUT, footFire: OUT, tailFire: OUT };

/** The right fist, the right foot or the tail in flames that stream away from `angle`. */
export function ablaze(limb: "fist" | "foot" | "tail", angle: number, size = 1): Pose["bones"] {
  return { ...UNLIT, [`${limb}Fire`]: pointed(angle, 0, Math.max(size, OUT.size)) };
}

/** On the ground, left side leading. Ground moves start and end here. */
export const GUARD: Pose = {
  ...STANDING,
  shift: [0, -0.12],
  hips: [4, -15, 0],
  chest: [8, -18, 0],
  head: [2, 0, 0],
  handLeft: hand(-22, 0.78),
  handRight: hand(-62, 0.58),
  footLeft: foot(0.34),
  footRight: foot(-0.38),
  tail: [-12, 24, 7],
  scarf: [0, -3, 11],
  bones: UNLIT,
};

/** Falling. Aerial moves start and end here. */
export const AIRBORNE: Pose = {
  ...GUARD,
  shift: [0, 0],
  hips: [0, -8, 0],
  chest: [4, -10, 0],
  head: [10, 0, 0],
  handLeft: hand(-8, 0.85, 1, 30),
  handRight: hand(-150, 0.85, 1, 35),
  footLeft: kick(-62, 0.62, 1, 50),
  footRight: kick(-106, 0.86, 1, 25),
  tail: [5, 18, 8],
  scarf: [20, 5, 18],
  ears: -6,
};

/** Knees drawn up, ready to kick. */
export const CHAMBERED: Partial<Pose> = {
  chest: [24, 0, 0],
  handLeft: hand(-40, 0.55),
  handRight: hand(-60, 0.55),
  footLeft: kick(-60, 0.42),
  footRight: kick(-90, 0.42),
  ears: 20,
};

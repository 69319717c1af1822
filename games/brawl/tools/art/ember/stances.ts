import { foot, hand, kick, type Pose, STANDING } from "../rig/pose.ts";
import type { Build } from "../rig/skeleton.ts";

export const BUILD: Build = {
  hips: [0, 0.64, 0],
  chest: [0, 0.78, 0],
  neck: [0, 1.04, 0],
  eyes: [0, 1.235, 0.02],
  jaw: [0, 1.145, 0.12],
  ear: [0.115, 1.35, -0.02],
  shoulder: [0.18, 0.95, 0],
  armLength: 0.38,
  hipJoint: [0.09, 0.6, 0],
  legLength: 0.5,
  chains: [
    { name: "tail", parent: "hips", start: [0, 0.62, -0.08], links: 4, linkLength: 0.17 },
    { name: "scarf", parent: "chest", start: [0, 1.03, -0.13], links: 4, linkLength: 0.13 },
  ],
};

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

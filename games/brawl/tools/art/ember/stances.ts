import { foot, hand, kick, type Pose } from "../rig/pose.ts";

/** On the ground, left side leading. Ground moves start and end here. */
export const GUARD: Pose = {
  spin: [0, 0, 0],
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
  ears: 0,
  jaw: 0,
  blink: 0,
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

import { foot, hand, kick, type Pose, STANDING } from "../rig/pose.ts";

/** Hunched, with the knuckles near the floor and the chest open to the camera. Ground moves start and end here. */
export const GUARD: Pose = {
  ...STANDING,
  shift: [0, -0.08],
  hips: [2, -22, 0],
  chest: [7, -28, 0],
  head: [0, -22, 0],
  handLeft: hand(-58, 0.86, 1, 10),
  handRight: hand(-92, 0.88, 1, 14),
  footLeft: foot(0.45),
  footRight: foot(-0.45),
  tail: [6, 0, 6],
  scarf: [0, 0, 10],
};

/** Falling. Aerial moves start and end here. */
export const AIRBORNE: Pose = {
  ...GUARD,
  shift: [0, 0],
  hips: [-4, -15, 0],
  chest: [2, -22, 0],
  head: [10, -22, 0],
  handLeft: hand(-25, 0.82, 1, 24),
  handRight: hand(-125, 0.82, 1, 28),
  footLeft: kick(-55, 0.78, 1, 40),
  footRight: kick(-108, 0.92, 1, 10),
  tail: [45, 0, 22],
  scarf: [0, 0, 22],
  ears: 10,
  jaw: 5,
};

/** Faces, to spread into a pose. The brows are on the ears' bones. */
export const SCOWL = { ears: -22, jaw: 0, blink: 0 } as const;
export const ROAR = { ears: -26, jaw: 22, blink: 0 } as const;
export const BEAM = { ears: 16, jaw: 16, blink: 1 } as const;

/** Feet planted wide, for a heavy blow. */
export const BRACED = { footLeft: foot(0.85), footRight: foot(-0.7) } as const;

/** Bent double over both fists, as when he has struck the floor or fallen on it. */
export const STOOPED: Pose = {
  ...GUARD,
  ...BRACED,
  shift: [-0.15, -0.45],
  hips: [18, -15, 0],
  chest: [48, -15, 0],
  head: [14, -22, 0],
  handLeft: hand(-50, 0.8, 1, 8),
  handRight: hand(-62, 0.76, 1, 12),
  tail: [40, 0, 6],
  scarf: [10, 0, 10],
};

/** Curled into a boulder. */
export const CURLED: Pose = {
  ...GUARD,
  ...SCOWL,
  offset: [0, -0.15],
  shift: [-0.45, 0.15],
  hips: [-25, 0, 0],
  chest: [62, 0, 0],
  head: [80, 0, 0],
  handLeft: hand(-95, 0.66, 1, -5),
  handRight: hand(-95, 0.66, 1, -5),
  footLeft: foot(0.1, 0.55, 20),
  footRight: foot(-0.05, 0.5, 30),
  tail: [-40, 0, 0],
  scarf: [-50, 0, 0],
  blink: 1,
};

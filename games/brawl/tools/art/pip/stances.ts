import { foot, hand, kick, type Pose, STANDING } from "../rig/pose.ts";
import { NO_SPELL } from "./build.ts";

/** Both wings alike. */
export function wings(angle: number, reach: number, size = 1, spread = 30): Partial<Pose> {
  return { handLeft: hand(angle, reach, size, spread), handRight: hand(angle, reach, size, spread) };
}

/** The whole round body tips as one, and the head by less unless it is given. */
export function lean(degrees: number, headDegrees = degrees / 2, yaw = 0): Partial<Pose> {
  return { hips: [degrees * 0.8, yaw / 2, 0], chest: [degrees, yaw, 0], head: [headDegrees, 0, 0] };
}

/** On the ground, one wing held out as if about to cast. Ground moves start and end here. */
export const GUARD: Pose = {
  ...STANDING,
  shift: [0, -0.06],
  hips: [2, 0, 0],
  handLeft: hand(-48, 0.85, 1, 32),
  handRight: hand(-108, 0.9, 1, 34),
  footLeft: foot(0.3),
  footRight: foot(-0.3),
  tail: [0, 0, 10],
  scarf: [4, 0, 8],
  extra: NO_SPELL,
};

/** Falling on half-spread wings. Aerial moves start and end here. */
export const AIRBORNE: Pose = {
  ...GUARD,
  shift: [0, 0],
  hips: [6, 0, 0],
  chest: [4, 0, 0],
  head: [6, 0, 0],
  handLeft: hand(-170, 0.95, 1.1, 50),
  handRight: hand(-170, 0.95, 1.1, 50),
  footLeft: kick(-65, 0.9, 1, 60),
  footRight: kick(-100, 0.95, 1, 50),
  tail: [18, 0, 14],
  scarf: [40, 0, 18],
};

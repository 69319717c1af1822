import { foot, hand, kick, type Pose, pointed, STANDING } from "../rig/pose.ts";

/** The right hand, and the glaive's angle and how far it is pushed through that hand. The left hand is free. */
export function carry(
  handAngle: number,
  reach: number,
  angle: number,
  thrust = 0,
): Pick<Pose, "handRight" | "bones" | "extra"> {
  return {
    handRight: hand(handAngle, reach, 1, 8),
    bones: { glaive: pointed(angle, thrust) },
    extra: [0, 0, 0, 0],
  };
}

/** As `carry`, with both hands on the haft. */
export function wield(handAngle: number, reach: number, angle: number, thrust = 0): Partial<Pose> {
  return {
    ...carry(handAngle, reach, angle, thrust),
    handRight: hand(handAngle, reach, 1, -4),
    extra: [1, 0, 0, 0],
  };
}

/** The hips moved, in leg lengths, and the trunk leaning and twisting over them. The head stays nearly level. */
export function poise(forward: number, up: number, lean: number, twist = 0): Partial<Pose> {
  return {
    shift: [forward, up],
    hips: [lean / 2, twist / 2, 0],
    chest: [lean, twist, 0],
    head: [lean / 4, 0, 0],
    ears: Math.max(0, lean),
    tail: [forward * 70, 0, 4],
    scarf: [forward * 90, 0, 8],
  };
}

/** Both feet on the floor, in leg lengths from where they rest. */
export function stride(left: number, right: number): Partial<Pose> {
  return { footLeft: foot(left), footRight: foot(right) };
}

export const GUARD_DEGREES = 58;

/** Upright, the glaive at a slant and the free claw folded as a mantis folds it. Ground moves start and end here. */
export const GUARD: Pose = {
  ...STANDING,
  ...carry(-62, 0.82, GUARD_DEGREES),
  shift: [0, -0.05],
  hips: [2, -12, 0],
  chest: [-2, -14, 0],
  head: [2, 0, 0],
  handLeft: hand(-8, 0.58),
  footLeft: foot(0.24),
  footRight: foot(-0.26),
  tail: [0, 0, 4],
  scarf: [0, 0, 10],
};

/** Falling, one knee drawn up. Aerial moves start and end here. */
export const AIRBORNE: Pose = {
  ...GUARD,
  ...carry(-105, 0.85, 38),
  shift: [0, 0],
  chest: [4, -10, 0],
  head: [8, 0, 0],
  handLeft: hand(5, 0.7, 1, 30),
  footLeft: kick(-80, 0.58, 1, 70),
  footRight: kick(-100, 0.94, 1, 45),
  tail: [22, 0, 8],
  scarf: [24, 0, 16],
};

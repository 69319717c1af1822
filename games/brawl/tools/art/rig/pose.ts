import { MathUtils } from "three";

/** Degrees. Pitch leans forward, yaw brings the right shoulder forward, roll raises the left one. */
export type Turn = readonly [pitch: number, yaw: number, roll: number];
export type Hand = readonly [angle: number, reach: number, size: number, spread: number];
export type Foot = readonly [forward: number, up: number, pitch: number, size: number];
/** Degrees above straight back, degrees more for each link, and degrees of flutter. */
export type Trail = readonly [lift: number, curl: number, flutter: number];

/**
 * A pose as it is seen from the side. Lengths are in arm or leg lengths, so it suits any build.
 * Directions are in model space, not the parent's: leaning the chest does not re-aim a punch.
 */
export interface Pose {
  /** Turns the finished pose about the belly, for flips and spins. */
  spin: Turn;
  /** Moves the hips from rest, in leg lengths; the feet stay. */
  shift: readonly [forward: number, up: number];
  hips: Turn;
  chest: Turn;
  head: Turn;
  handLeft: Hand;
  handRight: Hand;
  footLeft: Foot;
  footRight: Foot;
  tail: Trail;
  scarf: Trail;
  /** Degrees laid back. */
  ears: number;
  /** Degrees open. */
  jaw: number;
  /** The eyes are shut above one half. */
  blink: number;
  /** Blended like the rest, for the build's `poseExtras` to read: how a weapon is held, say. */
  extra?: readonly [number, number, number, number];
}

/**
 * A hand placed from its shoulder: 0° is forward and 90° is up. A reach above 1 stretches the arm,
 * and `size` swells the fist, both so that a strike reads on a small figure.
 */
export function hand(angle: number, reach: number, size = 1, spread = 16): Hand {
  return [angle, reach, size, spread];
}

/** A foot placed from where it stands at rest. Pitch points the toes down. */
export function foot(forward: number, up = 0, pitch = 0, size = 1): Foot {
  return [forward, up, pitch, size];
}

/** A foot placed from the unshifted hip, as a hand is from its shoulder. `point` bends the ankle. */
export function kick(angle: number, reach: number, size = 1, point = 45): Foot {
  const radians = MathUtils.degToRad(angle);
  return [Math.cos(radians) * reach, 1 + Math.sin(radians) * reach, point - angle - 90, size];
}

export function blendPoses(from: Pose, to: Pose, amount: number): Pose {
  const mix = (a: number, b: number) => MathUtils.lerp(a, b, amount);
  const three = (a: Turn, b: Turn): Turn => [mix(a[0], b[0]), mix(a[1], b[1]), mix(a[2], b[2])];
  const four = (a: Hand, b: Hand): Hand => [
    mix(a[0], b[0]),
    mix(a[1], b[1]),
    mix(a[2], b[2]),
    mix(a[3], b[3]),
  ];
  return {
    spin: three(from.spin, to.spin),
    shift: [mix(from.shift[0], to.shift[0]), mix(from.shift[1], to.shift[1])],
    hips: three(from.hips, to.hips),
    chest: three(from.chest, to.chest),
    head: three(from.head, to.head),
    handLeft: four(from.handLeft, to.handLeft),
    handRight: four(from.handRight, to.handRight),
    footLeft: four(from.footLeft, to.footLeft),
    footRight: four(from.footRight, to.footRight),
    tail: three(from.tail, to.tail),
    scarf: three(from.scarf, to.scarf),
    ears: mix(from.ears, to.ears),
    jaw: mix(from.jaw, to.jaw),
    blink: mix(from.blink, to.blink),
    ...(from.extra && to.extra && { extra: four(from.extra, to.extra) }),
  };
}

import { MathUtils } from "three";
import type { Point } from "../mesh/shapes.ts";

/** Degrees. Pitch leans forward, yaw brings the right shoulder forward, roll raises the left one. */
export type Turn = readonly [pitch: number, yaw: number, roll: number];
export type Hand = readonly [angle: number, reach: number, size: number, spread: number];
export type Foot = readonly [forward: number, up: number, pitch: number, size: number];
/** Degrees above straight back, degrees more for each link, and degrees of flutter. */
export type Trail = readonly [lift: number, curl: number, flutter: number];

/** How one of a build's `extras` is held. `slide` is in metres, along the bone's own turned axes. */
export interface BonePose {
  turn?: Turn;
  slide?: Point;
  size?: number;
}

/**
 * A pose as it is seen from the side. Lengths are in arm or leg lengths, so it suits any build.
 * Directions are in model space, not the parent's: leaning the chest does not re-aim a punch.
 */
export interface Pose {
  /** Turns the finished pose about the belly, for flips and spins. */
  spin: Turn;
  /** Moves the finished, turned pose, feet and all, in metres. */
  offset: readonly [forward: number, up: number];
  /** At 1 the figure is raised or lowered until its trunk or legs rest on the floor, whatever its bulk. */
  settle: number;
  /** Scales the figure's height about the floor and keeps its volume: below 1 is a squash. */
  stretch: number;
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
  /** The build's `extras`, by name. A key replaces them all, and a bone that is left out is at rest. */
  bones: Readonly<Record<string, BonePose>>;
  /** Blended like the rest, for the build's `poseExtras` to read: how a weapon is held, say. */
  extra?: readonly [number, number, number, number];
}

/** Upright, with the arms hanging: what a fighter's stances are written over. */
export const STANDING: Pose = {
  spin: [0, 0, 0],
  offset: [0, 0],
  settle: 0,
  stretch: 1,
  shift: [0, 0],
  hips: [0, 0, 0],
  chest: [0, 0, 0],
  head: [0, 0, 0],
  handLeft: hand(-90, 0.95),
  handRight: hand(-90, 0.95),
  footLeft: foot(0),
  footRight: foot(0),
  tail: [0, 0, 0],
  scarf: [0, 0, 0],
  ears: 0,
  jaw: 0,
  blink: 0,
  bones: {},
};

/** Points a bone that is built along +Z as a hand is pointed, and slides it `thrust` metres that way. */
export function pointed(angle: number, thrust = 0, size = 1): BonePose {
  return { turn: [-angle, 0, 0], slide: [0, 0, thrust], size };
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
  const bone = (a: BonePose = {}, b: BonePose = {}): BonePose => ({
    turn: three(a.turn ?? [0, 0, 0], b.turn ?? [0, 0, 0]),
    slide: three(a.slide ?? [0, 0, 0], b.slide ?? [0, 0, 0]),
    size: mix(a.size ?? 1, b.size ?? 1),
  });
  const names = Object.keys({ ...from.bones, ...to.bones });
  return {
    spin: three(from.spin, to.spin),
    offset: [mix(from.offset[0], to.offset[0]), mix(from.offset[1], to.offset[1])],
    settle: mix(from.settle, to.settle),
    stretch: mix(from.stretch, to.stretch),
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
    bones: Object.fromEntries(names.map((name) => [name, bone(from.bones[name], to.bones[name])])),
  };
}

import { type Clip, once } from "../rig/clip.ts";
import { squatting, TUCKED } from "../rig/movement.ts";
import { foot, hand, kick, type Pose } from "../rig/pose.ts";
import { AIRBORNE, ablaze, CHAMBERED, GUARD, UNLIT } from "./stances.ts";

/** Kindles a fireball over her shoulder and pitches it, on tick 13. */
const neutralSpecial = once(
  GUARD,
  [
    7,
    {
      shift: [-0.2, -0.1],
      hips: [-6, -30, 0],
      chest: [-14, -60, 0],
      handLeft: hand(5, 0.95),
      handRight: hand(150, 1.05, 1.2, 25),
      footLeft: foot(0.3, 0.4, 10),
      tail: [-20, 16, 3],
      bones: ablaze("fist", -80, 0.9),
    },
    "out",
  ],
  [10, { chest: [-18, -68, 0], handRight: hand(140, 1.15, 1.3, 25), bones: ablaze("fist", -60, 1.15) }],
  [
    13,
    {
      shift: [0.3, -0.28],
      hips: [16, 20, 0],
      chest: [26, 50, 0],
      handLeft: hand(-150, 0.8),
      handRight: hand(4, 1.3, 1.4, 0),
      footLeft: foot(0.65),
      footRight: foot(-0.45, 0.15, 40),
      tail: [20, 10, 4],
      scarf: [20, 0, 14],
      ears: 35,
      jaw: 22,
      bones: ablaze("fist", 0, 1.1),
    },
    "in",
  ],
  [14, { handRight: hand(-12, 1.25, 1.3, 0), bones: UNLIT }, "linear"],
  [22, { chest: [34, 56, 0], handRight: hand(-50, 0.95), jaw: 0 }, "out"],
  [38, GUARD],
);

/** A flying kick, active on ticks 12–26. */
const sideSpecial = once(
  GUARD,
  [
    8,
    {
      ...CHAMBERED,
      offset: [-0.15, 0.1],
      shift: [0, 0],
      spin: [10, -50, 0],
      head: [0, 45, 0],
      tail: [20, 22, 3],
      bones: ablaze("foot", -60, 0.7),
    },
    "out",
  ],
  [10, { spin: [12, -58, 0] }],
  [
    12,
    {
      offset: [0, 0.1],
      spin: [0, 0, 0],
      shift: [0.1, 0],
      hips: [-52, 35, 0],
      chest: [-36, 30, 0],
      head: [4, 0, 0],
      handLeft: hand(-175, 1),
      handRight: hand(-20, 0.7),
      footLeft: kick(-35, 0.5),
      footRight: kick(-3, 1.7, 1.6, 10),
      tail: [2, 0, 8],
      scarf: [8, 0, 20],
      ears: 50,
      jaw: 26,
      bones: ablaze("foot", 0, 1.55),
    },
    "in",
  ],
  [17, { bones: ablaze("foot", 3, 1.3) }],
  [21, { bones: ablaze("foot", -3, 1.5) }],
  [26, { footRight: kick(-6, 1.62, 1.5, 10), bones: ablaze("foot", 0, 1.1) }],
  [32, { ...AIRBORNE, chest: [-8, 10, 0], footRight: kick(-40, 0.9) }],
  [39, squatting(GUARD)],
  [50, GUARD],
);

/** The backflip off whoever the flying kick hit. */
const rebound = once(
  sideSpecial.poseAt(12),
  [5, { ...TUCKED, offset: [0, 0], spin: [-90, 0, 0], jaw: 0, bones: UNLIT }, "linear"],
  [15, { spin: [-290, 0, 0] }, "linear"],
  [24, { ...AIRBORNE, spin: [-360, 0, 0] }, "out"],
);

/** A rising uppercut that spins three times, active on ticks 6–25. */
const upSpecial = once(
  AIRBORNE,
  [
    3,
    {
      ...squatting(GUARD),
      chest: [38, -45, 0],
      handRight: hand(-120, 0.75, 1.3),
      bones: ablaze("fist", -40, 0.8),
    },
    "out",
  ],
  [
    6,
    {
      stretch: 1.08,
      shift: [0, 0.1],
      hips: [0, 15, 0],
      chest: [-8, 35, -18],
      head: [-32, 0, 10],
      handLeft: hand(-105, 0.8),
      handRight: hand(70, 1.65, 1.8, 10),
      footLeft: kick(-50, 0.45, 1, 70),
      footRight: kick(-92, 1.05, 1, 70),
      tail: [-30, 0, 4],
      scarf: [-20, 0, 10],
      ears: 35,
      jaw: 24,
      bones: { ...ablaze("fist", 85, 1.45), tailFire: { size: 0.9 } },
    },
    "in",
  ],
  [23, { spin: [0, 1040, 0], handRight: hand(88, 1.7, 1.8, 10) }, "linear"],
  [25, { spin: [0, 1080, 0] }, "linear"],
  [
    33,
    {
      stretch: 1,
      spin: [-12, 1080, 0],
      handRight: hand(80, 1.1, 1.1, 28),
      jaw: 4,
      bones: ablaze("fist", 85, 0),
    },
    "out",
  ],
  [45, { ...AIRBORNE, spin: [0, 1080, 0] }],
);

const DIVING: Pose = {
  ...AIRBORNE,
  stretch: 1.08,
  shift: [0, 0.1],
  chest: [6, 20, 0],
  head: [34, 0, 0],
  handLeft: hand(45, 1.05, 1, 30),
  handRight: hand(-225, 1.05, 1, 30),
  footLeft: kick(-40, 0.4),
  footRight: kick(-88, 1.2, 1.6, 10),
  tail: [60, 8, 6],
  scarf: [75, 3, 16],
  ears: -12,
  jaw: 26,
  bones: ablaze("foot", -90, 1.5),
};

/** The somersault before the dive. */
const downSpecial = once(
  squatting(GUARD),
  [3, { ...TUCKED, stretch: 1, spin: [30, 0, 0] }, "linear"],
  [14, { spin: [335, 0, 0], bones: ablaze("foot", -90, 0.8) }, "linear"],
  [19, { ...DIVING, spin: [360, 0, 0] }, "in"],
);

const dive = once(
  DIVING,
  ...[1.25, 1.55, 1.25, 1.55, 1.25, 1.5].map(
    (size, beat) => [5 * beat + 5, { bones: ablaze("foot", -90, size) }] as const,
  ),
  [36, { ...AIRBORNE }],
);

/** The landing of the dive, whose burst is active on ticks 0–3. */
const stomp = once(
  {
    ...squatting(GUARD),
    stretch: 0.78,
    head: [26, 0, 0],
    handLeft: hand(-200, 1),
    handRight: hand(-55, 1.1, 1.4),
    footLeft: foot(-0.7, 0.05, 40),
    footRight: foot(0.4),
    tail: [45, 14, 4],
    scarf: [60, 8, 14],
    jaw: 26,
    bones: ablaze("foot", -90, 1.7),
  },
  [5, { stretch: 0.92, bones: ablaze("foot", -90, 1.3) }, "out"],
  [16, { head: [-4, 0, 0], tail: [5, 18, 5], scarf: [0, 0, 10], jaw: 0, bones: ablaze("foot", -90, 0) }],
  [30, GUARD],
);

/** Out of the dive, with a twirl. */
const pullOut = once(
  DIVING,
  [5, { ...CHAMBERED, stretch: 0.92, spin: [0, 130, 0], jaw: 0, bones: UNLIT }, "linear"],
  [18, { ...AIRBORNE, spin: [0, 360, 0] }, "out"],
);

export const specials: Record<string, Clip> = {
  neutralSpecial,
  sideSpecial,
  rebound,
  upSpecial,
  downSpecial,
  dive,
  stomp,
  pullOut,
};

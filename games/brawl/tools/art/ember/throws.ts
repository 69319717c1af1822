import { type Clip, once } from "../rig/clip.ts";
import { holding } from "../rig/grips.ts";
import { squatting, TUCKED } from "../rig/movement.ts";
import { foot, hand, kick } from "../rig/pose.ts";
import { ablaze, GUARD } from "./stances.ts";

const HOLDING = holding(GUARD);

/** A snatch with the lead hand, active on ticks 6–8. */
const grab = once(
  GUARD,
  [3, { shift: [-0.05, -0.2], chest: [4, 5, 0], handLeft: hand(20, 0.6, 1.1, 35) }, "out"],
  [
    6,
    {
      shift: [0.28, -0.25],
      chest: [24, -45, 0],
      handLeft: hand(-4, 1.25, 1.45, 0),
      handRight: hand(-150, 0.8),
      footLeft: foot(0.55),
      ears: 25,
      jaw: 14,
    },
    "in",
  ],
  [8, { handLeft: hand(-8, 1.22, 1.35, -6) }],
  [17, { chest: [30, -30, 0], handLeft: hand(-30, 0.85, 1, -15), jaw: 0 }],
  [30, GUARD],
);

/** A knee, on tick 5. */
const pummel = once(
  HOLDING,
  [2, { shift: [-0.05, -0.2], footRight: foot(-0.5, 0.1, 30) }, "out"],
  [
    5,
    {
      shift: [0.25, -0.02],
      hips: [-20, 25, 0],
      chest: [12, -20, 0],
      handLeft: hand(-8, 0.85, 1.15, 0),
      footRight: foot(0.65, 0.7, 70, 1.2),
      jaw: 14,
    },
    "in",
  ],
  [16, HOLDING],
);

/** A burning palm at point-blank range, on tick 12. */
const forwardThrow = once(
  HOLDING,
  [
    8,
    {
      shift: [-0.15, -0.3],
      chest: [-6, -65, 0],
      handRight: hand(-175, 0.9, 1.3),
      bones: ablaze("fist", -70, 0.8),
    },
    "out",
  ],
  [
    12,
    {
      shift: [0.35, -0.3],
      hips: [15, 20, 0],
      chest: [22, 50, 0],
      handLeft: hand(-5, 0.6),
      handRight: hand(2, 1.4, 1.7, 0),
      footLeft: foot(0.65),
      ears: 40,
      jaw: 24,
      bones: ablaze("fist", 0, 1.2),
    },
    "in",
  ],
  [19, { handLeft: hand(-140, 0.7), handRight: hand(-4, 1.1, 1.2, 0), jaw: 4, bones: ablaze("fist", 0, 0) }],
  [30, GUARD],
);

/** Rolls backwards and kicks the foe over her head, on tick 16. */
const backThrow = once(
  HOLDING,
  [5, { ...squatting(GUARD), settle: 1, handLeft: hand(10, 1, 1.15, 0), handRight: hand(10, 1, 1, 0) }],
  [
    12,
    { ...TUCKED, stretch: 1, spin: [-95, 0, 0], handLeft: hand(25, 1.2, 1.15), handRight: hand(25, 1.2) },
    "in",
  ],
  [
    16,
    {
      spin: [-140, 0, 0],
      handLeft: hand(20, 1.4, 1.15),
      footLeft: kick(-20, 1.5, 1.5, 5),
      footRight: kick(-12, 1.6, 1.5, 5),
      jaw: 26,
      bones: ablaze("foot", -12, 1.1),
    },
    "linear",
  ],
  [20, { spin: [-175, 0, 0] }, "linear"],
  [26, { ...TUCKED, spin: [-280, 0, 0], jaw: 0, bones: GUARD.bones }, "linear"],
  [31, { ...squatting(GUARD), settle: 1, spin: [-360, 0, 0] }, "out"],
  [40, { ...GUARD, spin: [-360, 0, 0] }],
);

/** A heave from the knees, on tick 13. */
const upThrow = once(
  HOLDING,
  [
    7,
    {
      shift: [0, -0.55],
      chest: [30, -15, 0],
      handLeft: hand(-10, 0.95, 1.15, 0),
      handRight: hand(-25, 0.9),
      ears: 35,
    },
    "out",
  ],
  [
    13,
    {
      stretch: 1.08,
      shift: [0.05, 0.1],
      chest: [-14, 0, 0],
      head: [-40, 0, 0],
      handLeft: hand(72, 1.6, 1.4, 22),
      handRight: hand(80, 1.6, 1.4, 22),
      footLeft: foot(0.3, 0.14, 40),
      footRight: foot(-0.25, 0.14, 40),
      tail: [-35, 5, 4],
      jaw: 24,
    },
    "in",
  ],
  [18, { stretch: 1, jaw: 6 }],
  [30, GUARD],
);

/** Lifts the foe and bounces it off the floor, on tick 15. */
const downThrow = once(
  HOLDING,
  [
    9,
    {
      shift: [-0.05, 0.05],
      chest: [-16, -25, 0],
      head: [-22, 0, 0],
      handLeft: hand(58, 1.4, 1.2, 10),
      footLeft: foot(0.35, 0.35),
    },
    "out",
  ],
  [11, { handLeft: hand(64, 1.45, 1.2, 10) }],
  [
    15,
    {
      stretch: 0.9,
      shift: [0.2, -0.55],
      hips: [25, -20, 0],
      chest: [52, -45, 0],
      head: [22, 0, 0],
      handLeft: hand(-38, 1.25, 1.5, 0),
      handRight: hand(-200, 0.9),
      footLeft: foot(0.55),
      tail: [35, 14, 4],
      ears: 40,
      jaw: 24,
    },
    "in",
  ],
  [19, { stretch: 1, jaw: 6 }],
  [28, GUARD],
);

export const throws: Record<string, Clip> = { grab, pummel, forwardThrow, backThrow, upThrow, downThrow };

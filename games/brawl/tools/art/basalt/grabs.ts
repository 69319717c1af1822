import { type Clip, loop, once } from "../rig/clip.ts";
import { foot, hand, type Pose } from "../rig/pose.ts";
import { BEAM, BRACED, GUARD, ROAR, SCOWL, STOOPED } from "./stances.ts";

/** One hand is enough: the left holds the foe, and carries it through every throw. */
const HOLDING: Pose = {
  ...GUARD,
  shift: [-0.1, -0.18],
  chest: [8, -24, 0],
  head: [12, -8, 0],
  handLeft: hand(-38, 0.78, 1.1, -28),
  handRight: hand(-105, 0.75),
  ears: -10,
};

/** Active on ticks 8–11. */
const grab = once(
  GUARD,
  [
    5,
    { ears: 14, chest: [0, -15, 0], handLeft: hand(5, 0.7, 1.1, 35), handRight: hand(-40, 0.7, 1.1, 45) },
    "out",
  ],
  [
    8,
    {
      ...BRACED,
      jaw: 12,
      shift: [0.25, -0.32],
      chest: [24, -25, 0],
      handLeft: hand(-26, 1.05, 1.3, -8),
      handRight: hand(-28, 1.05, 1.2, 5),
    },
    "in",
  ],
  [12, { handLeft: hand(-28, 1, 1.2, -24), handRight: hand(-28, 1.05, 1.1, -22) }, "out"],
  [22, { ears: 30, jaw: 0, handLeft: hand(-35, 0.75, 1, -30), handRight: hand(-35, 0.8, 1, -28) }],
  [38, GUARD],
);

/** A butt of the head, on tick 9. */
const pummel = once(
  HOLDING,
  [6, { ...SCOWL, chest: [-12, -24, 0], head: [-22, -8, 0], handLeft: hand(-30, 0.92, 1.1, -24) }, "out"],
  [9, { blink: 1, chest: [30, -20, 0], head: [42, -4, 0], handLeft: hand(-45, 0.58, 1.1, -34) }, "in"],
  [24, HOLDING],
);

/** Bowled underarm, on tick 18. */
const forwardThrow = once(
  HOLDING,
  [
    12,
    {
      ...SCOWL,
      shift: [-0.3, -0.25],
      chest: [22, 25, 0],
      handLeft: hand(-135, 0.85, 1.1, 5),
      handRight: hand(-30, 0.8),
    },
  ],
  [
    18,
    {
      ...BRACED,
      ...ROAR,
      shift: [0.35, -0.35],
      chest: [20, -48, 0],
      handLeft: hand(-14, 1.12, 1.25, -12),
      handRight: hand(-150, 0.9),
    },
    "in",
  ],
  [26, { chest: [6, -52, 0], handLeft: hand(35, 0.98, 1, -5), jaw: 4 }, "out"],
  [42, GUARD],
);

/** Swung round one and a half times, and let go on tick 32. */
const backThrow = once(
  HOLDING,
  [
    8,
    {
      ...SCOWL,
      spin: [0, 20, 0],
      shift: [-0.3, -0.25],
      chest: [-12, -10, 0],
      handLeft: hand(-22, 1, 1.1, -26),
      handRight: hand(-22, 1, 1.1, -26),
      footLeft: foot(0.25),
      footRight: foot(-0.1),
    },
  ],
  [17, { spin: [0, -130, 0] }, "in"],
  [
    32,
    {
      ...ROAR,
      spin: [0, -540, 0],
      handLeft: hand(0, 1.1, 1.2, -22),
      handRight: hand(0, 1.1, 1.2, -22),
      tail: [90, 0, 10],
    },
    "linear",
  ],
  [
    41,
    { spin: [0, -610, 0], handLeft: hand(35, 0.95, 1, 25), handRight: hand(25, 0.95, 1, 25), jaw: 4 },
    "out",
  ],
  [56, { ...GUARD, spin: [0, -720, 0] }],
);

/** Tossed like a child, on tick 18. */
const upThrow = once(
  HOLDING,
  [
    11,
    {
      ...STOOPED,
      chest: [30, -20, 0],
      handLeft: hand(-52, 0.8, 1.1, -24),
      handRight: hand(-48, 0.88, 1.1, -24),
    },
  ],
  [
    18,
    {
      ...GUARD,
      ...BEAM,
      shift: [0, 0.04],
      chest: [-12, -28, 0],
      head: [-35, -22, 0],
      handLeft: hand(75, 1.1, 1.2, -14),
      handRight: hand(85, 1, 1.1, 20),
    },
    "in",
  ],
  [23, { handLeft: hand(85, 1, 1, 10), blink: 0 }, "out"],
  [34, GUARD],
);

/** Hoisted, and planted in the floor on tick 22. */
const downThrow = once(
  HOLDING,
  [
    13,
    {
      ...SCOWL,
      shift: [-0.1, 0],
      chest: [-14, -25, 8],
      head: [-22, -10, 0],
      handLeft: hand(70, 0.98, 1.1, -10),
    },
  ],
  [17, { handLeft: hand(82, 1, 1.15, -10) }],
  [
    22,
    {
      ...STOOPED,
      ...ROAR,
      chest: [46, -32, 0],
      handLeft: hand(-55, 0.88, 1.3, -20),
      handRight: hand(-160, 0.85),
    },
    "in",
  ],
  [27, { jaw: 6 }],
  [40, GUARD],
);

export const grabs: Record<string, Clip> = {
  grab,
  holding: loop(60, HOLDING, [30, { shift: [-0.1, -0.22], head: [14, -8, 9], ears: 8 }]),
  pummel,
  forwardThrow,
  backThrow,
  upThrow,
  downThrow,
};

import { type Clip, once } from "../rig/clip.ts";
import { foot, hand } from "../rig/pose.ts";
import { GUARD } from "./stances.ts";

/** The lead fist, active on ticks 3–5. */
const jab = once(
  GUARD,
  [1, { chest: [4, -5, 0], handLeft: hand(-20, 0.5) }],
  [
    3,
    {
      shift: [0.16, -0.16],
      chest: [16, -50, 0],
      handLeft: hand(4, 1.25, 1.45, 0),
      handRight: hand(-95, 0.5),
      ears: 18,
      scarf: [15, 0, 10],
    },
    "linear",
  ],
  [5, { handLeft: hand(4, 1.22, 1.4, 0) }],
  [9, { handLeft: hand(-4, 0.95, 1.1, 6) }],
  [18, GUARD],
);

/** A lunging straight from the rear hand, active on ticks 13–16. */
const sideSmash = once(
  GUARD,
  [
    7,
    {
      shift: [-0.3, -0.28],
      hips: [-8, -35, 0],
      chest: [-14, -65, 0],
      head: [6, -10, 0],
      handLeft: hand(5, 0.9),
      handRight: hand(-185, 0.85, 1.3),
      footLeft: foot(0.3, 0.22, -15),
      tail: [10, 26, 3],
      ears: 15,
    },
    "out",
  ],
  [10, { shift: [-0.36, -0.32], chest: [-18, -75, 0], handRight: hand(-192, 0.95, 1.45) }],
  [
    12,
    {
      shift: [0.1, -0.3],
      chest: [12, 0, 0],
      handRight: hand(-50, 0.55, 1.5),
      handLeft: hand(-60, 0.7),
      footLeft: foot(0.7, 0.12, -15),
    },
    "in",
  ],
  [
    13,
    {
      shift: [0.45, -0.34],
      hips: [22, 25, 0],
      chest: [28, 60, 0],
      head: [6, 0, 0],
      handLeft: hand(-165, 0.8),
      handRight: hand(4, 1.5, 1.9, 0),
      footLeft: foot(0.85),
      footRight: foot(-0.5, 0.2, 40),
      tail: [12, 0, 4],
      scarf: [22, 0, 16],
      ears: 42,
      jaw: 26,
    },
    "linear",
  ],
  [16, { shift: [0.48, -0.36], handRight: hand(3, 1.48, 1.8, 0) }],
  [
    26,
    {
      chest: [34, 66, 0],
      handRight: hand(-10, 1.05, 1.2, 0),
      tail: [20, 16, 5],
      scarf: [0, -4, 10],
      jaw: 6,
      ears: 10,
    },
  ],
  [
    35,
    {
      shift: [0.15, -0.22],
      hips: [10, 0, 0],
      chest: [16, 10, 0],
      handLeft: hand(-70, 0.65),
      handRight: hand(-45, 0.7),
      footLeft: foot(0.55, 0.14),
      footRight: GUARD.footRight,
    },
  ],
  [44, GUARD],
);

/** An uppercut out of a deep crouch, active on ticks 10–15. */
const upSmash = once(
  GUARD,
  [
    5,
    {
      shift: [-0.05, -0.55],
      hips: [20, -25, 0],
      chest: [42, -50, 0],
      head: [0, 0, 0],
      handLeft: hand(-15, 0.6),
      handRight: hand(-135, 0.8, 1.3),
      ears: 30,
      tail: [20, 20, 3],
    },
    "out",
  ],
  [7, { shift: [0, -0.6], handRight: hand(-120, 0.85, 1.45) }],
  [9, { shift: [0.08, -0.15], chest: [8, 10, 0], handRight: hand(25, 0.95, 1.6) }, "in"],
  [
    10,
    {
      shift: [0.08, 0.12],
      hips: [-4, 20, 0],
      chest: [-12, 40, -18],
      head: [-38, 0, 10],
      handLeft: hand(-130, 0.75),
      handRight: hand(80, 1.65, 1.85, 10),
      footLeft: foot(0.3, 0.22, 40),
      footRight: foot(-0.25, 0.26, 50),
      tail: [-35, 0, 4],
      scarf: [-45, 0, 10],
      jaw: 26,
    },
    "linear",
  ],
  [15, { shift: [0.08, 0.18], handRight: hand(92, 1.65, 1.75, 12) }, "out"],
  [
    23,
    {
      shift: [0.05, 0.02],
      handRight: hand(85, 1.15, 1.2, 25),
      footLeft: GUARD.footLeft,
      footRight: GUARD.footRight,
      jaw: 5,
      ears: 0,
    },
  ],
  [31, { ...GUARD, shift: [0, -0.28], chest: [18, 0, 0], handRight: hand(-20, 0.6) }],
  [40, GUARD],
);

/** A low spinning kick along the floor, active on ticks 6–9. */
const downSweep = once(
  GUARD,
  [
    3,
    {
      spin: [0, -55, 0],
      shift: [-0.05, -0.6],
      hips: [10, 0, 0],
      chest: [32, -20, 0],
      head: [8, 40, 0],
      handLeft: hand(-70, 0.85),
      handRight: hand(-130, 0.8),
      footLeft: foot(0.05),
      footRight: foot(0.3, 0.08),
      tail: [10, 12, 3],
      ears: 25,
    },
    "out",
  ],
  [
    6,
    {
      spin: [0, -8, 0],
      shift: [0.2, -0.72],
      hips: [-30, 25, 0],
      chest: [-28, 10, 0],
      head: [8, 0, 0],
      handLeft: hand(-25, 0.6),
      handRight: hand(-128, 1.05),
      footRight: foot(1.6, 0.2, -25, 1.55),
      scarf: [15, 5, 12],
      jaw: 16,
    },
    "in",
  ],
  [9, { spin: [0, 22, 0], footRight: foot(1.6, 0.2, -25, 1.5) }, "linear"],
  [
    14,
    {
      spin: [0, 170, 0],
      shift: [0, -0.6],
      hips: [10, 0, 0],
      chest: [28, 0, 0],
      handRight: hand(-90, 0.7),
      footRight: foot(0.3, 0.08),
      jaw: 0,
    },
    "linear",
  ],
  [21, { ...GUARD, spin: [0, 360, 0], shift: [0, -0.42], chest: [26, -18, 0] }, "out"],
  [28, { ...GUARD, spin: [0, 360, 0] }],
);

export const groundAttacks: Record<string, Clip> = { jab, sideSmash, upSmash, downSweep };

import { type Clip, once } from "../rig/clip.ts";
import { foot, hand } from "../rig/pose.ts";
import { BRACED, GUARD, ROAR, SCOWL, STOOPED } from "./stances.ts";

/** He rears back on one leg and claps both fists together, active on ticks 21–24. */
const sideSmash = once(
  GUARD,
  [
    12,
    {
      ...SCOWL,
      shift: [-0.4, -0.1],
      hips: [-10, -25, 0],
      chest: [-18, -35, 0],
      handLeft: hand(35, 0.9, 1.15, 55),
      handRight: hand(-195, 0.95, 1.15, 30),
      footLeft: foot(0.5, 0.5, -25),
      footRight: foot(-0.7),
    },
    "out",
  ],
  [
    17,
    {
      shift: [-0.45, -0.14],
      chest: [-22, -40, 0],
      handLeft: hand(42, 0.95, 1.25, 62),
      handRight: hand(-205, 1, 1.25, 30),
    },
  ],
  [
    21,
    {
      ...BRACED,
      ...ROAR,
      shift: [0.5, -0.38],
      hips: [16, -8, 0],
      chest: [30, -10, 0],
      head: [0, -22, 0],
      handLeft: hand(-15, 1.2, 1.45, -18),
      handRight: hand(-17, 1.28, 1.45, -16),
      tail: [60, 0, 10],
      scarf: [40, 0, 10],
    },
    "in",
  ],
  [25, { shift: [0.54, -0.42], scarf: [-10, 0, 20] }, "out"],
  [
    38,
    { chest: [34, -10, 0], handLeft: hand(-32, 0.98, 1.1, -12), handRight: hand(-34, 1, 1.1, -10), jaw: 4 },
  ],
  [60, GUARD],
);

/** He heaves both fists from the floor to the sky, active on ticks 15–22. */
const upSmash = once(
  GUARD,
  [8, { ...STOOPED, ...SCOWL, handLeft: hand(-115, 0.68, 1.15), handRight: hand(-125, 0.72, 1.15) }, "out"],
  [12, { shift: [-0.15, -0.55], chest: [54, -15, 0] }],
  [
    15,
    {
      shift: [0.05, -0.3],
      chest: [20, -15, 0],
      handLeft: hand(-30, 0.92, 1.3, -8),
      handRight: hand(-32, 1, 1.3, -8),
    },
    "in",
  ],
  [
    18,
    {
      ...ROAR,
      shift: [0, 0.08],
      hips: [-6, -25, 0],
      chest: [-12, -48, 0],
      head: [-35, -25, 0],
      handLeft: hand(96, 1.25, 1.45, -6),
      handRight: hand(80, 1.25, 1.45, -6),
      footLeft: foot(0.5, 0.25, 20),
      footRight: foot(-0.5, 0.25, 20),
      scarf: [-35, 0, 15],
    },
    "linear",
  ],
  [23, { handLeft: hand(100, 1.2, 1.4, -6), handRight: hand(86, 1.2, 1.4, -6) }, "out"],
  [
    35,
    {
      ...BRACED,
      shift: [0, -0.15],
      handLeft: hand(70, 0.85, 1, 15),
      handRight: hand(80, 0.8, 1, 35),
      jaw: 4,
    },
  ],
  [54, GUARD],
);

/** He faces the camera and drops a fist on either side, active on ticks 16–19. */
const downSmash = once(
  GUARD,
  [
    9,
    {
      ...SCOWL,
      shift: [0, 0.02],
      hips: [0, -50, 0],
      chest: [-4, -72, 0],
      head: [-10, -55, 0],
      handLeft: hand(65, 0.9, 1.15, 0),
      handRight: hand(-245, 0.9, 1.15, 0),
      footLeft: foot(0.6, 0.35),
    },
    "out",
  ],
  [13, { handLeft: hand(80, 1, 1.3, 0), handRight: hand(-260, 1, 1.3, 0) }],
  [
    16,
    {
      ...BRACED,
      ...ROAR,
      shift: [0, -0.62],
      chest: [0, -75, 0],
      head: [12, -55, 0],
      handLeft: hand(-46, 1.1, 1.4, 0),
      handRight: hand(-134, 1.1, 1.4, 0),
      scarf: [30, 0, 20],
      stretch: 0.94,
    },
    "in",
  ],
  [20, { shift: [0, -0.66] }, "out"],
  [
    34,
    {
      shift: [0, -0.55],
      handLeft: hand(-55, 1, 1.1, 0),
      handRight: hand(-125, 1, 1.1, 0),
      jaw: 4,
      scarf: [0, 0, 10],
    },
  ],
  [56, GUARD],
);

export const smashes: Record<string, Clip> = { sideSmash, upSmash, downSmash };

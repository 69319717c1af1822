import { type Clip, once } from "../rig/clip.ts";
import { foot, hand, kick } from "../rig/pose.ts";
import { ablaze, GUARD } from "./stances.ts";

/** The lead fist, active on ticks 3–5. */
const jab = once(
  GUARD,
  [1, { chest: [4, -5, 0], handLeft: hand(-20, 0.5) }],
  [
    3,
    {
      shift: [0.16, -0.16],
      chest: [16, -50, 0],
      handLeft: hand(-4, 1.25, 1.45, 0),
      handRight: hand(-95, 0.5),
      ears: 18,
      scarf: [15, 0, 10],
    },
    "linear",
  ],
  [5, { handLeft: hand(-4, 1.22, 1.4, 0) }],
  [9, { handLeft: hand(-4, 0.95, 1.1, 6) }],
  [18, GUARD],
);

/** The rear fist, active on ticks 3–5. */
const jab2 = once(
  jab.poseAt(8),
  [
    3,
    {
      shift: [0.26, -0.2],
      hips: [10, 15, 0],
      chest: [20, 50, 0],
      handLeft: hand(-70, 0.5),
      handRight: hand(-2, 1.3, 1.5, 0),
      footRight: foot(-0.34, 0.08, 30),
      ears: 26,
    },
    "in",
  ],
  [5, { handRight: hand(-2, 1.27, 1.45, 0) }],
  [10, { handRight: hand(-10, 0.95, 1.1, 6) }],
  [20, GUARD],
);

/** A whirl into a burning heel, active on ticks 6–9. */
const jab3 = once(
  jab2.poseAt(8),
  [
    3,
    {
      spin: [0, 170, 0],
      shift: [0.1, -0.15],
      chest: [10, 0, 0],
      handLeft: hand(-40, 0.55),
      handRight: hand(-60, 0.55),
      footLeft: foot(0.1),
      footRight: kick(-60, 0.45),
    },
    "linear",
  ],
  [
    6,
    {
      spin: [0, 360, 0],
      shift: [0.35, 0],
      hips: [-30, 40, 0],
      chest: [-26, 30, 0],
      head: [4, 0, 0],
      handLeft: hand(-170, 0.95),
      handRight: hand(-70, 0.6),
      footLeft: foot(0.25, 0.05, 20),
      footRight: kick(8, 1.8, 1.6, 15),
      tail: [10, 8, 4],
      scarf: [20, 0, 14],
      jaw: 24,
      bones: ablaze("foot", 8, 1.1),
    },
    "linear",
  ],
  [9, { footRight: kick(10, 1.75, 1.5, 15) }],
  [
    18,
    {
      shift: [0.2, -0.08],
      hips: [-12, 20, 0],
      chest: [-8, 10, 0],
      footRight: kick(-25, 0.7),
      jaw: 0,
      bones: ablaze("foot", 0, 0),
    },
  ],
  [30, { ...GUARD, spin: [0, 360, 0] }],
);

export const jabs: Record<string, Clip> = { jab, jab2, jab3 };

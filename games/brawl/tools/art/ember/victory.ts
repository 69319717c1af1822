import { loop } from "../rig/clip.ts";
import { foot, hand, type Pose } from "../rig/pose.ts";
import { ablaze, GUARD } from "./stances.ts";

const TORCH: Pose = {
  ...GUARD,
  shift: [0, -0.04],
  chest: [-8, 10, -10],
  head: [-12, -15, 6],
  handLeft: hand(-100, 0.62, 1, 40),
  handRight: hand(78, 1.5, 1.2, 42),
  tail: [5, 22, 16],
  jaw: 20,
  bones: ablaze("fist", -90, 1.05),
};

/** Holds up a burning fist like a torch, then throws a one-two and hops. */
export const victory = loop(
  120,
  TORCH,
  ...[0.9, 1.1, 0.9, 1.1, 0.9].map(
    (size, beat) => [10 * beat + 10, { bones: ablaze("fist", -90, size) }] as const,
  ),
  [64, GUARD],
  [68, { chest: [14, -50, 0], handLeft: hand(0, 1.25, 1.4, 0) }, "in"],
  [74, GUARD],
  [78, { chest: [18, 50, 0], handRight: hand(0, 1.3, 1.45, 0) }, "in"],
  [92, { ...GUARD, stretch: 0.9, shift: [0, -0.45], chest: [28, -20, 0], ears: 25 }],
  [
    102,
    { ...TORCH, offset: [0, 0.3], stretch: 1.05, footLeft: foot(0.3, 0.45, 30), jaw: 30, blink: 1 },
    "out",
  ],
  [111, TORCH, "in"],
  [114, { shift: [0, -0.25], ears: -12 }, "out"],
);

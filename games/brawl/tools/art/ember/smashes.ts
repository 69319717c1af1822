import { type Clip, once } from "../rig/clip.ts";
import { foot, hand } from "../rig/pose.ts";
import { ablaze, GUARD } from "./stances.ts";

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
      bones: ablaze("fist", -90, 0.7),
    },
    "out",
  ],
  [
    10,
    {
      shift: [-0.36, -0.32],
      chest: [-18, -75, 0],
      handRight: hand(-192, 0.95, 1.45),
      bones: ablaze("fist", -70, 0.95),
    },
  ],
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
      bones: ablaze("fist", 0, 1.5),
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
      bones: ablaze("fist", -40, 0),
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
      bones: ablaze("fist", -60, 0.8),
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
      stretch: 1.06,
      bones: ablaze("fist", 80, 1.4),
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
      stretch: 1,
      bones: ablaze("fist", 90, 0),
    },
  ],
  [31, { ...GUARD, shift: [0, -0.28], chest: [18, 0, 0], handRight: hand(-20, 0.6) }],
  [40, GUARD],
);

/** A whirl that lashes the burning tail along the floor: in front on ticks 10–12, behind on 17–19. */
const downSmash = once(
  GUARD,
  [
    5,
    {
      spin: [0, -40, 0],
      shift: [0, -0.55],
      hips: [15, 0, 0],
      chest: [35, -25, 0],
      head: [5, 45, 0],
      handLeft: hand(-55, 0.9),
      handRight: hand(-170, 0.9),
      footLeft: foot(0.5),
      footRight: foot(-0.5),
      tail: [8, 6, 3],
      ears: 30,
      bones: ablaze("tail", 0, 0.8),
    },
    "out",
  ],
  [
    7,
    {
      spin: [0, 20, 0],
      shift: [-0.3, -0.55],
      hips: [35, 0, 0],
      chest: [55, 20, 0],
      head: [15, 20, 0],
      tail: [4, 0, 0],
    },
    "in",
  ],
  [
    10,
    {
      spin: [0, 160, 0],
      shift: [-0.6, -0.55],
      handLeft: hand(-35, 1),
      handRight: hand(-20, 1),
      footLeft: foot(0.2),
      footRight: foot(-0.7),
      scarf: [15, 0, 10],
      jaw: 22,
      bones: ablaze("tail", 0, 1.25),
    },
    "linear",
  ],
  [12, { spin: [0, 200, 0] }, "linear"],
  [17, { spin: [0, 340, 0] }, "linear"],
  [19, { spin: [0, 372, 0] }, "linear"],
  [
    29,
    {
      spin: [0, 385, 0],
      shift: [-0.3, -0.55],
      chest: [40, 0, 0],
      head: [5, -20, 0],
      tail: [15, 20, 5],
      jaw: 0,
      bones: ablaze("tail", 0, 0),
    },
    "out",
  ],
  [44, { ...GUARD, spin: [0, 360, 0] }],
);

export const smashes: Record<string, Clip> = { sideSmash, upSmash, downSmash };

import { type Clip, once } from "../rig/clip.ts";
import { hand } from "../rig/pose.ts";
import { lying } from "../rig/reactions.ts";
import { BRACED, CURLED, GUARD, ROAR, SCOWL, STOOPED } from "./stances.ts";

/** A short shove with the lead fist, active on ticks 5–7. */
const jab = once(
  GUARD,
  [3, { ...SCOWL, chest: [4, -10, 0], handLeft: hand(-60, 0.55) }, "out"],
  [5, { shift: [0.05, -0.2], chest: [12, -38, 0], handLeft: hand(-26, 0.95, 1.15, -14) }, "linear"],
  [8, { handLeft: hand(-27, 0.93, 1.1, -14) }],
  [24, GUARD],
);

/** The rear fist follows from below, active on ticks 7–10. */
const secondJab = once(
  GUARD,
  [4, { ...SCOWL, shift: [-0.1, -0.3], chest: [18, -45, 0], handRight: hand(-130, 0.8, 1.1) }, "out"],
  [
    7,
    {
      ...ROAR,
      shift: [0.2, -0.2],
      hips: [8, 5, 0],
      chest: [14, 22, 0],
      handLeft: hand(-120, 0.75),
      handRight: hand(-32, 1.02, 1.25, -12),
    },
    "in",
  ],
  [11, { shift: [0.2, -0.05], chest: [0, 26, 0], handRight: hand(14, 0.95, 1.25, -10) }, "out"],
  [17, { handRight: hand(18, 0.85, 1, 0), jaw: 4 }],
  [32, GUARD],
);

/** He curls up and rolls like a boulder, active on ticks 10–26. */
const dashAttack = once(
  GUARD,
  [5, { ...STOOPED, ...SCOWL, handLeft: hand(-10, 0.9), handRight: hand(-20, 0.9) }, "out"],
  [10, { ...CURLED, spin: [90, 0, 0] }, "in"],
  [28, { spin: [640, 0, 0] }, "linear"],
  [35, { ...STOOPED, spin: [720, 0, 0] }, "out"],
  [48, { ...GUARD, spin: [720, 0, 0] }],
);

/** A long backhand, active on ticks 10–13. */
const sideTilt = once(
  GUARD,
  [
    7,
    {
      ...SCOWL,
      shift: [-0.2, -0.15],
      chest: [6, 20, 0],
      handLeft: hand(-5, 0.6, 1.1, -65),
      handRight: hand(-70, 0.8),
    },
    "out",
  ],
  [
    10,
    {
      ...BRACED,
      jaw: 12,
      shift: [0.25, -0.3],
      hips: [8, -30, 0],
      chest: [16, -50, 0],
      handLeft: hand(-20, 1.12, 1.3, -20),
      handRight: hand(-140, 0.85),
    },
    "in",
  ],
  [13, { chest: [16, -58, 0], handLeft: hand(-18, 1.12, 1.3, 5) }, "linear"],
  [21, { chest: [12, -64, 0], handLeft: hand(-22, 0.96, 1, 35), jaw: 0 }, "out"],
  [36, GUARD],
);

/** A swat over his head from front to back, as at a fly, active on ticks 8–15. */
const upTilt = once(
  GUARD,
  [5, { ...SCOWL, shift: [0, -0.35], chest: [22, -10, 0], handRight: hand(-65, 0.9, 1.1, 0) }, "out"],
  [
    8,
    { shift: [0.1, -0.2], chest: [10, 15, 0], head: [-15, -10, 0], handRight: hand(-18, 1, 1.25, -10) },
    "in",
  ],
  [
    11,
    { shift: [0, 0], chest: [-8, -15, -16], head: [-35, -22, 0], handRight: hand(75, 1.1, 1.3, -5), jaw: 12 },
    "linear",
  ],
  [15, { chest: [-14, -42, -12], handRight: hand(145, 1.05, 1.25, 0) }, "linear"],
  [21, { handRight: hand(185, 0.92, 1, 10), head: [-12, -20, 0], jaw: 0 }, "out"],
  [34, { ...GUARD, handRight: hand(268, 0.88, 1, 14) }],
);

/** The knuckles plough along the floor, active on ticks 8–11. */
const downTilt = once(
  STOOPED,
  [5, { ...SCOWL, chest: [44, 8, 0], handLeft: hand(-110, 0.72) }, "out"],
  [8, { shift: [0.1, -0.55], chest: [52, -38, 0], handLeft: hand(-24, 1.12, 1.25, -14) }, "in"],
  [11, { handLeft: hand(-17, 1.12, 1.25, -14) }, "out"],
  [16, { handLeft: hand(-18, 0.95, 1, -5) }],
  [28, STOOPED],
);

/** From his back, a thump in front on ticks 16–18 and one behind on ticks 24–26. */
const getUpAttack = once(
  lying(GUARD),
  [11, { ...STOOPED, ...SCOWL, chest: [20, -20, 0], handLeft: hand(50, 0.85, 1.1) }],
  [
    16,
    { ...ROAR, chest: [42, -40, 0], handLeft: hand(-38, 1.05, 1.25, -10), handRight: hand(-240, 0.8) },
    "in",
  ],
  [19, {}],
  [
    24,
    {
      shift: [-0.3, -0.55],
      chest: [0, -70, 12],
      head: [10, -70, 0],
      handLeft: hand(-30, 0.7),
      handRight: hand(-135, 1.1, 1.25, 0),
    },
    "in",
  ],
  [31, { jaw: 0 }],
  [48, GUARD],
);

/** Over the edge on all fours, and a fist along the floor on ticks 12–15. */
const ledgeAttack = once(
  STOOPED,
  [8, { ...SCOWL, chest: [35, 10, 0], handLeft: hand(-130, 0.7) }, "out"],
  [12, { ...ROAR, shift: [0.2, -0.5], chest: [42, -42, 0], handLeft: hand(-26, 1.12, 1.3, -14) }, "in"],
  [19, { handLeft: hand(-24, 1.05, 1.15, -10), jaw: 4 }],
  [40, GUARD],
);

export const groundAttacks: Record<string, Clip> = {
  jab,
  secondJab,
  dashAttack,
  sideTilt,
  upTilt,
  downTilt,
  getUpAttack,
  ledgeAttack,
};

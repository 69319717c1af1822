import { type Clip, once } from "../rig/clip.ts";
import { squatting } from "../rig/movement.ts";
import { foot, hand, kick } from "../rig/pose.ts";
import { lying } from "../rig/reactions.ts";
import { spell } from "./build.ts";
import { GUARD, lean, wings } from "./stances.ts";

/** A flick of the wing, active on ticks 4–5. */
const jab = once(
  GUARD,
  [2, { ...lean(-6, 0, 15), handLeft: hand(40, 0.7, 1.1, 40) }],
  [4, { ...lean(10, 2, -40), shift: [0.25, -0.1], handLeft: hand(0, 1.2, 1.35, 0) }, "linear"],
  [8, { handLeft: hand(-16, 1.1, 1.2, 4) }],
  [18, GUARD],
);

/** A peck, active on ticks 5–7. */
const jab2 = once(
  GUARD,
  [3, { ...lean(-18, -22), ...wings(-70, 0.9), jaw: 25 }, "out"],
  [
    5,
    {
      ...lean(38, 14),
      ...wings(-205, 1.1, 1.2),
      shift: [0.7, 0],
      footLeft: foot(0.9),
      tail: [30, 0, 0],
      jaw: 0,
    },
    "linear",
  ],
  [10, { ...lean(42, 22), blink: 1 }],
  [25, GUARD],
);

/** A slide on her belly, active on ticks 7–18. */
const dashAttack = once(
  GUARD,
  [4, { ...lean(20), ...wings(-150, 1), shift: [0, -0.3] }, "out"],
  [
    7,
    {
      ...lean(0, -38),
      ...wings(-100, 1.15, 1.35, 40),
      spin: [72, 0, 0],
      shift: [0, 0],
      offset: [0.12, -0.16],
      footLeft: kick(-85, 0.9, 1.2),
      footRight: kick(-105, 0.9, 1.2),
      scarf: [20, 0, 0],
      jaw: 25,
    },
    "linear",
  ],
  [18, { spin: [76, 0, 0] }],
  [26, { ...lean(0, -20), ...wings(10, 0.9), spin: [80, 0, 0], blink: 1, jaw: 0, tail: [40, 0, 0] }],
  [39, GUARD],
);

/** A broad slap from the rear wing, active on ticks 8–10. */
const sideTilt = once(
  GUARD,
  [5, { ...lean(-12, 0, -45), shift: [-0.2, -0.1], handRight: hand(130, 1, 1.3, 30) }, "out"],
  [
    8,
    {
      ...lean(16, 4, 50),
      shift: [0.45, -0.12],
      handLeft: hand(-150, 1),
      handRight: hand(20, 1.35, 1.7, 0),
      footLeft: foot(0.8),
      scarf: [50, 0, 0],
      jaw: 18,
    },
    "in",
  ],
  [10, { handRight: hand(-8, 1.35, 1.7, 0) }, "linear"],
  [17, { ...lean(22, 10, 55), handRight: hand(-42, 1, 1.2, 0), jaw: 0 }, "out"],
  [29, GUARD],
);

/** Her wings fan over her hat, active on ticks 6–12. */
const upTilt = once(
  GUARD,
  [3, { ...lean(14, 6), shift: [0, -0.25], ...wings(-40, 1, 1.2) }, "out"],
  [6, { ...lean(0, -12), shift: [0.1, 0.1], ...wings(25, 1.5, 1.7, 20) }, "linear"],
  [9, { ...lean(-8, -24), shift: [0, 0.3], ...wings(85, 2.1, 1.8, 26), scarf: [30, 0, 0] }, "linear"],
  [12, { ...lean(-16, -28), ...wings(135, 1.9, 1.7, 24) }, "linear"],
  [18, { shift: [0, 0], ...wings(60, 1, 1.1, 55) }, "out"],
  [27, GUARD],
);

/** She sits back and scratches along the floor, active on ticks 6–8. */
const downTilt = once(
  { ...GUARD, shift: [0, -0.35] },
  [3, { ...lean(-10, 10), footLeft: foot(0.1, 0.2) }],
  [
    6,
    { ...lean(-34, 4), ...wings(-160, 1), shift: [0.6, -0.35], footLeft: foot(2.3, 0.35, -35, 1.9), jaw: 15 },
    "linear",
  ],
  [9, { footLeft: foot(2.2, 0.45, -55, 1.8) }],
  [21, { ...GUARD, shift: [0, -0.35] }],
);

/** A thunderclap at wing's length, active on ticks 17–20. */
const sideSmash = once(
  GUARD,
  [
    9,
    {
      ...lean(-24, -6),
      ...wings(160, 1.1, 1.5, 45),
      shift: [-0.4, -0.1],
      footLeft: foot(0.4, 0.5, -30),
      extra: spell(0.45, 0.6, 0.6),
    },
    "out",
  ],
  [14, { ...lean(-30, -8), ...wings(170, 1.2, 1.6, 40), extra: spell(0.6, 0.6, 0.9, 90) }],
  [16, { ...lean(5), ...wings(50, 1.2, 1.6, 50), extra: spell(0.9, 0.6, 0.9, 120) }, "in"],
  [
    17,
    {
      ...lean(24, 4),
      ...wings(6, 1.4, 1.6, -12),
      shift: [0.6, -0.15],
      footLeft: foot(1),
      footRight: foot(-0.3, 0.3, 50),
      scarf: [90, 0, 0],
      tail: [40, 0, 0],
      jaw: 30,
      extra: spell(1.2, 0.6, 2.4, 140),
    },
    "linear",
  ],
  [20, { extra: spell(1.25, 0.6, 2.6, 200) }, "linear"],
  [24, { ...lean(-10, -16), shift: [0.1, -0.1], blink: 1, extra: spell(1.25, 0.6, 0, 240) }, "out"],
  [36, { ...wings(-20, 0.9, 1.1), footRight: GUARD.footRight, scarf: [5, 0, 0], jaw: 0, blink: 0 }],
  [50, GUARD],
);

/** Her hat is a lightning rod, active on ticks 13–19. */
const upSmash = once(
  GUARD,
  [
    7,
    { ...lean(18, 26), ...wings(45, 0.9, 1.1), shift: [0, -0.45], blink: 1, extra: spell(0.1, 1.3, 0) },
    "out",
  ],
  [11, { shift: [0, -0.52], extra: spell(0.1, 1.35, 0.8) }],
  [
    13,
    {
      ...lean(-6, -20),
      ...wings(80, 1.6, 1.6, 36),
      shift: [0, 0.6],
      footLeft: foot(0.15, 0.5, 60),
      footRight: foot(-0.15, 0.5, 60),
      scarf: [60, 0, 0],
      jaw: 30,
      blink: 0,
      extra: spell(0, 1.65, 2.7, 40),
    },
    "linear",
  ],
  [19, { shift: [0, 0.75], extra: spell(0, 1.85, 2.6, 150) }, "out"],
  [23, { ...wings(70, 1.1, 1.2, 55), extra: spell(0, 1.85, 0, 190) }],
  [32, { ...GUARD, ...lean(10), shift: [0, -0.35], extra: spell(0, 1.85, 0, 190) }],
  [45, GUARD],
);

const SWEEP = { handLeft: hand(-14, 1.5, 1.8, 5), handRight: hand(-166, 1.5, 1.8, 5) };

/** A whirlwind on one toe, active on ticks 11–14 and again a half turn later. */
const downSmash = once(
  GUARD,
  [6, { ...lean(12), ...wings(-20, 0.7, 1.2, -20), spin: [0, -110, 0], shift: [0, -0.35], blink: 1 }, "out"],
  [8, { spin: [0, -120, 0] }],
  [11, { ...lean(0), ...SWEEP, spin: [0, -15, 0], scarf: [100, 0, 0], blink: 0, jaw: 20 }, "in"],
  [14, { spin: [0, 30, 0] }, "linear"],
  [18, { spin: [0, 180, 0] }, "linear"],
  [28, { ...wings(-80, 1, 1.2, 70), spin: [0, 380, 0], shift: [0, -0.1], head: [0, 0, 14] }, "out"],
  [44, { ...GUARD, spin: [0, 360, 0] }],
);

/** She flaps up off her back into a spin, active on ticks 14–20. */
const getUpAttack = once(
  lying(GUARD),
  [10, { ...GUARD, ...lean(14), spin: [0, -120, 0], shift: [0, -0.3], settle: 1 }],
  [14, { ...lean(0), ...SWEEP, spin: [0, -15, 0], scarf: [100, 0, 0], jaw: 20 }, "in"],
  [20, { spin: [0, 190, 0] }, "linear"],
  [40, { ...GUARD, spin: [0, 360, 0] }, "out"],
);

/** A slap as she comes over the ledge, active on ticks 9–12. */
const ledgeAttack = once(
  squatting(GUARD),
  [5, { ...lean(-6, 0, -45), stretch: 1, shift: [0, -0.2], handRight: hand(120, 1, 1.3) }, "out"],
  [9, { ...lean(22, 6, 50), shift: [0.6, -0.2], handRight: hand(0, 1.5, 1.8, 0), footLeft: foot(0.9) }, "in"],
  [13, { handRight: hand(-14, 1.4, 1.7, 0) }],
  [34, GUARD],
);

export const groundAttacks: Record<string, Clip> = {
  jab,
  jab2,
  dashAttack,
  sideTilt,
  upTilt,
  downTilt,
  sideSmash,
  upSmash,
  downSmash,
  getUpAttack,
  ledgeAttack,
};

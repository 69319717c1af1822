import { type Clip, loop, once } from "../rig/clip.ts";
import { foot, hand, kick, type Pose } from "../rig/pose.ts";
import { carry, GUARD, poise, stride } from "./stances.ts";

const HOLDING: Pose = {
  ...GUARD,
  ...poise(0.04, -0.14, 6, -32),
  ...carry(-125, 0.8, 34, -0.2),
  handLeft: hand(-18, 1, 1.25, 0),
};

const holding = loop(40, HOLDING, [20, { shift: [0.04, -0.17] }]);

/** The free claw snaps out, active on ticks 8–10. */
const grab = once(
  GUARD,
  [5, { ...poise(-0.04, -0.12, -4, 10), handLeft: hand(30, 0.55, 1.3) }, "out"],
  [
    8,
    { ...HOLDING, ...poise(0.14, -0.26, 20, -45), handLeft: hand(-22, 1.1, 1.6, 0), footLeft: foot(0.5) },
    "in",
  ],
  [11, { handLeft: hand(-26, 1.05, 1.5, 0) }],
  [20, { handLeft: hand(-45, 0.65) }],
  [36, GUARD],
);

/** A knee on tick 7. */
const pummel = once(
  HOLDING,
  [4, { footRight: foot(-0.45, 0.1, 30) }],
  [
    7,
    { ...poise(0.18, -0.04, -8, -10), handLeft: hand(-24, 0.85, 1.25, 0), footRight: foot(0.42, 0.55, 60) },
    "in",
  ],
  [19, HOLDING],
);

/** A kick on tick 14 puts the foe back at the end of her glaive. */
const forwardThrow = once(
  HOLDING,
  [10, { ...poise(0.06, -0.04, -6, -20), footLeft: foot(0.1), footRight: kick(-50, 0.4) }],
  [
    14,
    { ...poise(0.16, -0.04, -24, 10), footRight: kick(4, 1.25, 1.3, 10), handLeft: hand(-5, 1.1, 1.2) },
    "in",
  ],
  [21, { footRight: kick(-8, 1), handLeft: hand(30, 0.6) }],
  [35, GUARD],
);

/** Over her shoulder, letting go on tick 19. */
const backThrow = once(
  HOLDING,
  [8, { ...poise(0.1, -0.32, 24, -30), handLeft: hand(-30, 0.9, 1.25, 0) }],
  [19, { ...poise(-0.2, -0.2, -30, 30), head: [-35, 0, 0], handLeft: hand(150, 1.15, 1.3, 10) }, "in"],
  [26, { ...poise(-0.22, -0.26, -34, 40), handLeft: hand(175, 1) }, "out"],
  [42, GUARD],
);

/** She lifts the foe and runs the glaive up after it on tick 21. */
const upThrow = once(
  HOLDING,
  [7, { ...poise(0, -0.35, 16, -30), ...carry(-100, 0.7, 55) }],
  [
    17,
    {
      ...poise(0, -0.2, -10, -30),
      ...carry(-70, 0.7, 88, -0.1),
      handLeft: hand(72, 1.3, 1.3),
      head: [-35, 0, 0],
    },
  ],
  [
    21,
    { ...poise(0, 0.02, -8, 25), ...carry(65, 1, 91, 0.1), handLeft: hand(80, 1.5, 1.2), head: [-38, 0, 0] },
    "in",
  ],
  [29, { handLeft: hand(-40, 0.7) }],
  [44, GUARD],
);

/** She dashes the foe on the floor on tick 17, and it bounces to the height of her cuts. */
const downThrow = once(
  HOLDING,
  [11, { ...poise(-0.05, -0.02, -14, -20), handLeft: hand(48, 1.05, 1.25) }, "out"],
  [
    17,
    {
      ...poise(0.2, -0.48, 48, -40),
      ...carry(-170, 0.8, 30),
      ...stride(0.55, -0.4),
      handLeft: hand(-48, 1.05, 1.4),
    },
    "in",
  ],
  [21, { handLeft: hand(-52, 0.9, 1.1) }],
  [33, GUARD],
);

export const grabs: Record<string, Clip> = {
  holding,
  grab,
  pummel,
  forwardThrow,
  backThrow,
  upThrow,
  downThrow,
};

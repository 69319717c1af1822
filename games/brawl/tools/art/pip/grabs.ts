import { type Clip, once } from "../rig/clip.ts";
import { foot, hand, type Pose } from "../rig/pose.ts";
import { spell } from "./build.ts";
import { GUARD, lean, wings } from "./stances.ts";

export const HOLDING: Pose = {
  ...GUARD,
  ...lean(-4, -10, -20),
  handLeft: hand(16, 1.25, 1.3, 0),
  handRight: hand(-140, 1, 1.1),
};

/** Active on ticks 7–9. */
const grab = once(
  GUARD,
  [4, { ...lean(-8), ...wings(0, 1, 1.3, 70) }, "out"],
  [7, { ...lean(16, 0), ...wings(4, 1.3, 1.45, 0), shift: [0.35, -0.1], footLeft: foot(0.7) }, "in"],
  [10, wings(0, 1.25, 1.4, -14)],
  [18, { ...lean(22, 22), ...wings(-25, 0.9, 1.1, -20), blink: 1 }],
  [32, GUARD],
);

/** A peck on tick 6. */
const pummel = once(
  HOLDING,
  [3, { ...lean(-16, -26), jaw: 24 }, "out"],
  [6, { ...lean(26, 8), shift: [0.3, 0], handLeft: hand(14, 0.9, 1.3, 10), jaw: 0, blink: 1 }, "in"],
  [16, HOLDING],
);

/** A great wingbeat blows the foe away on tick 14. */
const forwardThrow = once(
  HOLDING,
  [
    10,
    { ...lean(-22, -10), shift: [-0.4, 0], handLeft: hand(25, 1.1, 1.3), handRight: hand(-220, 1.3, 1.6) },
  ],
  [
    14,
    { ...lean(22, 0), handLeft: hand(18, 1.5, 1.7, 5), handRight: hand(-350, 1.5, 1.8, 5), jaw: 26 },
    "in",
  ],
  [21, { ...lean(-14), shift: [-0.5, 0.3], scarf: [70, 0, 0], jaw: 0 }, "out"],
  [33, { ...GUARD, handRight: hand(-468, 0.9, 1, 34) }],
);

/** One and a half turns of a whirlwind, letting go on tick 24. */
const backThrow = once(
  HOLDING,
  [5, { spin: [0, -30, 0], shift: [0, -0.3] }],
  [
    24,
    { ...lean(-20), spin: [0, 540, 0], handLeft: hand(28, 1.6, 1.6, 0), scarf: [100, 0, 0], jaw: 26 },
    "in",
  ],
  [33, { ...wings(-60, 1, 1.1, 60), spin: [0, 700, 0], head: [0, 0, 16], blink: 1 }, "out"],
  [44, { ...GUARD, spin: [0, 720, 0] }],
);

/** She hoists the foe over her hat, where lightning strikes on tick 20. */
const upThrow = once(
  HOLDING,
  [6, { ...lean(14), shift: [0, -0.4], handLeft: hand(0, 1.1, 1.3, 0) }],
  [17, { ...lean(-10, -30), ...wings(78, 2, 1.7, 20), shift: [0, 0.1], extra: spell(0.1, 1.5, 0) }],
  [20, { shift: [0, 0.4], jaw: 28, extra: spell(0.1, 1.6, 2.6, 60) }, "out"],
  [26, { ...wings(70, 1.2, 1.2, 50), jaw: 0, extra: spell(0.1, 1.7, 0, 160) }],
  [38, GUARD],
);

/** She hops up and lands on the foe on tick 20. */
const downThrow = once(
  HOLDING,
  [5, { ...lean(18), shift: [0, -0.35] }],
  [
    14,
    {
      ...lean(-8, 20),
      shift: [0, 0],
      offset: [0.25, 0.7],
      handLeft: hand(-50, 1.5, 1.4),
      handRight: hand(-230, 1.2, 1.5),
    },
    "out",
  ],
  [20, { ...lean(10, 24), offset: [0.35, 0.1], stretch: 0.8, handLeft: hand(-20, 1.2, 1.3), blink: 1 }, "in"],
  [26, { ...GUARD, offset: [0.15, 0.3], stretch: 1.08 }, "out"],
  [32, GUARD, "in"],
);

export const grabs: Record<string, Clip> = { grab, pummel, forwardThrow, backThrow, upThrow, downThrow };

import { type Clip, once } from "../rig/clip.ts";
import { foot, hand } from "../rig/pose.ts";
import { spell } from "./build.ts";
import { AIRBORNE, GUARD, lean, wings } from "./stances.ts";

/** She rolls a ball of lightning between her wings and lets it go on tick 20. */
const neutralSpecial = once(
  GUARD,
  [3, { ...wings(-15, 0.9, 1.1, 10), extra: spell(0.5, 0.55, 0) }],
  [
    16,
    {
      ...lean(-16, 8),
      handLeft: hand(30, 1, 1.25, 10),
      handRight: hand(-30, 1, 1.25, 10),
      shift: [-0.3, -0.15],
      blink: 1,
      extra: spell(0.5, 0.62, 1.2, 280),
    },
    "out",
  ],
  [
    20,
    {
      ...lean(18, 0),
      ...wings(10, 1.3, 1.5, 12),
      shift: [0.35, -0.1],
      footLeft: foot(0.7),
      scarf: [70, 0, 0],
      jaw: 26,
      blink: 0,
      extra: spell(0.8, 0.65, 1.3, 360),
    },
    "in",
  ],
  [21, { extra: spell(0.8, 0.65, 0, 360) }],
  [30, { ...wings(16, 1.1, 1.25, 35), jaw: 0 }],
  [44, GUARD],
);

/** She plucks a feather from behind her and flings it on tick 13. */
const sideSpecial = once(
  GUARD,
  [
    9,
    {
      ...lean(-14, 0, -60),
      shift: [-0.3, -0.1],
      handRight: hand(-200, 1.1, 1.3),
      footLeft: foot(0.4, 0.4, -25),
    },
    "out",
  ],
  [
    13,
    {
      ...lean(20, 2, 55),
      shift: [0.4, -0.15],
      handLeft: hand(-160, 1, 1.2),
      handRight: hand(-352, 1.35, 1.5, 0),
      footLeft: foot(0.8),
      footRight: foot(-0.5, 0.5, 60),
      scarf: [70, 0, 0],
      jaw: 20,
    },
    "in",
  ],
  [21, { ...lean(26, 6, 60), handRight: hand(-395, 1.1, 1.2, 0), jaw: 0 }, "out"],
  [34, { ...GUARD, handRight: hand(-468, 0.9, 1, 34) }],
);

/** She twirls into her cape, is elsewhere on tick 14, and bursts out of it. */
const upSpecial = once(
  AIRBORNE,
  [
    5,
    { ...lean(10, 22), ...wings(-20, 0.8, 1.2, -25), spin: [0, -40, 0], scarf: [0, 0, 0], blink: 1 },
    "out",
  ],
  [13, { spin: [0, 660, 0], extra: spell(0, 0.55, 3, 200) }, "in"],
  [
    15,
    {
      ...lean(-12, -18),
      handLeft: hand(30, 1.4, 1.8, 30),
      handRight: hand(-210, 1.4, 1.8, 30),
      spin: [0, 720, 0],
      scarf: [100, 0, 0],
      jaw: 28,
      blink: 0,
      extra: spell(0, 0.55, 0, 240),
    },
    "out",
  ],
  [22, { jaw: 10 }],
  [36, { ...AIRBORNE, spin: [0, 720, 0] }],
);

/** She stirs the air, and points to where the cloud gathers on tick 18. */
const downSpecial = once(
  GUARD,
  [6, { ...lean(14, 20), ...wings(-60, 0.9, 1.1, 0), shift: [0, -0.35], blink: 1 }, "out"],
  [12, { ...lean(-12, -20), ...wings(115, 1.2, 1.3, 50), shift: [0, 0] }],
  [
    18,
    {
      ...lean(-4, -30, -30),
      handLeft: hand(56, 1.7, 1.6, 14),
      handRight: hand(215, 1, 1.2),
      shift: [0.2, 0.3],
      footRight: foot(-0.5, 0.6, 60),
      scarf: [60, 0, 0],
      jaw: 28,
      blink: 0,
    },
    "in",
  ],
  [27, { handLeft: hand(60, 1.5, 1.4, 18), jaw: 6 }],
  [40, { ...GUARD, handRight: hand(252, 0.9, 1, 34) }],
);

export const specials: Record<string, Clip> = { neutralSpecial, sideSpecial, upSpecial, downSpecial };

import { type Clip, once } from "../rig/clip.ts";
import { hand, kick } from "../rig/pose.ts";
import { spell } from "./build.ts";
import { AIRBORNE, lean, wings } from "./stances.ts";

/** She curls up and crackles, active on ticks 6–18. */
const neutralAir = once(
  AIRBORNE,
  [4, { ...lean(16, 24), ...wings(-60, 0.7, 1, -10), blink: 1, extra: spell(0, 0.55, 0.8) }, "out"],
  [
    6,
    {
      ...lean(-10, -12),
      handLeft: hand(20, 1.2, 1.4, 25),
      handRight: hand(-200, 1.2, 1.4, 25),
      footLeft: kick(-45, 1.3, 1.3),
      footRight: kick(-135, 1.3, 1.3),
      scarf: [80, 0, 0],
      tail: [40, 0, 0],
      jaw: 30,
      blink: 0,
      extra: spell(0, 0.58, 4.2, 30),
    },
    "linear",
  ],
  [18, { ...lean(-4), extra: spell(0, 0.58, 3.6, 260) }, "linear"],
  [21, { jaw: 0, extra: spell(0, 0.55, 0, 300) }],
  [36, AIRBORNE],
);

/** Both wings beat down ahead of her, active on ticks 8–12. */
const forwardAir = once(
  AIRBORNE,
  [5, { ...lean(-24, -8), ...wings(-240, 1.2, 1.4) }, "out"],
  [8, { ...lean(8, 0), ...wings(-322, 1.6, 1.8, 8), shift: [0.4, 0], jaw: 22 }, "in"],
  [
    12,
    { ...lean(28, 10), ...wings(-385, 1.6, 1.8, 4), footLeft: kick(-130, 1), scarf: [90, 0, 0] },
    "linear",
  ],
  [19, { ...wings(-440, 1.1, 1.25), jaw: 0 }, "out"],
  [32, { ...AIRBORNE, ...wings(-530, 0.95, 1.1, 50) }],
);

/** Both talons shoot back with a spark, active on ticks 10–13. */
const backAir = once(
  AIRBORNE,
  [
    7,
    { ...lean(-14, 10), footLeft: kick(-30, 0.8), footRight: kick(-40, 0.8), extra: spell(-0.3, 0.4, 0) },
    "out",
  ],
  [
    10,
    {
      ...lean(50, 10),
      ...wings(-290, 1.2, 1.3, 45),
      shift: [-0.6, 0.3],
      footLeft: kick(-190, 2.5, 1.7),
      footRight: kick(-180, 2.5, 1.7),
      scarf: [50, 0, 0],
      blink: 1,
      extra: spell(-0.85, 0.38, 1.9, 40),
    },
    "in",
  ],
  [13, { extra: spell(-0.9, 0.38, 2, 100) }, "linear"],
  [18, { footLeft: kick(-170, 1.7), footRight: kick(-160, 1.7), extra: spell(-0.9, 0.38, 0, 140) }],
  [36, AIRBORNE],
);

/** A somersault with her wings spread, active on ticks 6–12. */
const upAir = once(
  AIRBORNE,
  [3, { ...wings(-40, 1, 1.2), spin: [20, 0, 0] }, "out"],
  [6, { ...lean(-8, -16), ...wings(28, 1.9, 1.8, 14), spin: [-20, 0, 0], jaw: 18 }, "in"],
  [12, { spin: [-115, 0, 0], scarf: [0, 0, 0] }, "linear"],
  [21, { ...lean(14), ...wings(-60, 0.9), spin: [-300, 0, 0], jaw: 0 }, "linear"],
  [30, { ...AIRBORNE, spin: [-360, 0, 0] }, "out"],
);

/** She stamps a thunderbolt downward, active on ticks 14–18. */
const downAir = once(
  AIRBORNE,
  [
    10,
    {
      ...lean(18, 28),
      ...wings(-130, 1, 1.3, 50),
      shift: [0, 0.6],
      footLeft: kick(20, 0.7),
      footRight: kick(30, 0.5),
      extra: spell(0, 0.15, 0.6),
    },
    "out",
  ],
  [
    14,
    {
      ...lean(-4, 24),
      ...wings(-260, 1.4, 1.6, 40),
      shift: [0, -0.3],
      footLeft: kick(-86, 1.7, 1.7, 70),
      footRight: kick(-94, 1.7, 1.7, 70),
      scarf: [100, 0, 0],
      jaw: 28,
      extra: spell(0, -0.3, 2.2, 50),
    },
    "in",
  ],
  [18, { extra: spell(0, -0.36, 2.2, 130) }, "linear"],
  [23, { jaw: 0, extra: spell(0, -0.36, 0, 170) }],
  [42, AIRBORNE],
);

export const aerialAttacks: Record<string, Clip> = { neutralAir, forwardAir, backAir, upAir, downAir };

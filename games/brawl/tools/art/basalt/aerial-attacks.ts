import { type Clip, once } from "../rig/clip.ts";
import { foot, hand, kick } from "../rig/pose.ts";
import { AIRBORNE, ROAR, SCOWL } from "./stances.ts";

const TUCKED = { footLeft: foot(0.45, 0.5, 10), footRight: foot(-0.1, 0.45, 25) } as const;

/** A whole turn with both arms out, like a millstone, active on ticks 8–24. */
const neutralAir = once(
  AIRBORNE,
  [
    5,
    {
      ...SCOWL,
      ...TUCKED,
      chest: [12, 10, 0],
      handLeft: hand(-40, 0.55, 1, -30),
      handRight: hand(-90, 0.55),
    },
    "out",
  ],
  [
    8,
    {
      jaw: 14,
      hips: [0, -50, 0],
      chest: [0, -75, 0],
      head: [0, -50, 0],
      handLeft: hand(-24, 1, 1.2, 0),
      handRight: hand(-156, 1, 1.2, 0),
      tail: [90, 0, 10],
    },
    "linear",
  ],
  [24, { spin: [0, -340, 0] }, "linear"],
  [28, { spin: [0, -360, 0], jaw: 0 }, "out"],
  [42, { ...AIRBORNE, spin: [0, -360, 0] }],
);

/** Both fists come over and down like an axe, active on ticks 14–19. */
const forwardAir = once(
  AIRBORNE,
  [
    9,
    {
      ...SCOWL,
      spin: [-15, 0, 0],
      chest: [-18, -25, 0],
      head: [-10, -22, 0],
      handLeft: hand(115, 0.9, 1.15, -12),
      handRight: hand(120, 0.9, 1.15, -5),
      footLeft: kick(-110, 0.8),
      footRight: kick(-130, 0.8),
    },
    "out",
  ],
  [12, { spin: [-20, 0, 0], handLeft: hand(125, 0.95, 1.25, -12), handRight: hand(130, 0.95, 1.25, -5) }],
  [
    14,
    {
      ...ROAR,
      spin: [0, 0, 0],
      chest: [14, -12, 0],
      handLeft: hand(30, 1.1, 1.35, -18),
      handRight: hand(28, 1.15, 1.35, -18),
    },
    "in",
  ],
  [
    19,
    {
      ...TUCKED,
      spin: [14, 0, 0],
      chest: [42, -10, 0],
      head: [20, -22, 0],
      handLeft: hand(-48, 1.1, 1.35, -18),
      handRight: hand(-48, 1.15, 1.35, -18),
      scarf: [40, 0, 15],
    },
    "linear",
  ],
  [
    28,
    { spin: [22, 0, 0], handLeft: hand(-78, 0.95, 1, -5), handRight: hand(-84, 0.95, 1, -5), jaw: 4 },
    "out",
  ],
  [48, AIRBORNE],
);

/** A backfist with a look over the shoulder, active on ticks 9–14. */
const backAir = once(
  AIRBORNE,
  [6, { ...SCOWL, ...TUCKED, chest: [14, 15, 0], handRight: hand(-40, 0.6, 1.1, -30) }, "out"],
  [
    9,
    {
      ...ROAR,
      hips: [0, -45, 0],
      chest: [-8, -72, 0],
      head: [6, -115, 0],
      handLeft: hand(-30, 0.62),
      handRight: hand(-160, 1.12, 1.35, 0),
      footLeft: kick(-45, 0.95),
    },
    "in",
  ],
  [14, { handRight: hand(-168, 1.1, 1.3, -5) }, "out"],
  [22, { handRight: hand(-160, 0.9, 1, 5), jaw: 4 }],
  [36, AIRBORNE],
);

/** A toss of the head with the fists flung down, active on ticks 7–13. */
const upAir = once(
  AIRBORNE,
  [
    4,
    {
      ...SCOWL,
      ...TUCKED,
      chest: [40, -15, 0],
      head: [40, -22, 0],
      handLeft: hand(-20, 0.7),
      handRight: hand(-40, 0.7),
    },
    "out",
  ],
  [
    7,
    {
      ...ROAR,
      stretch: 1.1,
      shift: [0.1, 0.45],
      chest: [8, -22, 0],
      head: [0, -22, 0],
      handLeft: hand(-75, 1, 1, 25),
      handRight: hand(-115, 1, 1, 25),
      footLeft: foot(0.1, 0.45, 50),
      footRight: foot(-0.3, 0.45, 60),
    },
    "linear",
  ],
  [13, { spin: [-22, 0, 0], chest: [-22, -22, 0], head: [-45, -22, 0], scarf: [-50, 0, 15] }, "out"],
  [20, { stretch: 1, spin: [-26, 0, 0], jaw: 4 }],
  [36, AIRBORNE],
);

/** A stamp with both feet, active on ticks 14–19. */
const downAir = once(
  AIRBORNE,
  [
    10,
    {
      ...SCOWL,
      shift: [0, 0.35],
      chest: [26, -22, 0],
      head: [30, -22, 0],
      handLeft: hand(-45, 0.7),
      handRight: hand(-100, 0.7),
      footLeft: foot(0.5, 0.95, -15),
      footRight: foot(0.1, 0.9, -15),
    },
    "out",
  ],
  [12, { shift: [0, 0.42] }],
  [
    14,
    {
      ...ROAR,
      shift: [0, -0.2],
      hips: [0, -25, 0],
      chest: [0, -40, 0],
      handLeft: hand(45, 0.95),
      handRight: hand(-225, 0.95),
      footLeft: foot(0.2, -0.45, 0, 1.45),
      footRight: foot(-0.2, -0.45, 0, 1.45),
      tail: [130, 0, 15],
    },
    "in",
  ],
  [20, { handLeft: hand(55, 0.95), handRight: hand(-235, 0.95) }, "out"],
  [30, { footLeft: foot(0.2, -0.2), footRight: foot(-0.2, -0.2), jaw: 4 }],
  [50, AIRBORNE],
);

export const aerialAttacks: Record<string, Clip> = { neutralAir, forwardAir, backAir, upAir, downAir };

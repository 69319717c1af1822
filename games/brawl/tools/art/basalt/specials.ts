import { type Clip, cycle, once } from "../rig/clip.ts";
import { foot, hand, kick, type Pose } from "../rig/pose.ts";
import { AIRBORNE, BRACED, GUARD, ROAR, SCOWL, STOOPED } from "./stances.ts";

const COCKED: Pose = {
  ...GUARD,
  ...BRACED,
  ...SCOWL,
  shift: [-0.25, -0.22],
  hips: [-4, -35, 0],
  chest: [-4, -52, 0],
  handLeft: hand(-25, 0.75, 1, -10),
  handRight: hand(-170, 0.92, 1.2, 22),
};

/** One turn of the arm, like a mill's sail. */
const windUp = cycle(20, (phase) => ({
  ...COCKED,
  shift: [-0.25, -0.22 + 0.06 * Math.sin(phase)],
  chest: [-4 - 4 * Math.cos(phase), -52, -7 * Math.sin(phase)],
  handRight: hand(-170 - (phase / Math.PI) * 180, 0.92, 1.2, 22),
}));

/** All his weight behind the rear fist, active on ticks 13–17. */
const haymaker = once(
  COCKED,
  [
    8,
    {
      shift: [-0.45, -0.2],
      chest: [-16, -72, 0],
      handLeft: hand(0, 0.9),
      handRight: hand(-195, 1, 1.5, 5),
      footLeft: foot(0.6, 0.4, -20),
    },
    "out",
  ],
  [11, { shift: [0.1, -0.3], chest: [12, -15, 0], handRight: hand(-70, 0.6, 1.55, 30) }, "in"],
  [
    13,
    {
      ...ROAR,
      shift: [0.55, -0.36],
      hips: [16, 15, 0],
      chest: [28, 36, 0],
      head: [0, -8, 0],
      handLeft: hand(-165, 0.9),
      handRight: hand(-12, 1.25, 1.75, -16),
      footLeft: foot(0.95),
      footRight: foot(-0.5, 0.38, 35),
      tail: [70, 0, 10],
      scarf: [40, 0, 10],
    },
    "linear",
  ],
  [18, { shift: [0.6, -0.4], handRight: hand(-13, 1.25, 1.7, -16) }, "out"],
  [32, { chest: [38, 42, 0], handRight: hand(-38, 1, 1.15, -14), jaw: 4, scarf: [0, 0, 15] }],
  [52, GUARD],
);

const CHARGING: Partial<Pose> = {
  ...ROAR,
  shift: [0.2, -0.2],
  hips: [20, -10, 0],
  chest: [34, -20, 0],
  head: [0, -22, 0],
  handLeft: hand(-8, 0.88, 1.25, 8),
  handRight: hand(-36, 0.98, 1.25, 14),
  tail: [80, 0, 25],
  scarf: [-30, 0, 25],
};
const LEFT_STRIDE = { footLeft: foot(1, 0.2, -20), footRight: foot(-0.6, 0.5, 45) } as const;
const RIGHT_STRIDE = { footLeft: foot(-0.6, 0.5, 45), footRight: foot(1, 0.2, -20) } as const;

/** He paws the ground and rushes with open arms on ticks 16–34, which close on nothing if he misses. */
const sideSpecial = once(
  GUARD,
  [
    8,
    {
      ...STOOPED,
      ...SCOWL,
      handLeft: hand(-135, 0.9),
      handRight: hand(-160, 0.9),
      footRight: foot(0.1, 0.25),
    },
    "out",
  ],
  [13, { footRight: foot(-1.1, 0.42, 40) }],
  [16, { ...CHARGING, ...LEFT_STRIDE }, "in"],
  [22, { ...RIGHT_STRIDE, chest: [36, -12, 4] }],
  [28, { ...LEFT_STRIDE, chest: [34, -24, -4] }],
  [34, { ...RIGHT_STRIDE, chest: [36, -12, 4] }],
  [
    40,
    { ...STOOPED, ears: 30, handLeft: hand(-25, 0.75, 1, -35), handRight: hand(-35, 0.75, 1, -35) },
    "out",
  ],
  [48, { head: [24, -22, 10] }],
  [62, GUARD],
);

/** He crouches on the rising pillar, and leaves it fist first on tick 12. */
const upSpecial = once(
  GUARD,
  [6, { ...STOOPED, ...SCOWL, handLeft: hand(-75, 0.76), handRight: hand(-90, 0.74) }, "out"],
  [11, { shift: [-0.15, -0.6], scarf: [-50, 0, 10] }],
  [
    15,
    {
      ...AIRBORNE,
      ...ROAR,
      chest: [-8, -38, 14],
      head: [-30, -18, 0],
      handLeft: hand(92, 1.12, 1.35, -8),
      handRight: hand(-110, 0.95),
      footLeft: kick(-55, 0.6),
      footRight: kick(-98, 1.05),
      tail: [-10, 0, 15],
      scarf: [-55, 0, 20],
    },
    "out",
  ],
  [30, { handLeft: hand(90, 1.05, 1.2, -5) }],
  [42, { ...AIRBORNE, ears: 30, handLeft: hand(30, 0.9, 1, 30), handRight: hand(-190, 0.9, 1, 30) }],
  [50, AIRBORNE],
);

/** Both fists come down on tick 22. In the air he waits on tick 21, and drops until he meets a floor. */
const downSpecial = once(
  GUARD,
  [
    13,
    {
      ...SCOWL,
      shift: [-0.15, 0.04],
      hips: [-8, -20, 0],
      chest: [-20, -28, 0],
      head: [-18, -22, 0],
      handLeft: hand(105, 0.98, 1.2, -12),
      handRight: hand(112, 0.98, 1.2, -4),
      footLeft: foot(0.5, 0.35, -15),
    },
    "out",
  ],
  [18, { chest: [-26, -28, 0], handLeft: hand(120, 1, 1.3, -12), handRight: hand(126, 1, 1.3, -4) }],
  [
    21,
    {
      ...STOOPED,
      ...ROAR,
      shift: [-0.15, -0.3],
      handLeft: hand(-52, 0.95, 1.4, -14),
      handRight: hand(-50, 1, 1.4, -12),
      tail: [110, 0, 10],
      scarf: [-40, 0, 10],
    },
    "in",
  ],
  [
    22,
    {
      stretch: 0.92,
      shift: [-0.15, -0.5],
      chest: [52, -15, 0],
      handLeft: hand(-48, 0.92, 1.45, -14),
      handRight: hand(-46, 0.97, 1.45, -12),
      scarf: [55, 0, 20],
    },
  ],
  [
    38,
    {
      stretch: 1,
      shift: [-0.15, -0.45],
      handLeft: hand(-52, 0.92, 1.1, -10),
      handRight: hand(-52, 0.92, 1.1, -8),
      jaw: 4,
      tail: [30, 0, 6],
      scarf: [0, 0, 15],
    },
  ],
  [58, GUARD],
);

export const specials: Record<string, Clip> = {
  neutralSpecial: once(GUARD, [8, COCKED, "out"]),
  windUp,
  haymaker,
  sideSpecial,
  upSpecial,
  downSpecial,
};

import { type Clip, once } from "../rig/clip.ts";
import { squatting } from "../rig/movement.ts";
import { foot, hand, kick } from "../rig/pose.ts";
import { lying } from "../rig/reactions.ts";
import { AIRBORNE, GUARD } from "./stances.ts";

/** A pounce behind both fists, active on ticks 6–15. */
const dashAttack = once(
  GUARD,
  [
    3,
    {
      stretch: 0.92,
      shift: [0.05, -0.42],
      hips: [22, 0, 0],
      chest: [38, 0, 0],
      handLeft: hand(-150, 0.7),
      handRight: hand(-160, 0.7),
      ears: 30,
    },
    "out",
  ],
  [
    6,
    {
      stretch: 1,
      shift: [0.1, -0.05],
      hips: [58, 0, 0],
      chest: [58, 0, 0],
      head: [0, 0, 0],
      handLeft: hand(2, 1.45, 1.45, 8),
      handRight: hand(-16, 1.4, 1.45, 8),
      footLeft: kick(-150, 0.7),
      footRight: kick(-148, 1.05),
      tail: [22, -2, 6],
      scarf: [22, 0, 18],
      ears: 50,
      jaw: 22,
    },
    "in",
  ],
  [
    15,
    {
      handLeft: hand(-4, 1.35, 1.25, 8),
      handRight: hand(-22, 1.3, 1.25, 8),
      footLeft: kick(-140, 0.6),
      jaw: 8,
    },
  ],
  [23, squatting(GUARD), "in"],
  [36, GUARD],
);

/** A side kick with the lead leg, active on ticks 6–9. */
const sideTilt = once(
  GUARD,
  [
    3,
    {
      shift: [-0.08, -0.08],
      hips: [-10, -30, 0],
      chest: [4, -35, 0],
      footLeft: kick(-30, 0.42),
      footRight: foot(-0.15),
      ears: 15,
    },
    "out",
  ],
  [
    6,
    {
      shift: [0.25, -0.04],
      hips: [-38, -50, 0],
      chest: [-32, -45, 0],
      head: [0, 0, 0],
      handLeft: hand(-35, 0.6),
      handRight: hand(-175, 0.95),
      footLeft: kick(3, 1.8, 1.6, 5),
      footRight: foot(0.05),
      tail: [5, 14, 4],
      scarf: [10, 0, 14],
      jaw: 18,
    },
    "in",
  ],
  [9, { footLeft: kick(3, 1.76, 1.5, 5) }],
  [16, { shift: [0.08, -0.08], hips: [-16, -35, 0], chest: [-8, -30, 0], footLeft: kick(-28, 0.6), jaw: 0 }],
  [26, GUARD],
);

/** A kick that swings up from the front to straight overhead, active on ticks 5–10. */
const upTilt = once(
  GUARD,
  [
    2,
    { shift: [0, -0.25], chest: [20, -25, 0], footLeft: foot(0.15), footRight: foot(-0.5, 0.1, 30) },
    "out",
  ],
  [
    5,
    {
      shift: [0.12, 0],
      hips: [-25, 25, 0],
      chest: [-22, 10, 0],
      head: [-8, 0, 0],
      handLeft: hand(-150, 0.9),
      handRight: hand(-165, 0.9),
      footRight: kick(12, 1.4, 1.45),
      tail: [0, 14, 4],
      jaw: 16,
    },
    "linear",
  ],
  [
    7,
    {
      shift: [0.1, 0.1],
      hips: [-55, 30, 0],
      chest: [-52, 10, 0],
      head: [-35, 0, 0],
      footLeft: foot(0.15, 0.08, 35),
      footRight: kick(62, 1.9, 1.6),
    },
    "linear",
  ],
  [
    10,
    { hips: [-70, 30, 0], chest: [-66, 10, 0], head: [-48, 0, 0], footRight: kick(90, 1.95, 1.55) },
    "out",
  ],
  [
    17,
    {
      shift: [0.05, -0.05],
      hips: [-20, 15, 0],
      chest: [-14, 0, 0],
      head: [-8, 0, 0],
      footLeft: foot(0.2),
      footRight: kick(0, 0.7),
      jaw: 0,
    },
  ],
  [26, GUARD],
);

/** A low spinning kick along the floor, active on ticks 6–9. */
const downTilt = once(
  squatting(GUARD),
  [
    3,
    {
      spin: [0, -55, 0],
      shift: [-0.05, -0.6],
      hips: [10, 0, 0],
      chest: [32, -20, 0],
      head: [8, 40, 0],
      handLeft: hand(-70, 0.85),
      handRight: hand(-130, 0.8),
      footLeft: foot(0.05),
      footRight: foot(0.3, 0.08),
      tail: [10, 12, 3],
      ears: 25,
    },
    "out",
  ],
  [
    6,
    {
      spin: [0, -8, 0],
      shift: [0.2, -0.72],
      hips: [-30, 25, 0],
      chest: [-28, 10, 0],
      head: [8, 0, 0],
      handLeft: hand(-25, 0.6),
      handRight: hand(-128, 1.05),
      footRight: foot(1.6, 0.2, -25, 1.55),
      scarf: [15, 5, 12],
      jaw: 16,
    },
    "in",
  ],
  [9, { spin: [0, 22, 0], footRight: foot(1.6, 0.2, -25, 1.5) }, "linear"],
  [
    14,
    {
      spin: [0, 170, 0],
      shift: [0, -0.6],
      hips: [10, 0, 0],
      chest: [28, 0, 0],
      handRight: hand(-90, 0.7),
      footRight: foot(0.3, 0.08),
      jaw: 0,
    },
    "linear",
  ],
  [23, { ...squatting(GUARD), spin: [0, 360, 0] }, "out"],
);

/** A windmill from the floor: in front on ticks 12–14, behind on 19–21. */
const getUpAttack = once(
  lying(GUARD),
  [
    7,
    {
      spin: [-70, 0, 0],
      chest: [30, 0, 0],
      head: [40, 0, 0],
      footLeft: kick(-40, 0.5),
      footRight: kick(-50, 0.45),
      blink: 0,
      jaw: 0,
    },
  ],
  [12, { ...downTilt.poseAt(6), settle: 1 }, "in"],
  [14, { spin: [0, 22, 0] }, "linear"],
  [19, { spin: [0, 165, 0] }, "linear"],
  [21, { spin: [0, 200, 0] }, "linear"],
  [29, { ...squatting(GUARD), spin: [0, 360, 0] }, "out"],
  [40, { ...GUARD, spin: [0, 360, 0] }],
);

/** Out of the climb, a slide on both heels, active on ticks 8–12. */
const ledgeAttack = once(
  squatting(GUARD),
  [
    5,
    {
      shift: [-0.25, -0.55],
      chest: [20, 0, 0],
      handRight: hand(-120, 0.9),
      footLeft: foot(0.2, 0.3),
      footRight: foot(0.1, 0.2),
    },
    "out",
  ],
  [
    8,
    {
      stretch: 1,
      shift: [0.45, -0.62],
      hips: [-55, 0, 0],
      chest: [-45, -20, 0],
      head: [0, 0, 0],
      handLeft: hand(-10, 0.6),
      handRight: hand(-125, 1.1),
      footLeft: foot(1.75, 0.5, -70, 1.5),
      footRight: foot(1.65, 0.25, -60, 1.5),
      tail: AIRBORNE.tail,
      jaw: 20,
    },
    "in",
  ],
  [12, { shift: [0.5, -0.64] }],
  [24, squatting(GUARD)],
  [36, GUARD],
);

export const groundAttacks: Record<string, Clip> = {
  dashAttack,
  sideTilt,
  upTilt,
  downTilt,
  getUpAttack,
  ledgeAttack,
};

import { type Clip, once } from "../rig/clip.ts";
import { hand, kick } from "../rig/pose.ts";
import { AIRBORNE, CHAMBERED } from "./stances.ts";

/** A split kick to both sides, active on ticks 4–14. */
const neutralAir = once(
  AIRBORNE,
  [2, CHAMBERED, "out"],
  [
    4,
    {
      hips: [0, -40, 0],
      chest: [4, -25, 0],
      head: [4, 0, 0],
      handLeft: hand(25, 0.9),
      handRight: hand(-205, 0.9),
      footLeft: kick(-2, 1.35, 1.5),
      footRight: kick(-174, 1.35, 1.5),
      tail: [45, 14, 5],
      scarf: [45, 8, 14],
      jaw: 20,
    },
    "linear",
  ],
  [14, { footLeft: kick(-6, 1.28, 1.3), footRight: kick(-170, 1.28, 1.3), jaw: 8 }, "linear"],
  [22, { footLeft: kick(-40, 0.75), footRight: kick(-130, 0.75), jaw: 0 }],
  [32, AIRBORNE],
);

/** A hammer blow from over the shoulder, active on ticks 9–13. */
const forwardAir = once(
  AIRBORNE,
  [
    5,
    {
      spin: [-18, 0, 0],
      chest: [-18, -45, 0],
      head: [8, 0, 0],
      handLeft: hand(0, 0.9),
      handRight: hand(112, 1.15, 1.3, 28),
      footLeft: kick(-100, 0.7),
      footRight: kick(-130, 0.7),
      tail: [-15, 20, 3],
    },
    "out",
  ],
  [7, { spin: [-22, 0, 0], handRight: hand(118, 1.3, 1.5, 28) }],
  [
    9,
    {
      spin: [6, 0, 0],
      shift: [0.12, 0],
      chest: [16, 45, 0],
      head: [4, 0, 0],
      handLeft: hand(-140, 0.8),
      handRight: hand(28, 1.5, 1.85, 4),
      footLeft: kick(-65, 0.6),
      footRight: kick(-110, 0.85),
      ears: 38,
      jaw: 26,
    },
    "in",
  ],
  [
    13,
    { spin: [18, 0, 0], chest: [26, 55, 0], handRight: hand(-12, 1.5, 1.75, 0), tail: [20, 14, 4] },
    "linear",
  ],
  [
    20,
    { spin: [30, 0, 0], chest: [34, 50, 0], head: [14, 0, 0], handRight: hand(-65, 1.05, 1.15), jaw: 4 },
    "out",
  ],
  [36, AIRBORNE],
);

/** A mule kick, active on ticks 7–11. */
const backAir = once(
  AIRBORNE,
  [4, { ...CHAMBERED, shift: [0.12, 0], head: [5, -50, 0], footRight: kick(-45, 0.45) }, "out"],
  [5, { chest: [32, -15, 0] }],
  [
    7,
    {
      shift: [-0.2, 0.1],
      hips: [55, -25, 0],
      chest: [58, -40, 0],
      head: [20, -75, 0],
      handLeft: hand(-30, 0.85),
      handRight: hand(-110, 0.6),
      footLeft: kick(-95, 0.45),
      footRight: kick(-184, 1.7, 1.65, 10),
      tail: [65, 16, 4],
      scarf: [70, 10, 12],
      jaw: 20,
    },
    "in",
  ],
  [11, { footRight: kick(-186, 1.66, 1.55, 10) }],
  [
    19,
    {
      shift: [-0.05, 0.05],
      hips: [30, -15, 0],
      chest: [36, -20, 0],
      head: [12, -25, 0],
      footRight: kick(-150, 0.8),
      jaw: 0,
    },
  ],
  [32, AIRBORNE],
);

/** A backflip whose foot arcs overhead from front to back, active on ticks 5–10. */
const upAir = once(
  AIRBORNE,
  [2, { ...CHAMBERED, spin: [8, 0, 0], footRight: kick(-115, 0.75) }, "out"],
  [
    5,
    {
      spin: [-85, 0, 0],
      shift: [0.1, 0.1],
      hips: [-15, 15, 0],
      chest: [-15, 0, 0],
      head: [-5, 0, 0],
      handLeft: hand(-150, 0.9),
      handRight: hand(-165, 0.9),
      footLeft: kick(-95, 0.55),
      footRight: kick(-22, 1.65, 1.65),
      tail: [-25, -8, 3],
      scarf: [-20, 10, 10],
      jaw: 18,
    },
    "linear",
  ],
  [10, { spin: [-145, 0, 0], footRight: kick(-22, 1.62, 1.55) }, "linear"],
  [18, { ...CHAMBERED, spin: [-285, 0, 0], shift: [0, 0], jaw: 0 }, "linear"],
  [30, { ...AIRBORNE, spin: [-360, 0, 0] }, "out"],
);

/** A stamp with both heels, active on ticks 12–17. */
const downAir = once(
  AIRBORNE,
  [
    7,
    {
      ...CHAMBERED,
      shift: [0, 0.3],
      head: [28, 0, 0],
      handLeft: hand(-10, 0.8),
      handRight: hand(-170, 0.8),
      footLeft: kick(-20, 0.25),
      footRight: kick(-35, 0.18),
      tail: [-25, 5, 3],
    },
    "out",
  ],
  [10, { shift: [0, 0.38], chest: [34, 0, 0] }],
  [
    12,
    {
      shift: [0, -0.15],
      chest: [2, -30, 0],
      head: [32, 0, 0],
      handLeft: hand(42, 1.05, 1, 25),
      handRight: hand(-222, 1.05, 1, 25),
      footLeft: kick(-88, 1.55, 1.6, 10),
      footRight: kick(-95, 1.55, 1.6, 10),
      tail: [45, 12, 4],
      scarf: [60, 8, 14],
      ears: -10,
      jaw: 26,
    },
    "in",
  ],
  [17, { footLeft: kick(-88, 1.52, 1.5, 10), footRight: kick(-95, 1.52, 1.5, 10) }],
  [
    28,
    {
      shift: [0, 0],
      footLeft: kick(-80, 0.85),
      footRight: kick(-98, 0.95),
      handLeft: hand(15, 0.9),
      handRight: hand(-185, 0.9),
      jaw: 0,
    },
  ],
  [42, AIRBORNE],
);

export const aerialAttacks: Record<string, Clip> = { neutralAir, forwardAir, backAir, upAir, downAir };

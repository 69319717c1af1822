import { type Clip, once } from "../rig/clip.ts";
import { hand, kick, type Pose } from "../rig/pose.ts";
import { AIRBORNE, carry, poise, wield } from "./stances.ts";

const KNEES_UP: Partial<Pose> = { footLeft: kick(-60, 0.5, 1, 70), footRight: kick(-85, 0.55, 1, 70) };
const SPLIT: Partial<Pose> = { footLeft: kick(-25, 0.95, 1, 80), footRight: kick(-150, 0.95, 1, 80) };

/** The glaive wheels once right round her, active on ticks 7–22. */
const neutralAir = once(
  AIRBORNE,
  [4, { ...poise(0, 0, -6, -25), ...carry(-70, 0.6, 85, -0.2), ...KNEES_UP }, "out"],
  [
    7,
    { ...poise(0, 0, 6, 0), ...carry(-60, 0.6, 40, -0.15), ...SPLIT, handLeft: hand(70, 0.9, 1, 30) },
    "in",
  ],
  [22, carry(-85, 0.6, -290, -0.15), "linear"],
  [28, { ...carry(-95, 0.75, -335, -0.1), ...KNEES_UP }, "out"],
  [42, { ...AIRBORNE, ...carry(-105, 0.85, -322) }],
);

/** A crescent from above her head to below her feet, active on ticks 8–13. */
const forwardAir = once(
  AIRBORNE,
  [5, { ...poise(-0.05, 0, -18, -30), ...wield(85, 0.8, 130), ...KNEES_UP }, "out"],
  [8, { ...poise(0.04, 0, 2, 0), ...wield(35, 0.9, 58) }, "in"],
  [13, { ...poise(0.08, 0, 36, 25), ...wield(-48, 0.9, -52), ...SPLIT, scarf: [40, 0, 0] }, "linear"],
  [21, { ...poise(0.04, 0, 42, 30), ...wield(-85, 0.85, -88) }, "out"],
  [39, AIRBORNE],
);

/** A thrust behind her, with a look over the shoulder, active on ticks 10–13. */
const backAir = once(
  AIRBORNE,
  [7, { ...poise(0.06, 0, -8, 20), ...carry(-50, 0.7, 184, -0.3), ...KNEES_UP, head: [0, -50, 0] }, "out"],
  [
    10,
    {
      ...poise(-0.1, 0, -12, -75),
      ...carry(-150, 1.05, 186, 0.15),
      ...SPLIT,
      head: [6, -125, 0],
      handLeft: hand(20, 1),
    },
    "in",
  ],
  [14, carry(-150, 1.05, 187, 0.2)],
  [24, carry(-130, 0.85, 176)],
  [40, AIRBORNE],
);

/** She arches back under a sweep of the sky, active on ticks 7–13. */
const upAir = once(
  AIRBORNE,
  [4, { ...poise(0, 0, 18, -15), ...carry(-45, 0.85, -8), ...KNEES_UP }, "out"],
  [7, { ...poise(0, 0, -4, 15), ...carry(25, 0.9, 36, -0.1), handLeft: hand(-80, 0.9) }, "in"],
  [
    13,
    {
      ...poise(0, 0, -30, -10),
      ...carry(130, 0.9, 148, -0.1),
      ...SPLIT,
      spin: [-18, 0, 0],
      head: [-45, 0, 0],
    },
    "linear",
  ],
  [20, { ...carry(150, 0.85, 175, -0.1), spin: [-26, 0, 0] }, "out"],
  [37, AIRBORNE],
);

/** She drives the point straight down, active on ticks 13–18. */
const downAir = once(
  AIRBORNE,
  [9, { ...poise(0, 0.12, -8), ...wield(50, 0.95, -84, -0.2), ...KNEES_UP, head: [25, 0, 0] }, "out"],
  [
    13,
    {
      ...poise(-0.2, -0.05, 38),
      ...wield(-88, 0.75, -91, 0.15),
      ...SPLIT,
      head: [40, 0, 0],
      scarf: [50, 0, 0],
      tail: [50, 0, 0],
    },
    "in",
  ],
  [19, wield(-90, 0.78, -91, 0.2)],
  [30, { ...wield(-60, 0.6, -75), ...KNEES_UP }],
  [48, AIRBORNE],
);

export const aerialAttacks: Record<string, Clip> = { neutralAir, forwardAir, backAir, upAir, downAir };

import { type Clip, once } from "../rig/clip.ts";
import { foot, hand, kick, type Pose } from "../rig/pose.ts";
import { AIRBORNE, carry, GUARD, poise, stride, wield } from "./stances.ts";

/** She coils until tick 12, where her script holds her, and lunges on ticks 17–24. */
const neutralSpecial = once(
  GUARD,
  [12, { ...poise(-0.26, -0.34, -4, -60), ...wield(-150, 0.95, 2, -0.1), ...stride(0.4, -0.5) }, "out"],
  [14, poise(-0.28, -0.38, 2, -65)],
  [
    17,
    {
      ...poise(0.36, -0.4, 30, 60),
      ...carry(-12, 1.05, -2, 0.25),
      ...stride(0.78, -0.62),
      handLeft: hand(-195, 1),
      head: [0, 0, 0],
    },
    "in",
  ],
  [24, carry(-12, 1.08, -2, 0.3)],
  [38, { ...poise(0.32, -0.42, 32, 50), ...carry(-26, 0.9, -10, 0.1) }],
  [56, GUARD],
);

const FIRST_CUT = { ...poise(0.14, -0.2, 18, 35), ...carry(-40, 0.9, -20, -0.1), ...stride(0.45, -0.3) };
const SECOND_CUT = {
  ...poise(0.12, -0.04, -10, 25),
  ...carry(60, 0.9, 105, -0.1),
  footLeft: foot(0.15, 0.42, 60),
};

/** The dance's first step, a falling cut on ticks 7–10. */
const sideSpecial = once(
  GUARD,
  [4, { ...poise(-0.04, -0.08, -8, -35), ...carry(50, 0.7, 98, -0.1) }, "out"],
  [7, { ...poise(0.08, -0.14, 8, 10), ...carry(5, 0.9, 36, -0.1), handLeft: hand(-150, 0.9) }, "in"],
  [10, FIRST_CUT, "linear"],
  [20, carry(-50, 0.85, -24, -0.1), "out"],
  [34, GUARD],
);

/** The second, a rising cut onto one toe, on ticks 6–9. */
const secondCut = once(
  { ...GUARD, ...FIRST_CUT },
  [3, { ...poise(0.05, -0.28, 22, -20), ...carry(-85, 0.8, -24, -0.1) }, "out"],
  [6, { ...poise(0.16, -0.18, 10, 25), ...carry(-35, 0.95, -10), handLeft: hand(-170, 0.95) }, "in"],
  [9, { ...SECOND_CUT, ...carry(22, 0.95, 48) }, "linear"],
  [18, SECOND_CUT, "out"],
  [36, GUARD],
);

/** The last, a pirouette into a cleave, on ticks 12–15. */
const thirdCut = once(
  { ...GUARD, ...SECOND_CUT },
  [
    9,
    { ...poise(0.05, 0, -12), ...wield(85, 0.85, 110, 0.1), spin: [0, 360, 0], offset: [0, 0.25] },
    "linear",
  ],
  [
    12,
    { ...poise(0.2, -0.15, 12), ...wield(18, 0.95, 42, 0.15), ...stride(0.65, -0.45), offset: [0, 0.05] },
    "in",
  ],
  [15, { ...poise(0.32, -0.38, 34, 25), ...wield(-35, 0.9, -15, 0.15), offset: [0, 0] }, "linear"],
  [30, poise(0.3, -0.42, 38, 25), "out"],
  [50, { ...GUARD, spin: [0, 360, 0] }],
);

/** The glaive held by its middle and level over her plume, turned `degrees` about the vertical. */
const rotor = (degrees: number): Partial<Pose> => ({
  handRight: hand(88, 1.45, 1, -6),
  bones: { glaive: { turn: [0, degrees, 0], slide: [0, 0, -0.38] } },
});

/** The rotor lifts her on ticks 8–36. */
const upSpecial = once(
  AIRBORNE,
  [5, { ...poise(0, -0.3, 20, -20), ...carry(-50, 0.8, 0, -0.2), ...stride(0.25, -0.25) }, "out"],
  [8, { ...poise(0, -0.05, 0, 15), ...carry(10, 1, 10, -0.2) }, "in"],
  [
    11,
    {
      ...poise(0, 0, -4, 20),
      ...rotor(90),
      head: [-22, 0, 0],
      handLeft: hand(-130, 0.95, 1, 30),
      footLeft: kick(-88, 0.6, 1, 80),
      footRight: kick(-94, 1, 1, 75),
      tail: [-30, 0, 0],
      scarf: [-30, 0, 0],
    },
    "linear",
  ],
  [36, rotor(1260), "linear"],
  [44, rotor(1440), "out"],
  [54, { ...AIRBORNE, bones: { glaive: { turn: [-38, 1440, 0] } } }],
);

const PARRY = { ...poise(-0.14, -0.22, -6, 20), ...wield(20, 0.85, -78, -0.3), ...stride(0.3, -0.45) };

/** She hangs the glaive point down before her, and parries on ticks 5–24. */
const downSpecial = once(
  GUARD,
  [5, { ...PARRY, ears: 40 }, "out"],
  [24, { shift: [-0.17, -0.25] }],
  [38, { ...poise(0, -0.16, 14, 10), ...wield(-35, 0.8, -30, -0.1) }],
  [54, GUARD],
);

/** Her answer: the blow slides off, and the glaive wheels over into a cut on ticks 9–12. */
const riposte = once(
  { ...GUARD, ...PARRY },
  [6, { ...poise(-0.24, -0.2, -18, -40), ...wield(90, 0.85, -215, 0.1) }, "out"],
  [9, { ...poise(0.14, -0.2, 10, 5), ...wield(20, 0.9, -315, 0.1), ...stride(0.65, -0.45) }, "in"],
  [12, { ...poise(0.3, -0.38, 34, 25), ...wield(-38, 0.9, -376, 0.1) }, "linear"],
  [22, poise(0.3, -0.4, 36, 25)],
  [38, { ...GUARD, ...carry(-62, 0.82, -302) }],
);

export const specials: Record<string, Clip> = {
  neutralSpecial,
  sideSpecial,
  secondCut,
  thirdCut,
  upSpecial,
  downSpecial,
  riposte,
};

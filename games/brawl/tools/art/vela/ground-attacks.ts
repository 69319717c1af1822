import { type Clip, once } from "../rig/clip.ts";
import { squatting } from "../rig/movement.ts";
import { foot, hand, type Pose } from "../rig/pose.ts";
import { lying } from "../rig/reactions.ts";
import { LYING_GLAIVE } from "./bearing.ts";
import { carry, GUARD, poise, stride, wield } from "./stances.ts";

const CROUCH: Pose = { ...squatting(GUARD), ...carry(-50, 0.5, 14) };

/** A short poke, active on ticks 5–7. */
const jab = once(
  GUARD,
  [3, { ...poise(-0.04, -0.12, 0, -30), ...wield(-115, 0.75, 8, -0.1) }, "out"],
  [5, { ...poise(0.1, -0.16, 12, -15), ...wield(-62, 0.8, -3, 0.05), footLeft: foot(0.36) }, "linear"],
  [9, wield(-65, 0.8, -3)],
  [23, GUARD],
);

/** She turns the glaive over and strikes with its butt, active on ticks 6–9. */
const jab2 = once(
  { ...GUARD, ...wield(-65, 0.8, 20) },
  [3, { ...poise(0.05, -0.14, 4, -25), ...wield(-70, 0.75, 95) }, "linear"],
  [6, { ...poise(0.22, -0.2, 14, 40), ...wield(-30, 0.95, 165, -0.3), footLeft: foot(0.5) }, "linear"],
  [11, wield(-12, 0.95, 188, -0.3), "out"],
  [29, GUARD],
);

/** A rising cut on the run, active on ticks 11–15. */
const dashAttack = once(
  GUARD,
  [7, { ...poise(0.1, -0.3, 32, -45), ...wield(-120, 0.8, -24), ...stride(0.5, -0.5) }, "out"],
  [11, { ...poise(0.3, -0.3, 22, 0), ...wield(-45, 0.9, -16, 0.1), ...stride(0.72, -0.5) }, "in"],
  [15, { ...poise(0.35, -0.16, -2, 30), ...wield(15, 0.95, 48, 0.1) }, "linear"],
  [24, { ...poise(0.3, -0.12, -12, 35), ...wield(55, 0.9, 112) }, "out"],
  [32, poise(0.2, -0.14, -6, 20)],
  [46, GUARD],
);

/** A one-handed slanting cut, active on ticks 9–12. */
const sideTilt = once(
  GUARD,
  [6, { ...poise(-0.1, -0.1, -10, -45), ...carry(65, 0.75, 118) }, "out"],
  [
    9,
    { ...poise(0.12, -0.16, 10, 15), ...carry(10, 0.95, 38), handLeft: hand(-120, 0.7), footLeft: foot(0.5) },
    "in",
  ],
  [12, { ...poise(0.2, -0.24, 20, 40), ...carry(-28, 1, -16), handLeft: hand(-175, 0.95) }, "linear"],
  [19, { ...poise(0.2, -0.25, 24, 45), ...carry(-48, 0.9, -22) }, "out"],
  [35, GUARD],
);

/** An arch over her head, active on ticks 8–15. */
const upTilt = once(
  GUARD,
  [5, { ...poise(0.04, -0.2, 16, -20), ...carry(-70, 0.85, -18) }, "out"],
  [8, { ...poise(0.05, -0.1, 4, 15), ...carry(-15, 0.9, 8, -0.1), handLeft: hand(-70, 0.8) }, "in"],
  [15, { ...poise(-0.04, -0.03, -16, -20), ...carry(130, 0.9, 150, -0.1), head: [-30, 0, 0] }, "linear"],
  [22, { ...poise(-0.06, -0.08, -18, -35), ...carry(150, 0.85, 182, -0.1) }, "out"],
  [37, GUARD],
);

/** A thrust along the floor, active on ticks 7–9. */
const downTilt = once(
  CROUCH,
  [4, { ...poise(-0.14, -0.55, 36, -35), ...wield(-130, 0.7, -2, -0.1) }, "out"],
  [
    7,
    {
      ...poise(0.1, -0.6, 48, 30),
      ...carry(-38, 0.9, -5, 0.05),
      handLeft: hand(-170, 0.9),
      ...stride(0.5, -0.6),
    },
    "linear",
  ],
  [12, carry(-40, 0.88, -5)],
  [26, CROUCH],
);

/** A cleave from far behind her, active on ticks 17–20. */
const sideSmash = once(
  GUARD,
  [
    9,
    { ...poise(-0.2, -0.16, -18, -40), ...wield(100, 0.85, 160, 0.2), footLeft: foot(0.25, 0.3, 40) },
    "out",
  ],
  [14, { ...poise(-0.2, -0.14, -24, -45), ...wield(110, 0.9, 175, 0.25) }],
  [17, { ...poise(0.25, -0.22, 12, 5), ...wield(25, 0.95, 48, 0.25), ...stride(0.75, -0.45) }, "in"],
  [20, { ...poise(0.42, -0.4, 36, 25), ...wield(-32, 0.9, -14, 0.25), stretch: 0.96 }, "linear"],
  [24, { ...poise(0.42, -0.44, 42, 25), ...wield(-42, 0.85, -14, 0.25), stretch: 1 }, "out"],
  [38, poise(0.36, -0.4, 36, 20)],
  [58, GUARD],
);

/** She scoops a foe off the floor and spears the sky, active on ticks 12–20. */
const upSmash = once(
  GUARD,
  [7, { ...poise(-0.08, -0.42, 24, -35), ...wield(-110, 0.7, -8, -0.3) }, "out"],
  [10, poise(-0.08, -0.46, 28, -40)],
  [12, { ...poise(0, -0.3, 10, -10), ...wield(-60, 0.7, 22, -0.35) }, "in"],
  [
    15,
    {
      ...poise(0.04, 0.04, -8, 30),
      ...carry(72, 1.05, 90, 0.1),
      head: [-38, 0, 0],
      handLeft: hand(-120, 0.95),
      footLeft: foot(0.05, 0.42, 60),
      footRight: foot(-0.05, 0.08, 45),
      stretch: 1.04,
    },
    "linear",
  ],
  [20, carry(76, 1.05, 91, 0.2), "out"],
  [32, { ...carry(60, 0.85, 86), stretch: 1 }],
  [52, GUARD],
);

const SWEEP_AHEAD = { ...poise(0.16, -0.5, 34, 35), ...carry(-42, 0.9, -8), ...stride(0.55, -0.55) };
const SWEEP_BEHIND = { ...poise(-0.16, -0.5, -8, -70), ...carry(222, 0.95, 190), head: [5, -70, 0] } as const;

/** Low cuts ahead on ticks 10–12 and behind on ticks 21–23. */
const downSmash = once(
  GUARD,
  [5, { ...poise(-0.04, -0.25, -4, -30), ...carry(45, 0.75, 100) }, "out"],
  [7, carry(50, 0.8, 108)],
  [10, { ...SWEEP_AHEAD, ...carry(-30, 0.9, 2), handLeft: hand(-170, 0.9) }, "in"],
  [13, SWEEP_AHEAD, "out"],
  [17, { ...poise(0, -0.36, 4, -20), ...carry(80, 0.8, 80) }, "in"],
  [21, { ...SWEEP_BEHIND, ...carry(210, 0.95, 182), handLeft: hand(-10, 0.9) }, "linear"],
  [24, SWEEP_BEHIND, "out"],
  [34, poise(-0.14, -0.46, -4, -60)],
  [54, GUARD],
);

/** Up onto one knee with a cut each way, on ticks 14–16 and 22–24. */
const getUpAttack = once(
  { ...lying(GUARD), ...LYING_GLAIVE },
  [10, { ...CROUCH, ...carry(40, 0.7, 100, -0.2), settle: 1 }],
  [14, { ...SWEEP_AHEAD, ...carry(-36, 0.8, 0, -0.25), settle: 0, stretch: 1 }, "in"],
  [16, carry(-42, 0.8, -8, -0.25)],
  [22, { ...SWEEP_BEHIND, ...carry(215, 0.85, 186, -0.25) }],
  [28, carry(222, 0.85, 192, -0.25)],
  [46, GUARD],
);

/** A low thrust as she comes over the ledge, active on ticks 9–12. */
const ledgeAttack = once(
  GUARD,
  [5, { ...poise(-0.08, -0.4, 24, -35), ...wield(-125, 0.75, 2, -0.2) }, "out"],
  [9, { ...poise(0.2, -0.45, 34, 10), ...wield(-45, 0.8, -3, -0.1), footLeft: foot(0.6) }, "in"],
  [16, wield(-50, 0.78, -4, -0.1)],
  [38, GUARD],
);

export const groundAttacks: Record<string, Clip> = {
  jab,
  jab2,
  dashAttack,
  sideTilt,
  upTilt,
  downTilt,
  sideSmash,
  upSmash,
  downSmash,
  getUpAttack,
  ledgeAttack,
};

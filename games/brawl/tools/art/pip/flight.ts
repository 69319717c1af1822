import { type Clip, cycle, loop, once } from "../rig/clip.ts";
import { foot, hand, type Pose } from "../rig/pose.ts";
import { spell } from "./build.ts";
import { AIRBORNE, GUARD, lean, wings } from "./stances.ts";

/** She looks about her as owls do, with the head alone. */
const idle = cycle(180, (phase) => {
  const breath = (lag: number) => Math.sin(phase * 3 - lag);
  const tilt = Math.max(0, Math.min(1, 3 * Math.sin(phase - 2) - 1.4));
  return {
    ...GUARD,
    stretch: 1 + 0.022 * breath(0),
    head: [2 * breath(1), 0, 16 * tilt],
    handLeft: hand(-48 + 6 * breath(0.8), 0.85, 1, 32),
    handRight: hand(-108 - 5 * breath(0.8), 0.9, 1, 34),
    ears: -14 * tilt,
    blink: phase > 5.5 && phase < 5.75 ? 1 : 0,
  };
});

/** A scurry, flapping. */
const run = cycle(18, (phase) => {
  const step = (at: number) =>
    foot(0.9 * Math.sin(at), Math.max(0, 0.3 + 0.45 * Math.cos(at)), -25 * Math.sin(at));
  return {
    ...GUARD,
    ...lean(20, 2),
    ...wings(-178 + 30 * Math.sin(phase), 1.1, 1.2, 40),
    shift: [0.15, 0.12 - 0.1 * Math.cos(phase * 2)],
    footLeft: step(phase),
    footRight: step(phase + Math.PI),
    tail: [16, 0, 20],
    scarf: [30, 0, 24],
  };
});

/** Soaring, which also serves for her glide. */
const fall = cycle(40, (phase) => ({
  ...AIRBORNE,
  ...wings(-178 - 12 * Math.sin(phase), 1.05, 1.25, 50),
  head: [6 + 2 * Math.sin(phase - 1), 0, 0],
}));

/** One hard wingbeat. */
const doubleJump = once(
  { ...AIRBORNE, ...wings(-250, 1.3, 1.6, 40), stretch: 0.9 },
  [
    6,
    { ...lean(-4, -18), ...wings(-105, 1.3, 1.6, 45), stretch: 1.12, tail: [-40, 0, 0], scarf: [0, 0, 0] },
    "out",
  ],
  [13, { ...wings(-100, 1, 1.2, 30), stretch: 1 }],
  [26, AIRBORNE],
);

const CONJURING: Pose = {
  ...GUARD,
  head: [-8, 0, -10],
  handLeft: hand(40, 1.3, 1.35, 50),
  handRight: hand(-80, 0.9, 1, 45),
  jaw: 22,
  extra: spell(0, 1.62, 1),
};

/** She hops for joy under a spark of her own making. */
const victory = loop(
  70,
  CONJURING,
  [18, { head: [-8, 0, 10], extra: spell(0, 1.66, 1.2, 40) }],
  [28, { ...wings(-80, 0.9, 1, 40), head: [10, 0, 0], stretch: 0.82, jaw: 0 }],
  [
    40,
    {
      ...wings(70, 1.4, 1.6, 55),
      head: [-12, 0, 0],
      offset: [0, 0.4],
      stretch: 1.08,
      jaw: 30,
      blink: 1,
      extra: spell(0, 1.9, 1.6, -30),
    },
    "out",
  ],
  [52, { offset: [0, 0], stretch: 0.9 }, "in"],
);

/** What she does her own way, in place of the common clips. */
export const flight: Record<string, Clip> = { idle, run, fall, doubleJump, victory };

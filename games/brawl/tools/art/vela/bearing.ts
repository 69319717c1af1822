import { MathUtils } from "three";
import { type Clip, loop, restyle } from "../rig/clip.ts";
import { commonClips } from "../rig/common.ts";
import { foot, hand, type Pose, pointed } from "../rig/pose.ts";
import { BODY, BUILD } from "./build.ts";
import { AIRBORNE, carry, GUARD, GUARD_DEGREES, poise, stride, wield } from "./stances.ts";

type Style = (pose: Pose, progress: number) => Partial<Pose>;

const held = (degrees: number, thrust = 0): Partial<Pose> => ({
  bones: { glaive: pointed(degrees, thrust) },
});

/** The lower she crouches, the more level the glaive, which keeps its butt out of the floor. */
const lowered: Style = ({ shift }) =>
  held(MathUtils.lerp(GUARD_DEGREES, 14, MathUtils.smoothstep(-shift[1], 0.1, 0.5)));

/** She rolls round the glaive as a wheel does round its axle. */
const axle: Style = (_, progress) => {
  const across = Math.min(1, 6 * progress, 4 * (1 - progress));
  return {
    bones: {
      glaive: { turn: [-GUARD_DEGREES * (1 - across), 90 * across, 0], slide: [0, 0, -0.35 * across] },
    },
  };
};

export const LYING_GLAIVE = held(92);

/** How the glaive is carried through the common clips. */
const STYLES: Record<string, Style> = {
  run: ({ chest }) => ({
    ...carry(-118 + chest[1] / 2, 0.85, 12, 0.05),
    tail: [20, 0, 10],
    scarf: [30, 0, 20],
  }),
  crouch: lowered,
  jumpSquat: lowered,
  land: lowered,
  spotDodge: lowered,
  shield: () => wield(-35, 0.85, 80, -0.1),
  rollForward: axle,
  rollBack: axle,
  tech: axle,
  knockdown: () => LYING_GLAIVE,
  getUp: (_, progress) => held(MathUtils.lerp(92, GUARD_DEGREES, progress)),
  ledgeHang: () => held(258, 0.6),
  ledgeClimb: (_, progress) => held(MathUtils.lerp(258, GUARD_DEGREES, progress), 0.6 * (1 - progress)),
  held: () => held(-20),
  skid: (_, progress) => held(MathUtils.lerp(12, GUARD_DEGREES, progress ** 3)),
  helpless: () => held(150),
  dizzy: () => held(-22),
  defeat: () => held(-26),
};

const SALUTE: Pose = {
  ...GUARD,
  ...poise(0, -0.01, -5),
  ...stride(0.12, -0.1),
  handLeft: hand(-75, 0.62, 1, 42),
  handRight: hand(-35, 0.85, 1, 48),
  bones: { glaive: { turn: [-90, 0, 90], slide: [0, 0, -0.3] } },
};

const twirled = (degrees: number, thrust: number): Partial<Pose> => ({
  bones: { glaive: { turn: [-90, degrees, 90], slide: [0, 0, thrust] } },
});

/** She twirls the glaive, grounds it and bows. */
const victory = restyle(
  loop(
    150,
    SALUTE,
    [20, { head: [-8, 0, 5] }],
    [30, { handRight: hand(5, 1, 1, 35) }],
    [62, { handRight: hand(30, 1, 1, 40), head: [-14, -14, 0] }],
    [70, { ...SALUTE, shift: [0, -0.06] }, "in"],
    [
      92,
      {
        ...poise(-0.08, -0.14, 26),
        head: [26, 0, 0],
        handLeft: hand(-60, 0.95, 1, 65),
        footRight: foot(-0.35, 0.06, 40),
        blink: 1,
      },
    ],
    [112, { head: [30, 0, 0] }],
    [132, SALUTE],
  ),
  (_, tick) => twirled(720 * MathUtils.smoothstep(tick, 26, 68), -0.3),
);

/** The clips of the common states. */
export const bearing: Record<string, Clip> = {
  ...Object.fromEntries(
    Object.entries(commonClips(BUILD, BODY, GUARD, AIRBORNE)).map(([name, clip]) => [
      name,
      restyle(clip, (pose, tick) => STYLES[name]?.(pose, Math.max(0, tick) / clip.ticks) ?? {}),
    ]),
  ),
  victory,
};

import { type Clip, cycle, loop, once } from "../rig/clip.ts";
import { type Foot, foot, hand, kick, type Pose } from "../rig/pose.ts";
import { reachFor } from "../rig/reach.ts";
import { BODY, BUILD } from "./build.ts";
import { AIRBORNE, BEAM, GUARD, SCOWL, STOOPED } from "./stances.ts";

/** One slow breath. */
const idle = cycle(120, (phase) => {
  const breath = (lag: number) => Math.sin(phase - lag);
  return {
    ...GUARD,
    shift: [0, -0.1 + 0.05 * breath(0)],
    chest: [7 - 3.5 * breath(0.3), -28, 0],
    head: [-3 * breath(0.9), -22, 2 * breath(2)],
    handLeft: hand(-58 + 4 * breath(1), 0.86, 1, 10),
    handRight: hand(-92 - 3 * breath(1), 0.88, 1, 14),
    jaw: 2 + 2 * breath(0.6),
    blink: phase > 4.5 && phase < 4.95 ? 1 : 0,
  };
});

const step = (phase: number, length: number, height: number): Foot => {
  const lift = Math.max(0, Math.cos(phase)) * height;
  return foot(length * Math.sin(phase), lift, -30 * lift * Math.sin(phase));
};

/** He rocks from foot to foot, and the fists swing late. */
const walk = cycle(48, (phase) => ({
  ...GUARD,
  shift: [0, -0.14 + 0.07 * Math.cos(phase * 2)],
  hips: [4, -12 - 10 * Math.sin(phase), 0],
  chest: [10, -20 + 12 * Math.sin(phase), 5 * Math.cos(phase)],
  handLeft: hand(-84 - 26 * Math.sin(phase - 0.4), 0.88, 1, 14),
  handRight: hand(-88 + 26 * Math.sin(phase - 0.4), 0.88, 1, 14),
  footLeft: step(phase, 0.7, 0.35),
  footRight: step(phase + Math.PI, 0.7, 0.35),
}));

/** A gallop on the knuckles. */
const run = cycle(30, (phase) => ({
  ...GUARD,
  shift: [-0.1, -0.06 + 0.12 * Math.cos(phase)],
  hips: [22 - 8 * Math.sin(phase), -10, 0],
  chest: [40 - 7 * Math.sin(phase), -18, 0],
  head: [4 - 4 * Math.sin(phase - 0.6), -12, 0],
  handLeft: hand(-80 - 42 * Math.sin(phase), 0.94 - 0.16 * Math.max(0, -Math.cos(phase)), 1, 10),
  handRight: hand(-88 - 42 * Math.sin(phase - 0.6), 0.9 - 0.16 * Math.max(0, -Math.cos(phase - 0.6)), 1, 14),
  footLeft: step(phase, 0.85, 0.55),
  footRight: step(phase - 0.9, 0.85, 0.55),
  tail: [70, 0, 25],
  scarf: [-10, 0, 26],
  ears: -10,
}));

const shelter: Pose = {
  ...GUARD,
  ...SCOWL,
  shift: [-0.15, -0.35],
  chest: [18, -15, 0],
  head: [18, -22, 0],
  handLeft: hand(-12, 0.55, 1.1, -25),
  handRight: hand(-25, 0.62, 1.1, -22),
};

/** He dangles by one arm, which leaves his face in view. */
const ledgeHang = cycle(80, (phase) => {
  const sway = Math.sin(phase);
  const pose: Pose = {
    ...AIRBORNE,
    offset: [-0.15, -0.45],
    hips: [3 * sway, -15, 0],
    chest: [0, -24, 12],
    head: [-24, -18, 0],
    handRight: hand(-105 + 8 * Math.sin(phase - 1), 0.95),
    footLeft: kick(-75 + 7 * sway, 0.8, 1, 30),
    footRight: kick(-98 + 9 * sway, 0.95, 1, 30),
    tail: [0, 0, 8],
    ears: 30,
  };
  return { ...pose, handLeft: reachFor(BUILD, pose, "Left", [BODY.radius, BODY.height + 0.08], 5) };
});

/** He drums on his chest, then throws up both fists and beams. */
function victory(): Clip {
  const proud: Pose = {
    ...GUARD,
    ...BEAM,
    blink: 0,
    hips: [0, 0, 0],
    chest: [-8, 0, 0],
    head: [-8, 0, 0],
    handLeft: hand(-25, 0.72, 1, 40),
    handRight: hand(-25, 0.72, 1, 40),
    footLeft: foot(0.1),
    footRight: foot(-0.1),
  };
  const thump = hand(-22, 0.62, 1, -32);
  const left: Partial<Pose> = { chest: [-8, -8, -4], handLeft: thump, handRight: proud.handRight };
  const right: Partial<Pose> = { chest: [-8, 8, 4], handLeft: proud.handLeft, handRight: thump };
  const aloft = hand(72, 0.98, 1.15, 26);
  return loop(
    120,
    proud,
    [8, left, "in"],
    [18, right, "in"],
    [28, left, "in"],
    [38, right, "in"],
    [50, { ...proud, shift: [0, -0.35], chest: [14, 0, 0] }],
    [60, { ...BEAM, shift: [0, 0], chest: [-10, 0, 0], handLeft: aloft, handRight: aloft }, "out"],
    [80, { chest: [-8, 0, 7], head: [-8, 0, 10] }],
    [102, { chest: [-8, 0, -7], head: [-8, 0, -10] }],
  );
}

/** The common clips that a golem does his own way. */
export const bearing: Record<string, Clip> = {
  idle,
  walk,
  run,
  ledgeHang,
  crouch: once(GUARD, [6, STOOPED, "out"]),
  jumpSquat: once(GUARD, [6, { ...STOOPED, handLeft: hand(-130, 0.85), handRight: hand(-150, 0.85) }, "out"]),
  land: once({ ...STOOPED, shift: [-0.1, -0.3] }, [2, { ...STOOPED, stretch: 0.92 }, "out"], [8, GUARD]),
  shield: loop(60, shelter, [30, { shift: [-0.15, -0.39] }]),
  victory: victory(),
};

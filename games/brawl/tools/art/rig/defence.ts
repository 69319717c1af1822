import { type Clip, loop, once } from "./clip.ts";
import { squatting, TUCKED } from "./movement.ts";
import { foot, hand, type Pose } from "./pose.ts";

/** Shielding and dodging. */
export function defenceClips(guard: Pose, airborne: Pose): Record<string, Clip> {
  const braced: Pose = {
    ...guard,
    stretch: 0.95,
    shift: [-0.1, -0.32],
    hips: [10, -8, 0],
    chest: [18, -6, 0],
    head: [20, 0, 0],
    handLeft: hand(12, 0.8, 1.1, -6),
    handRight: hand(-12, 0.78, 1.1, -10),
    tail: [-25, 20, 3],
    ears: 45,
  };
  return {
    shield: loop(48, braced, [24, { shift: [-0.1, -0.36], chest: [20, -6, 0] }]),
    rollForward: roll(guard, 1),
    rollBack: roll(guard, -1),
    spotDodge: spotDodge(guard),
    airDodge: once(
      airborne,
      [4, { ...TUCKED, spin: [0, 80, 0], stretch: 0.9, blink: 1 }, "linear"],
      [22, { spin: [0, 340, 0] }, "out"],
      [34, { ...airborne, spin: [0, 360, 0] }],
    ),
  };
}

function roll(guard: Pose, way: 1 | -1): Clip {
  const squat = squatting(guard);
  return once(
    guard,
    [3, { ...squat, settle: 1, spin: [15 * way, 0, 0] }, "out"],
    [6, { ...TUCKED, spin: [70 * way, 0, 0], blink: 1 }, "linear"],
    [18, { spin: [305 * way, 0, 0] }, "linear"],
    [22, { ...squat, settle: 1, spin: [360 * way, 0, 0] }, "out"],
    [30, { ...guard, spin: [360 * way, 0, 0] }],
  );
}

function spotDodge(guard: Pose): Clip {
  const swayed: Partial<Pose> = {
    stretch: 0.92,
    shift: [-0.25, -0.4],
    hips: [-18, -40, 0],
    chest: [-36, -65, 0],
    head: [-12, -25, 0],
    handLeft: hand(-15, 0.55),
    handRight: hand(-170, 0.9, 1, 30),
    footLeft: foot(guard.footLeft[0] + 0.12, 0.03, -25),
    tail: [0, 22, 4],
    ears: 45,
  };
  return once(guard, [3, swayed, "out"], [15, { shift: [-0.3, -0.44], chest: [-42, -72, 0] }], [24, guard]);
}

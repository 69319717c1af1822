import { type Clip, cycle, loop, once } from "./clip.ts";
import { squatting, TUCKED } from "./movement.ts";
import { foot, hand, kick, type Pose } from "./pose.ts";

/** Flat on the back, head to the rear: where `knockdown` ends, and `getUp` and `getUpAttack` start. */
export function lying(guard: Pose): Pose {
  return {
    ...guard,
    spin: [-88, 0, 0],
    settle: 1,
    shift: [0, 0],
    hips: [0, 0, 0],
    chest: [4, 0, 0],
    head: [18, -35, 0],
    handLeft: hand(-95, 0.95, 1, 45),
    handRight: hand(-95, 0.95, 1, 50),
    footLeft: foot(0.02, 0.3, 35),
    footRight: foot(-0.1, 0.02, 20),
    tail: [-78, -5, 0],
    scarf: [-85, -2, 0],
    ears: 10,
    jaw: 14,
    blink: 1,
  };
}

/** Being hit, held and floored, and getting up again. */
export function reactionClips(guard: Pose, airborne: Pose): Record<string, Clip> {
  const flat = lying(guard);
  const squat = squatting(guard);
  const jolted: Partial<Pose> = {
    chest: [22, 0, 0],
    handLeft: hand(-25, 0.9, 1, 35),
    handRight: hand(5, 0.9, 1, 35),
    footLeft: kick(-35, 0.85),
    footRight: kick(-55, 0.95),
    jaw: 30,
  };
  return {
    hurt: hurt(guard),
    tumble: tumble(airborne),
    helpless: helpless(airborne),
    dizzy: dizzy(guard),
    held: held(guard),
    knockdown: once(
      { ...flat, ...jolted, stretch: 0.8 },
      [5, { stretch: 1, offset: [0, 0.14], spin: [-100, 0, 0] }, "out"],
      [11, { ...flat, stretch: 0.9 }, "in"],
      [16, flat, "out"],
    ),
    getUp: once(
      flat,
      [7, { ...TUCKED, tail: flat.tail, spin: [-105, 0, 0], blink: 0, jaw: 0 }],
      [16, { ...squat, settle: 1 }],
      [26, guard],
    ),
    tech: once(
      { ...flat, ...TUCKED, stretch: 0.85, blink: 0 },
      [7, { spin: [-230, 0, 0], offset: [0, 0.3], stretch: 1, jaw: 0 }, "linear"],
      [14, { ...squat, settle: 1, spin: [-360, 0, 0] }, "linear"],
      [22, { ...guard, spin: [-360, 0, 0] }],
    ),
  };
}

function helpless(airborne: Pose): Clip {
  return cycle(36, (phase) => ({
    ...airborne,
    spin: [24 + 4 * Math.sin(phase), 0, 0],
    chest: [10, 0, 0],
    head: [12, 0, 0],
    handLeft: hand(-215 + 22 * Math.sin(phase * 2), 0.95, 1, 40),
    handRight: hand(-205 - 22 * Math.sin(phase * 2), 0.95, 1, 40),
    footLeft: kick(-95 + 16 * Math.sin(phase), 0.85),
    footRight: kick(-105 - 16 * Math.sin(phase), 0.85),
    tail: [30, 12, 10],
    scarf: [45, 6, 18],
    ears: 50,
    jaw: 18,
  }));
}

function dizzy(guard: Pose): Clip {
  return cycle(72, (phase) => ({
    ...guard,
    shift: [0.14 * Math.sin(phase), -0.2 + 0.04 * Math.cos(phase * 2)],
    hips: [4 * Math.sin(phase), 0, 5 * Math.cos(phase)],
    chest: [12 + 16 * Math.sin(phase - 0.6), 0, 12 * Math.cos(phase - 0.6)],
    head: [6 + 22 * Math.sin(phase - 1.4), 0, 20 * Math.cos(phase - 1.4)],
    handLeft: hand(-88 + 16 * Math.sin(phase - 1.6), 0.97),
    handRight: hand(-94 + 16 * Math.sin(phase - 2), 0.97),
    tail: [-40, 14, 8],
    scarf: [-35, -10, 5],
    ears: 55,
    jaw: 24,
    blink: 1,
  }));
}

function held(guard: Pose): Clip {
  const dangling: Pose = {
    ...guard,
    offset: [0, 0.08],
    shift: [0, 0],
    hips: [-8, 0, 0],
    chest: [-16, 12, 0],
    head: [-18, 16, 0],
    handLeft: hand(-10, 0.6),
    handRight: hand(-140, 0.9, 1, 35),
    footLeft: kick(-60, 0.7),
    footRight: kick(-108, 0.95),
    ears: 45,
    jaw: 22,
  };
  return loop(24, dangling, [
    12,
    {
      chest: [-12, -12, 0],
      head: [-12, -16, 0],
      handRight: hand(-80, 0.8, 1, 35),
      footLeft: kick(-105, 0.95),
      footRight: kick(-65, 0.7),
      jaw: 8,
    },
  ]);
}

function hurt(guard: Pose): Clip {
  // The first frame is already the recoil, because hitlag freezes on it.
  const struck: Pose = {
    ...guard,
    shift: [-0.22, -0.1],
    hips: [-14, 0, 0],
    chest: [-26, 10, 0],
    head: [-34, 0, 0],
    handLeft: hand(15, 0.95, 1, 30),
    handRight: hand(-25, 0.95, 1, 35),
    footLeft: foot(0.45, 0.25, -35),
    tail: [15, 22, 10],
    scarf: [10, 20, 15],
    ears: 45,
    jaw: 32,
    blink: 1,
  };
  return once(
    struck,
    [4, { chest: [-32, 14, 0], head: [-42, 0, 0] }, "out"],
    [12, { chest: [-12, 0, 0], head: [-8, 0, 0], jaw: 14 }],
    [20, guard],
  );
}

function tumble(airborne: Pose): Clip {
  return cycle(30, (phase) => ({
    ...airborne,
    spin: [(-phase / Math.PI) * 180, 0, 0],
    chest: [-18, 15 * Math.sin(phase), 0],
    head: [-28, 0, 0],
    handLeft: hand(25 + 25 * Math.sin(phase * 2), 0.95, 1, 35),
    handRight: hand(-30 - 25 * Math.sin(phase * 2), 0.95, 1, 40),
    footLeft: kick(-50 + 15 * Math.cos(phase * 2), 0.9),
    footRight: kick(-115 - 15 * Math.cos(phase * 2), 0.8),
    tail: [10, 18, 10],
    scarf: [20, 18, 15],
    ears: 35,
    jaw: 30,
    blink: 1,
  }));
}

import { type Clip, loop } from "./clip.ts";
import { foot, hand, type Pose } from "./pose.ts";

/** How a match is won and lost. */
export function resultClips(guard: Pose): Record<string, Clip> {
  return { victory: victory(guard), defeat: defeat(guard) };
}

function victory(guard: Pose): Clip {
  const proud: Pose = {
    ...guard,
    shift: [0, -0.04],
    chest: [-8, -20, 8],
    head: [-14, 0, -6],
    handLeft: hand(52, 1.45, 1.25, 32),
    handRight: hand(-110, 0.62, 1, 40),
    footLeft: foot(0.3),
    footRight: foot(-0.32),
    tail: [5, 22, 16],
    jaw: 20,
  };
  return loop(
    80,
    proud,
    [18, { shift: [0, -0.07], handLeft: hand(50, 1.35, 1.2, 34) }],
    [
      30,
      { shift: [0, -0.4], chest: [24, 0, 0], head: [12, 0, 0], handLeft: hand(-20, 0.5), jaw: 0, ears: 20 },
    ],
    [
      42,
      {
        ...proud,
        shift: [0, 0.55],
        handLeft: hand(62, 1.65, 1.4, 30),
        footLeft: foot(0.2, 1, 30),
        footRight: foot(-0.3, 0.7, 60),
        jaw: 30,
        blink: 1,
      },
      "out",
    ],
    [52, { ...proud, shift: [0, -0.06] }, "in"],
    [56, { shift: [0, -0.25], ears: -12 }, "out"],
    [66, proud],
  );
}

function defeat(guard: Pose): Clip {
  const slumped: Pose = {
    ...guard,
    shift: [-0.05, -0.1],
    hips: [8, 0, 0],
    chest: [28, 0, 0],
    head: [30, 0, 0],
    handLeft: hand(-88, 0.98, 1, 8),
    handRight: hand(-92, 0.98, 1, 8),
    footLeft: foot(0.1),
    footRight: foot(-0.1),
    tail: [-55, 12, 3],
    scarf: [-30, -14, 3],
    ears: 62,
    blink: 1,
  };
  return loop(
    120,
    slumped,
    [45, { chest: [20, 0, 0], head: [20, 12, 0], ears: 48 }],
    [75, { shift: [-0.05, -0.14], chest: [33, 0, 0], head: [36, -10, 0], ears: 70 }],
  );
}

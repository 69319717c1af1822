import { type Clip, cycle, loop, once } from "./clip.ts";
import { type Foot, foot, type Hand, hand, kick, type Pose } from "./pose.ts";

/** Crouched low, as a jump, a landing or a roll begins and ends. */
export function squatting(guard: Pose): Pose {
  return {
    ...guard,
    stretch: 0.9,
    shift: [-0.1, -0.55],
    hips: [25, -10, 0],
    chest: [48, -10, 0],
    head: [8, 0, 0],
    handLeft: hand(-25, 0.7),
    handRight: hand(-50, 0.5),
    tail: [0, 10, 5],
    ears: 35,
  };
}

/** Curled into a ball, for flips and rolls. */
export const TUCKED: Partial<Pose> = {
  shift: [0, 0],
  hips: [-10, 0, 0],
  chest: [42, 0, 0],
  head: [55, 0, 0],
  handLeft: hand(-75, 0.7),
  handRight: hand(-75, 0.7),
  footLeft: kick(-55, 0.42),
  footRight: kick(-65, 0.42),
  tail: [-35, -22, 0],
  scarf: [-10, -18, 5],
  ears: 40,
};

/** Standing, travelling and jumping. */
export function movementClips(guard: Pose, airborne: Pose): Record<string, Clip> {
  const squat = squatting(guard);
  const coiled: Pose = { ...squat, handLeft: hand(-140, 0.85), handRight: hand(-160, 0.85) };
  return {
    idle: idle(guard),
    walk: walk(guard),
    run: run(guard),
    crouch: once(guard, [4, { ...squat, stretch: 0.8 }, "out"], [8, { stretch: 0.85 }]),
    skid: skid(guard),
    jumpSquat: once(guard, [3, { ...coiled, stretch: 0.82 }, "out"]),
    jump: jump(coiled, airborne),
    doubleJump: flip(airborne),
    fall: loop(40, airborne, [
      20,
      {
        handLeft: swung(airborne.handLeft, 10),
        handRight: swung(airborne.handRight, -12),
        footLeft: foot(airborne.footLeft[0] - 0.04, airborne.footLeft[1] - 0.1, airborne.footLeft[2]),
        ears: airborne.ears + 10,
      },
    ]),
    land: once({ ...squat, shift: [-0.05, -0.4] }, [2, { ...squat, stretch: 0.82 }, "out"], [6, guard]),
  };
}

/** The same hand, raised by some degrees. */
export function swung([angle, ...rest]: Hand, degrees: number): Hand {
  return [angle + degrees, ...rest];
}

function walk(guard: Pose): Clip {
  const step = (phase: number): Foot => {
    const lift = Math.max(0, Math.cos(phase));
    return foot(0.52 * Math.sin(phase), 0.24 * lift, -22 * Math.sin(phase) * lift);
  };
  return cycle(36, (phase) => {
    const swing = Math.sin(phase);
    return {
      ...guard,
      shift: [0.04, -0.11 + 0.05 * Math.cos(phase * 2)],
      hips: [guard.hips[0] + 2, -10 * swing, 0],
      chest: [guard.chest[0] + 3, guard.chest[1] / 2 + 10 * swing, 0],
      head: [guard.head[0] + 2 * Math.sin(phase * 2), 0, 0],
      handLeft: swung(guard.handLeft, -10 - 16 * swing),
      handRight: swung(guard.handRight, 16 * swing),
      footLeft: step(phase),
      footRight: step(phase + Math.PI),
      ears: guard.ears + 5 * Math.sin(phase * 2),
    };
  });
}

function idle(guard: Pose): Clip {
  return cycle(120, (phase) => {
    const bounce = (lag: number) => Math.sin(phase * 3 - lag);
    return {
      ...guard,
      shift: [guard.shift[0], guard.shift[1] - 0.045 * bounce(0)],
      chest: [guard.chest[0] + 2.5 * bounce(0.5), guard.chest[1], guard.chest[2]],
      head: [guard.head[0] + 2 * bounce(1.1), guard.head[1], guard.head[2]],
      handLeft: swung(guard.handLeft, -6 * bounce(0.9)),
      handRight: swung(guard.handRight, -7 * bounce(1.2)),
      ears: guard.ears - 5 * bounce(1.6),
      blink: phase > 4.5 && phase < 4.85 ? 1 : 0,
    };
  });
}

function run(guard: Pose): Clip {
  const stride = (phase: number): Foot => {
    const lift = Math.max(0, 0.28 + 0.38 * Math.cos(phase + 0.55));
    return foot(0.82 * Math.sin(phase) - 0.05, lift, lift * 110 * Math.cos(phase + 1));
  };
  return cycle(24, (phase) => {
    const swing = Math.sin(phase);
    return {
      ...guard,
      shift: [0.1, -0.12 - 0.07 * Math.cos(phase * 2)],
      hips: [18, -12 * swing, 0],
      chest: [30, 20 * swing, 0],
      head: [8 + 3 * Math.sin(phase * 2), 0, 0],
      handLeft: hand(-95 - 70 * swing, 0.74),
      handRight: hand(-95 + 70 * swing, 0.74),
      footLeft: stride(phase),
      footRight: stride(phase + Math.PI),
      tail: [8, 3, 12],
      scarf: [16, -2, 18],
      ears: 24 + 6 * Math.sin(phase * 2),
    };
  });
}

function skid(guard: Pose): Clip {
  const braking: Pose = {
    ...guard,
    shift: [-0.15, -0.35],
    hips: [-18, -20, 0],
    chest: [-20, -25, 0],
    head: [4, 0, 0],
    handLeft: hand(0, 0.95),
    handRight: hand(-160, 0.95),
    footLeft: foot(0.62, 0.03, -30),
    footRight: foot(-0.28),
    tail: [25, 22, 5],
    scarf: [45, 22, 10],
    ears: -14,
    jaw: 14,
  };
  return once(guard, [3, braking, "out"], [8, { chest: [-12, -25, 0] }], [14, guard]);
}

function jump(coiled: Pose, airborne: Pose): Clip {
  const stretched: Pose = {
    ...airborne,
    stretch: 1.14,
    shift: [0, 0.08],
    chest: [-6, -15, 0],
    head: [-18, 0, 0],
    handLeft: hand(48, 1.05),
    handRight: hand(-115, 1),
    footLeft: kick(-45, 0.5, 1, 70),
    footRight: kick(-98, 1, 1, 60),
    tail: [-45, -4, 4],
    scarf: [-50, -6, 8],
    ears: 30,
  };
  return once(
    coiled,
    [3, stretched, "out"],
    [12, { stretch: 1, handLeft: hand(38, 0.95), head: [-10, 0, 0] }],
    [26, airborne],
  );
}

function flip(airborne: Pose): Clip {
  return once(
    airborne,
    [4, { ...TUCKED, spin: [50, 0, 0] }, "linear"],
    [16, { spin: [290, 0, 0] }, "linear"],
    [26, { ...airborne, spin: [360, 0, 0] }, "out"],
  );
}

import { type Clip, cycle, loop, once } from "./clip.ts";
import { type Foot, foot, hand, kick, type Pose } from "./pose.ts";

/** The clips that every fighter needs, grown from its own stances. A fighter may replace any of them. */
export function movementClips(guard: Pose, airborne: Pose): Record<string, Clip> {
  const squat: Pose = {
    ...guard,
    shift: [-0.1, -0.55],
    hips: [25, -10, 0],
    chest: [48, -10, 0],
    head: [8, 0, 0],
    handLeft: hand(-25, 0.7),
    handRight: hand(-50, 0.5),
    tail: [0, 10, 5],
    ears: 35,
  };
  const coiled: Pose = { ...squat, handLeft: hand(-140, 0.85), handRight: hand(-160, 0.85) };
  return {
    idle: idle(guard),
    run: run(guard),
    crouch: loop(60, squat, [30, { shift: [-0.1, -0.59], chest: [52, -10, 0], ears: 42 }]),
    skid: skid(guard),
    jumpSquat: once(guard, [3, coiled, "out"]),
    jump: jump(coiled, airborne),
    doubleJump: flip(airborne),
    fall: loop(40, airborne, [
      20,
      {
        handLeft: hand(2, 0.88, 1, 34),
        handRight: hand(-162, 0.9, 1, 38),
        footLeft: kick(-68, 0.7, 1, 50),
        ears: 4,
      },
    ]),
    land: once({ ...squat, shift: [-0.05, -0.4] }, [2, squat, "out"], [6, guard]),
    hurt: hurt(guard),
    tumble: tumble(airborne),
    victory: victory(guard),
    defeat: defeat(guard),
  };
}

function idle(guard: Pose): Clip {
  return cycle(120, (phase) => {
    const bounce = (lag: number) => Math.sin(phase * 3 - lag);
    const [leadAngle, leadReach] = guard.handLeft;
    const [rearAngle, rearReach] = guard.handRight;
    return {
      ...guard,
      shift: [guard.shift[0], guard.shift[1] - 0.045 * bounce(0)],
      chest: [guard.chest[0] + 2.5 * bounce(0.5), guard.chest[1], guard.chest[2]],
      head: [guard.head[0] + 2 * bounce(1.1), guard.head[1], guard.head[2]],
      handLeft: hand(leadAngle - 6 * bounce(0.9), leadReach),
      handRight: hand(rearAngle - 7 * bounce(1.2), rearReach),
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
    [12, { handLeft: hand(38, 0.95), head: [-10, 0, 0] }],
    [26, airborne],
  );
}

function flip(airborne: Pose): Clip {
  const tuck: Partial<Pose> = {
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
  return once(
    airborne,
    [4, { ...tuck, spin: [50, 0, 0] }, "linear"],
    [16, { spin: [290, 0, 0] }, "linear"],
    [26, { ...airborne, spin: [360, 0, 0] }, "out"],
  );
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

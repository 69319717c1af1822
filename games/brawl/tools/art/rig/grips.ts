import { type Clip, cycle, loop, once } from "./clip.ts";
import { squatting, swung } from "./movement.ts";
import { foot, hand, kick, type Pose } from "./pose.ts";
import { reachFor, shoulderPlace } from "./reach.ts";
import type { Build } from "./skeleton.ts";

/** The `body` of the fighter's `fighter.json`, whose top front corner is where it holds a ledge. */
export interface Body {
  radius: number;
  height: number;
}

/** Holding a foe in the left hand: where `pummel` and the throws start. */
export function holding(guard: Pose): Pose {
  return {
    ...guard,
    shift: [0.04, -0.2],
    chest: [6, -32, 0],
    handLeft: hand(2, 1.05, 1.15, 0),
    handRight: hand(-120, 0.6),
    ears: 15,
  };
}

/** Hanging by both hands, swaying by `sway` from −1 to 1. */
export function hanging(build: Build, body: Body, airborne: Pose, sway = 0): Pose {
  const limp: Pose = {
    ...airborne,
    hips: [4 + 3 * sway, 0, 0],
    chest: [0, 0, 0],
    head: [-32, 0, 0],
    footLeft: kick(-75 + 7 * sway, 0.72, 1, 55),
    footRight: kick(-98 + 9 * sway, 0.97, 1, 55),
    tail: [-50, 14, 8],
    scarf: [-40, -6, 8],
  };
  // The figure moves to suit its arms, so that short ones reach and long ones hang straight.
  const [forward, up] = shoulderPlace(build, limp, "Left");
  const back = Math.min(body.radius, build.armLength * 0.9);
  const drop = Math.sqrt((build.armLength * 1.1) ** 2 - back ** 2);
  const pose: Pose = { ...limp, offset: [body.radius - back - forward, body.height - drop - up] };
  const ledge = [body.radius, body.height] as const;
  return {
    ...pose,
    handLeft: reachFor(build, pose, "Left", ledge),
    handRight: reachFor(build, pose, "Right", ledge),
  };
}

/** Holding a foe or a ledge. */
export function gripClips(build: Build, body: Body, guard: Pose, airborne: Pose): Record<string, Clip> {
  const grip = holding(guard);
  const vaulting: Pose = {
    ...airborne,
    chest: [38, 0, 0],
    head: [0, 0, 0],
    handLeft: hand(-65, 0.95),
    handRight: hand(-75, 0.95),
    footLeft: foot(0.45, 0.6),
    footRight: kick(-115, 0.9),
    tail: [-30, 5, 5],
    ears: 30,
  };
  return {
    holding: loop(40, grip, [20, { shift: [0.04, -0.24], handRight: swung(grip.handRight, -10) }]),
    ledgeHang: cycle(80, (phase) => hanging(build, body, airborne, Math.sin(phase))),
    ledgeClimb: once(hanging(build, body, airborne), [6, vaulting], [11, squatting(guard)], [16, guard]),
  };
}

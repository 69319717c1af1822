import { MathUtils, Vector3 } from "three";
import { type Hand, hand, type Pose } from "./pose.ts";
import type { Build } from "./skeleton.ts";
import { turned } from "./solver.ts";

/** Metres from the feet. */
export type Place = readonly [forward: number, up: number];

/** Where a pose has a shoulder, before its `spin`, `settle` and `stretch`. */
export function shoulderPlace(build: Build, pose: Pose, side: "Left" | "Right"): Place {
  const hips = new Vector3(...build.hips);
  const chest = new Vector3(...build.chest);
  const [x, y, z] = build.shoulder;
  const shoulder = new Vector3(side === "Left" ? x : -x, y, z)
    .sub(chest)
    .applyQuaternion(turned(pose.chest))
    .add(chest.sub(hips).applyQuaternion(turned(pose.hips)))
    .add(hips);
  return [
    shoulder.z + pose.shift[0] * build.legLength + pose.offset[0],
    shoulder.y + pose.shift[1] * build.legLength + pose.offset[1],
  ];
}

/** The hand that puts a wrist on a place: a ledge, a collar or the shaft of a weapon. */
export function reachFor(build: Build, pose: Pose, side: "Left" | "Right", place: Place, spread = 16): Hand {
  const shoulder = shoulderPlace(build, pose, side);
  const forward = place[0] - shoulder[0];
  const up = place[1] - shoulder[1];
  const reach = Math.hypot(forward, up) / build.armLength / Math.cos(MathUtils.degToRad(spread));
  return hand(MathUtils.radToDeg(Math.atan2(up, forward)), reach, 1, spread);
}

/** A pose's hands, with the elbows bent as far as it takes to keep long arms out of the floor. */
export function handsAboveFloor(build: Build, pose: Pose): Partial<Pose> {
  const raised = (side: "Left" | "Right"): Hand => {
    const [angle, reach, size, spread] = pose[`hand${side}`];
    const drop = -Math.sin(MathUtils.degToRad(angle)) * Math.cos(MathUtils.degToRad(spread));
    const room = shoulderPlace(build, pose, side)[1] / build.armLength - 0.35;
    return [angle, drop > 0 ? Math.min(reach, Math.max(0.3, room / drop)) : reach, size, spread];
  };
  return { handLeft: raised("Left"), handRight: raised("Right") };
}

import { MathUtils, Matrix4, Vector3 } from "three";
import type { Point } from "../mesh/shapes.ts";
import { hand, type Pose } from "../rig/pose.ts";
import { type Build, restHand } from "../rig/skeleton.ts";
import { type Figure, modelMatrices, placeArm } from "../rig/solver.ts";
import { sway } from "../rig/sway.ts";

/** As in her `fighter.json`. */
export const BODY = { radius: 0.33, height: 1.9 };

export const PLUME = ["plume1", "plume2"];
export const TRAIN = ["train1", "train2"];

const ARM = { shoulder: [0.19, 1.4, 0], armLength: 0.56 } as const;
/** How far the left hand holds the haft ahead of the right, in metres. */
const GRIP_GAP = { least: 0.16, most: 0.5 };

/** A point on the glaive, which at rest runs forward through her right hand. */
export function onGlaive(metres: number): Point {
  const [x, y, z] = restHand(ARM, -1);
  return [x, y, z + metres];
}

export const BUILD: Build = {
  ...ARM,
  hips: [0, 0.98, 0],
  chest: [0, 1.13, 0],
  neck: [0, 1.52, 0],
  eyes: [0, 1.74, 0.04],
  jaw: [0, 1.6, 0.14],
  ear: [0.05, 1.87, 0.13],
  hipJoint: [0.09, 0.94, 0],
  legLength: 0.86,
  chains: [],
  extras: [
    ["glaive", "handRight", onGlaive(0), "aimed"],
    ["glaiveButt", "glaive", onGlaive(-0.68)],
    ["glaiveNeck", "glaive", onGlaive(1)],
    ["glaiveTip", "glaive", onGlaive(1.4)],
    ["plume1", "head", [0, 1.92, -0.04]],
    ["plume2", "plume1", [0, 1.98, -0.26]],
    ["train1", "hips", [0, 1.04, -0.08]],
    ["train2", "train1", [0, 0.8, -0.3]],
  ],
  poseExtras(figure, clip, tick) {
    const pose = clip.poseAt(tick);
    sway(figure, PLUME, clip, tick, "scarf", [-14, 22]);
    sway(figure, TRAIN, clip, tick, "tail", [-12, 24]);
    gripHaft(figure, pose);
    // Her eyes bulge, so they must shrink further than most to be hidden.
    if (pose.blink > 0.5) figure.transforms.get("eyes")?.scale.setScalar(0.3);
  },
};

/** Brings the left hand onto the haft, as far as the pose's first `extra` number asks. */
function gripHaft(figure: Figure, { extra, handLeft }: Pose): void {
  const amount = extra?.[0] ?? 0;
  if (amount === 0) return;
  const matrices = modelMatrices(figure.skeleton, figure.transforms);
  const placeOf = (bone: string) => new Vector3().applyMatrix4(matrices.get(bone) ?? new Matrix4());
  const along = placeOf("glaiveTip").sub(placeOf("glaive")).normalize();
  const span = placeOf("handRight").sub(placeOf("upperArmLeft"));
  span.addScaledVector(along, MathUtils.clamp(0.25 - span.dot(along), GRIP_GAP.least, GRIP_GAP.most));

  const [angle, reach, size, spread] = handLeft;
  const turn = MathUtils.radToDeg(Math.atan2(span.y, span.z)) - angle;
  const gripping = hand(
    angle + (MathUtils.euclideanModulo(turn + 180, 360) - 180) * amount,
    MathUtils.lerp(reach, span.length() / ARM.armLength, amount),
    size,
    MathUtils.lerp(spread, MathUtils.radToDeg(Math.asin(span.x / span.length())), amount),
  );
  placeArm(figure, "Left", 1, gripping);
}

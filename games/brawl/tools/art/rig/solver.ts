import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import type { Clip } from "./clip.ts";
import type { BonePose, Foot, Hand, Turn } from "./pose.ts";
import { type Chain, type Extra, REST_ARM_SPREAD, SIDES, type Skeleton } from "./skeleton.ts";

/** Each link of a chain follows the pose this much later than the one before, so that it whips. */
const LINK_LAG_TICKS = 1.5;
const FLUTTER_PERIOD_TICKS = { tail: 40, scarf: 20 };
/** Open eyes shrink into the skull, which uncovers the shut ones drawn beneath them. */
const SHUT_EYE_SCALE = 0.75;
/** Feet stand this much wider than the hips, in leg lengths. */
const STANCE_SPREAD = 0.08;

export interface Transform {
  translation: Vector3;
  rotation: Quaternion;
  scale: Vector3;
}

const radians = MathUtils.degToRad;
const aboutX = (angle: number) => new Quaternion().setFromEuler(new Euler(angle, 0, 0));
const aboutZ = (angle: number) => new Quaternion().setFromEuler(new Euler(0, 0, angle));
export const turned = ([pitch, yaw, roll]: Turn) =>
  new Quaternion().setFromEuler(new Euler(radians(pitch), radians(yaw), radians(roll), "XYZ"));

/** Every bone's transform relative to its parent at one tick of a clip. */
export function solve(skeleton: Skeleton, clip: Clip, tick: number): Map<string, Transform> {
  const pose = clip.poseAt(tick);
  const figure = new Figure(skeleton);
  const girth = 1 / Math.sqrt(pose.stretch);
  figure.place("root", new Quaternion()).scale.set(girth, pose.stretch, girth);
  const hips = figure.place("hips", turned(pose.hips));
  hips.translation.addScaledVector(new Vector3(0, pose.shift[1], pose.shift[0]), skeleton.build.legLength);
  figure.place("chest", turned(pose.chest));
  const head = turned(pose.head);
  figure.place("head", head);
  figure.place("eyes", head).scale.setScalar(pose.blink > 0.5 ? SHUT_EYE_SCALE : 1);
  figure.place("jaw", head.clone().multiply(aboutX(radians(pose.jaw))));
  for (const { side, sign } of SIDES) {
    figure.place(`ear${side}`, head.clone().multiply(aboutX(radians(-pose.ears))));
    placeArm(figure, side, sign, pose[`hand${side}`]);
    placeLeg(figure, side, sign, pose[`foot${side}`]);
  }
  for (const chain of skeleton.build.chains) placeChain(figure, chain, clip, tick);
  for (const bone of skeleton.build.extras ?? []) placeExtra(figure, bone, pose.bones[bone[0]]);
  skeleton.build.poseExtras?.(figure, clip, tick);

  const spin = turned(pose.spin);
  const belly = skeleton.bone("chest").position;
  hips.translation.sub(belly).applyQuaternion(spin).add(belly);
  hips.rotation.premultiply(spin);
  if (pose.settle > 0)
    hips.translation.y -= (lowestPoint(skeleton, figure.transforms) / pose.stretch) * pose.settle;
  hips.translation.add(new Vector3(0, pose.offset[1], pose.offset[0]));
  return figure.transforms;
}

/** Each bone's transform in model space. */
export function modelMatrices(
  skeleton: Skeleton,
  transforms: ReadonlyMap<string, Transform>,
): Map<string, Matrix4> {
  const matrices = new Map<string, Matrix4>();
  for (const { name, parent } of skeleton.bones) {
    const own = transforms.get(name);
    const matrix = own ? new Matrix4().compose(own.translation, own.rotation, own.scale) : new Matrix4();
    matrices.set(name, matrix.premultiply((parent && matrices.get(parent.name)) ?? new Matrix4()));
  }
  return matrices;
}

function lowestPoint(skeleton: Skeleton, transforms: ReadonlyMap<string, Transform>): number {
  const moved = new Vector3();
  let lowest = Number.POSITIVE_INFINITY;
  for (const [name, matrix] of modelMatrices(skeleton, transforms)) {
    for (const point of skeleton.bulk.get(name) ?? [])
      lowest = Math.min(lowest, moved.copy(point).applyMatrix4(matrix).y);
  }
  return Number.isFinite(lowest) ? lowest : 0;
}

/** Takes rotations in model space, parents first, and keeps them relative to the parent. */
export class Figure {
  readonly transforms = new Map<string, Transform>();
  readonly modelRotations = new Map<string | undefined, Quaternion>();

  constructor(readonly skeleton: Skeleton) {}

  place(name: string, modelRotation: Quaternion, stretch = 1): Transform {
    const { parent, offset } = this.skeleton.bone(name);
    const parentRotation = this.modelRotations.get(parent?.name)?.clone() ?? new Quaternion();
    const rotation = parentRotation.invert().multiply(modelRotation);
    const transform = {
      translation: offset.clone().multiplyScalar(stretch),
      rotation,
      scale: new Vector3(1, 1, 1),
    };
    this.modelRotations.set(name, modelRotation);
    this.transforms.set(name, transform);
    return transform;
  }
}

/** Two equal bones that span `reach` of their length each turn this far from the straight line. */
const bendFor = (reach: number) => Math.acos(Math.min(1, reach));

export function placeArm(
  figure: Figure,
  side: string,
  sign: number,
  [angle, reach, size, spread]: Hand,
): void {
  const line = aboutX(radians(-90 - angle)).multiply(aboutZ(radians(spread) * sign));
  const bent = (bend: number) =>
    line
      .clone()
      .multiply(aboutX(bend))
      .multiply(aboutZ(-REST_ARM_SPREAD * sign));
  const stretch = Math.max(1, reach);
  figure.place(`upperArm${side}`, bent(bendFor(reach)));
  figure.place(`forearm${side}`, bent(-bendFor(reach)), stretch);
  figure.place(`hand${side}`, bent(-bendFor(reach)), stretch).scale.setScalar(size);
}

function placeLeg(figure: Figure, side: string, sign: number, [forward, up, pitch, size]: Foot): void {
  const { skeleton, transforms } = figure;
  const { legLength } = skeleton.build;
  const hips = transforms.get("hips");
  if (!hips) throw new Error("The hips must be placed before the legs.");
  const joint = skeleton
    .bone(`thigh${side}`)
    .offset.clone()
    .applyQuaternion(hips.rotation)
    .add(hips.translation);
  const span = new Vector3(STANCE_SPREAD * sign, up, forward)
    .multiplyScalar(legLength)
    .add(skeleton.bone(`foot${side}`).position)
    .sub(joint);
  const reach = span.length() / legLength;
  const line = aboutX(Math.atan2(-span.z, -span.y)).multiply(aboutZ(Math.asin(span.x / span.length())));
  const stretch = Math.max(1, reach);
  figure.place(`thigh${side}`, line.clone().multiply(aboutX(-bendFor(reach))));
  figure.place(`shin${side}`, line.clone().multiply(aboutX(bendFor(reach))), stretch);
  figure.place(`foot${side}`, aboutX(radians(pitch)), stretch).scale.setScalar(size);
}

function placeExtra(figure: Figure, [name, parent, , aimed]: Extra, extra: BonePose = {}): void {
  const { turn = [0, 0, 0], slide = [0, 0, 0], size = 1 } = extra;
  const rotation = turned(turn);
  if (!aimed) rotation.premultiply(figure.modelRotations.get(parent) ?? new Quaternion());
  const inherited = aimed ? (figure.transforms.get(parent)?.scale.x ?? 1) : 1;
  const transform = figure.place(name, rotation);
  transform.translation.addScaledVector(
    new Vector3(...slide).applyQuaternion(transform.rotation),
    1 / inherited,
  );
  transform.scale.setScalar(size / inherited);
}

function placeChain(figure: Figure, { name, links }: Chain, clip: Clip, tick: number): void {
  const period = FLUTTER_PERIOD_TICKS[name];
  const seamlessPeriod = clip.loops ? clip.ticks / Math.max(1, Math.round(clip.ticks / period)) : period;
  for (let link = 0; link < links; link++) {
    const [lift, curl, flutter] = clip.poseAt(tick - link * LINK_LAG_TICKS)[name];
    const wave = Math.sin((tick / seamlessPeriod) * Math.PI * 2 - link * 1.2) * (0.4 + link / links);
    figure.place(`${name}${link + 1}`, aboutX(radians(lift + curl * link + flutter * wave)));
  }
}

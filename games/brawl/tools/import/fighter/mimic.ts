/** Poses an imported figure after a clip that was made for Ember's skeleton. */
import { MathUtils, Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import { BUILD, GUARD } from "../../art/ember/stances.ts";
import type { Clip } from "../../art/rig/clip.ts";
import type { Pose } from "../../art/rig/pose.ts";
import { SIDES, Skeleton } from "../../art/rig/skeleton.ts";
import { modelMatrices, solve, turned } from "../../art/rig/solver.ts";
import { type Limb, lengthOf, middleOf } from "./anatomy.ts";
import { centreOf, type Figure } from "./figure.ts";
import { lowestOf } from "./flesh.ts";
import { isUnder, placeOf, turnBy, turnOf, turnTo } from "./puppet.ts";

const EMBER = new Skeleton(BUILD);
/** A stubby limb swells by up to this much to strike, so that the blow shows. */
const MOST_SWELL = 1.6;
/** Of Ember's squash and stretch, which would look odd in full on a lifelike model. */
const SQUASH = 0.5;
const NONE = new Quaternion();

/** Ember's bones at a tick of a clip. */
export class Model {
  private readonly matrices: ReadonlyMap<string, Matrix4>;

  constructor(clip: Clip, tick: number) {
    this.matrices = modelMatrices(EMBER, solve(EMBER, clip, tick));
  }

  place(name: string): Vector3 {
    return new Vector3().setFromMatrixPosition(this.matrices.get(name) ?? new Matrix4());
  }

  turn(name: string): Quaternion {
    const turn = new Quaternion();
    this.matrices.get(name)?.decompose(new Vector3(), turn, new Vector3());
    return turn;
  }
}

/** With none of what moves the whole body, which is applied afterwards about the figure's own middle. */
const still = (pose: Pose): Model =>
  new Model(
    {
      ticks: 1,
      loops: false,
      poseAt: () => ({ ...pose, spin: [0, 0, 0], offset: [0, 0], settle: 0, stretch: 1 }),
    },
    0,
  );
const ON_GUARD = still(GUARD);

const line = (from: Object3D, to: Object3D): Vector3 => placeOf(to).sub(placeOf(from)).normalize();
const arc = (from: Vector3, to: Vector3): Quaternion => new Quaternion().setFromUnitVectors(from, to);
const part = (turn: Quaternion, share: number): Quaternion => NONE.clone().slerp(turn, share);

export class Mimic {
  private readonly rests = new Map<Object3D, Quaternion>();
  /** For each bone of a limb: what turns it from its own rest to Ember's. */
  private readonly alignments = new Map<Object3D, Quaternion>();
  private readonly lengths = new Map<Limb, number>();
  /** Bones outside the limbs' own chains, such as feet that an editor moved by IK. Each keeps its place by a leader. */
  private readonly followers: { bone: Object3D; leader: Object3D; offset: Matrix4 }[] = [];
  private readonly centre: Vector3;

  constructor(private readonly figure: Figure) {
    const { puppet, hips, spine, head, arms, legs, body, build } = figure;
    puppet.rest();
    this.centre = centreOf(figure, build);
    for (const bone of puppet.nodes.keys()) this.rests.set(bone, turnOf(bone));
    for (const [at, { sign }] of SIDES.entries()) {
      this.measure(arms[at], new Vector3(sign, -1, 0).normalize());
      this.measure(legs[at], new Vector3(0, -1, 0));
    }
    const ends = [...arms, ...legs].flatMap(({ upper, lower, end }) => [end, lower ?? upper, upper]);
    const fleshed = new Set(body.map(({ bone }) => bone));
    for (const bone of puppet.nodes.keys()) {
      if (!fleshed.has(bone) || isUnder(hips, bone)) continue;
      const distance = (other: Object3D): number =>
        Math.round(placeOf(other).distanceTo(placeOf(bone)) * 100);
      const [leader = hips] = [...ends, head, ...spine, hips].sort((a, b) => distance(a) - distance(b));
      const isLooseFoot =
        bone.parent === hips &&
        legs.some(({ end }) => end === leader) &&
        !ends.some((end) => isUnder(end, bone));
      if (isUnder(bone, hips) && !isLooseFoot) continue;
      this.followers.push({
        bone,
        leader,
        offset: leader.matrixWorld.clone().invert().multiply(bone.matrixWorld),
      });
    }
  }

  show(pose: Pose): void {
    const { puppet, build, body, capsule } = this.figure;
    const { mover, spinner } = puppet;
    const model = still(pose);
    puppet.rest();
    if (build === "biped") this.poseBiped(model, pose);
    else this.poseBeast(model, pose);
    for (const { bone, leader, offset } of this.followers) {
      const own = bone.parent?.matrixWorld.clone().invert().multiply(leader.matrixWorld).multiply(offset);
      own?.decompose(bone.position, bone.quaternion, bone.scale);
      bone.updateMatrixWorld();
    }
    const [leg] = this.figure.legs;
    const shift = new Vector3(0, pose.shift[1], pose.shift[0]).multiplyScalar(
      ((leg && this.lengths.get(leg)) ?? 0.5) * (build === "biped" ? 1 : 0.4),
    );
    shift.add(this.centre).sub(centreOf(this.figure, build));
    const belly = new Vector3(0, capsule.height / 2, 0);
    spinner.quaternion.copy(turned(pose.spin));
    spinner.position.copy(shift.sub(belly).applyQuaternion(spinner.quaternion).add(belly));
    // With no person's knees to bend, a crouch is a squash.
    const squat = build === "biped" ? 1 : 1 + 0.4 * pose.shift[1];
    const stretch = squat * pose.stretch ** (build === "lump" ? 1 : SQUASH);
    mover.scale.set(stretch ** -0.5, stretch, stretch ** -0.5);
    puppet.update();
    const lift = Math.min(...SIDES.map(({ side }) => model.place(`foot${side}`).y)) - EMBER.at("footLeft")[1];
    const isTipped = new Vector3(0, 1, 0).applyQuaternion(spinner.quaternion).y < 0.9;
    const planted = Math.max(pose.settle, isTipped ? 0 : MathUtils.clamp(1 - lift / 0.12, 0, 1));
    mover.position.set(0, pose.offset[1] - lowestOf(body) * planted, pose.offset[0]);
    puppet.update();
  }

  /** Moves the posed figure `share` of the way to where it holds the corner of a ledge. */
  hang(share: number): void {
    const { puppet, arms, snout, capsule } = this.figure;
    const grip = arms.length > 0 ? middleOf(arms.map(({ end }) => end)) : placeOf(snout);
    puppet.mover.position.addScaledVector(
      new Vector3(0, capsule.height - grip.y, capsule.radius - grip.z),
      share,
    );
    puppet.update();
  }

  private measure(limb: Limb | undefined, direction: Vector3): void {
    if (!limb) return;
    const { upper, lower, end } = limb;
    const first = arc(line(upper, lower ?? end), direction);
    this.alignments.set(upper, first);
    if (lower)
      this.alignments.set(lower, arc(line(lower, end).applyQuaternion(first), direction).multiply(first));
    this.lengths.set(limb, lengthOf(limb));
  }

  /** Turns a bone from its rest. */
  private set(bone: Object3D, turn: Quaternion): void {
    turnTo(bone, turn.clone().multiply(this.rests.get(bone) ?? NONE));
  }

  private poseTrunk(hipsTurn: Quaternion, chestTurn: Quaternion, headTurn: Quaternion): void {
    const { hips, spine, head } = this.figure;
    this.set(hips, hipsTurn);
    for (const [at, bone] of spine.entries())
      this.set(bone, hipsTurn.clone().slerp(chestTurn, Math.min(1, (at + 2) / (spine.length + 1))));
    if (head !== hips && !spine.includes(head)) this.set(head, headTurn);
  }

  private poseLimb(limb: Limb, upperTurn: Quaternion, lowerTurn: Quaternion, reach: number): void {
    const { upper, lower } = limb;
    const aligned = (bone: Object3D, turn: Quaternion): void =>
      this.set(bone, turn.clone().multiply(this.alignments.get(bone) ?? NONE));
    aligned(upper, lower ? upperTurn : upperTurn.clone().slerp(lowerTurn, 0.5));
    if (lower) aligned(lower, lowerTurn);
    const swell = Math.min(MOST_SWELL, Math.max(1, 0.65 / (this.lengths.get(limb) ?? 1)), Math.max(1, reach));
    upper.scale.multiplyScalar(limb.blade ? 1 : swell);
    upper.updateMatrixWorld();
  }

  private poseBiped(model: Model, pose: Pose): void {
    const { arms, legs } = this.figure;
    this.poseTrunk(model.turn("hips"), model.turn("chest"), model.turn("head"));
    for (const [at, { side }] of SIDES.entries()) {
      const [arm, leg] = [arms[at], legs[at]];
      if (!arm || !leg) continue;
      const [, reach] = pose[`hand${side}`];
      this.poseLimb(arm, model.turn(`upperArm${side}`), model.turn(`forearm${side}`), reach);
      // A punch with a weapon in hand becomes a thrust.
      if (arm.blade && isUnder(arm.blade, arm.end))
        turnBy(
          arm.end,
          part(
            arc(line(arm.end, arm.blade), line(arm.upper, arm.end)),
            MathUtils.smoothstep(reach, 0.95, 1.15),
          ),
        );
      const stride = model.place(`thigh${side}`).distanceTo(model.place(`foot${side}`)) / BUILD.legLength;
      this.poseLimb(leg, model.turn(`thigh${side}`), model.turn(`shin${side}`), stride);
      this.set(leg.end, model.turn(`foot${side}`));
    }
  }

  /** It keeps its own stance, and takes a part of how far Ember has moved from hers. Forelegs step with the far hind leg. */
  private poseBeast(model: Model, pose: Pose): void {
    const { arms, legs, build } = this.figure;
    const moved = (name: string, share: number): Quaternion =>
      part(model.turn(name).multiply(ON_GUARD.turn(name).invert()), share);
    this.poseTrunk(moved("hips", 0.3), moved("chest", 0.3), moved("head", 0.6));
    const step = (limb: Limb | undefined, side: string): void => {
      if (limb) this.set(limb.upper, part(model.turn(`thigh${side}`).multiply(turned([25, 0, 0])), 0.7));
      if (limb?.lower)
        this.set(limb.lower, part(model.turn(`shin${side}`).multiply(turned([-25, 0, 0])), 0.7));
    };
    for (const [at, { side }] of SIDES.entries()) {
      const arm = arms[at];
      step(legs[at], side);
      if (!arm) continue;
      const [, reach] = pose[`hand${side}`];
      if (build === "beast") step(arm, side === "Left" ? "Right" : "Left");
      const aim = model
        .place(`hand${side}`)
        .sub(model.place(`upperArm${side}`))
        .normalize();
      turnBy(
        arm.upper,
        part(
          arc(line(arm.upper, arm.end), aim),
          build === "beast" ? MathUtils.smoothstep(reach, 0.95, 1.1) : 1,
        ),
      );
    }
  }
}

import { MathUtils, Vector3 } from "three";
import type { Point } from "../mesh/shapes.ts";
import type { Skin, Vertex } from "../mesh/surface.ts";
import type { Clip } from "./clip.ts";
import type { Figure } from "./solver.ts";

/** A fighter faces +Z, so its left side is +X. */
export const SIDES = [
  { side: "Left", sign: 1 },
  { side: "Right", sign: -1 },
] as const;

/** How far the arms stand out from the body at rest, in radians. */
export const REST_ARM_SPREAD = Math.PI / 4;

/** A tail, scarf or cape. At rest it points straight back. */
export interface Chain {
  name: "tail" | "scarf";
  parent: string;
  start: Point;
  links: number;
  linkLength: number;
}

/**
 * A bone of one fighter's own: a weapon, a hat or the tip of a wing. A pose's `bones` move it from its parent,
 * but one that is `aimed` turns in model space and keeps its size, whatever its parent does.
 */
export type Extra = readonly [name: string, parent: string, at: Point, mode?: "aimed"];

/** A biped's proportions, in metres. Points are at rest, in model space, on the left side. */
export interface Build {
  hips: Point;
  chest: Point;
  neck: Point;
  /** The middle of the skull. */
  eyes: Point;
  jaw: Point;
  ear: Point;
  shoulder: Point;
  armLength: number;
  hipJoint: Point;
  legLength: number;
  chains: readonly Chain[];
  /** Parents come before their children. */
  extras?: readonly Extra[];
  /** Runs once every bone is placed, before the pose's `spin`, and may place any again. */
  poseExtras?(figure: Figure, clip: Clip, tick: number): void;
}

/** Where a wrist is at rest, `beyond` metres further along the arm. `sign` is 1 for the left. */
export function restHand(
  { shoulder, armLength }: Pick<Build, "shoulder" | "armLength">,
  sign: number,
  beyond = 0,
): Point {
  const length = armLength + beyond;
  const [x, y, z] = shoulder;
  return [(x + Math.sin(REST_ARM_SPREAD) * length) * sign, y - Math.cos(REST_ARM_SPREAD) * length, z];
}

/** Bones are unrotated at rest, so a position is all there is to one. */
export interface Bone {
  name: string;
  parent: Bone | undefined;
  /** In model space. */
  position: Vector3;
  /** From the parent. */
  offset: Vector3;
}

/** The bones of a build. Every fighter has the same names, so clips and hitboxes carry over. */
export class Skeleton {
  /** Parents come before their children. */
  readonly bones: Bone[] = [];
  /** By bone, the points about it that rest on the floor when a pose settles. */
  readonly bulk = new Map<string, Vector3[]>();

  constructor(readonly build: Build) {
    this.add("root", undefined, new Vector3());
    this.add("hips", "root", new Vector3(...build.hips));
    this.add("chest", "hips", new Vector3(...build.chest));
    this.add("head", "chest", new Vector3(...build.neck));
    this.add("eyes", "head", new Vector3(...build.eyes));
    this.add("jaw", "head", new Vector3(...build.jaw));
    for (const { side, sign } of SIDES) {
      const mirrored = ([x, y, z]: Point) => new Vector3(x * sign, y, z);
      const arm = mirrored([Math.sin(REST_ARM_SPREAD), -Math.cos(REST_ARM_SPREAD), 0]).setLength(
        build.armLength / 2,
      );
      const leg = new Vector3(0, -build.legLength / 2, 0);
      this.add(`ear${side}`, "head", mirrored(build.ear));
      this.addRun(
        [`upperArm${side}`, `forearm${side}`, `hand${side}`],
        "chest",
        mirrored(build.shoulder),
        arm,
      );
      this.addRun([`thigh${side}`, `shin${side}`, `foot${side}`], "hips", mirrored(build.hipJoint), leg);
    }
    for (const { name, parent, start, links, linkLength } of build.chains) {
      const names = Array.from({ length: links }, (_, link) => `${name}${link + 1}`);
      this.addRun(names, parent, new Vector3(...start), new Vector3(0, 0, -linkLength));
    }
    for (const [name, parent, at] of build.extras ?? []) this.add(name, parent, new Vector3(...at));
  }

  bone(name: string): Bone {
    const bone = this.bones.find((candidate) => candidate.name === name);
    if (!bone) throw new Error(`The skeleton has no bone "${name}".`);
    return bone;
  }

  /** Where a bone is at rest, in model space. */
  at(name: string): Point {
    return this.bone(name).position.toArray();
  }

  /** Weights for a part that bends with a straight run of bones, fading from each joint to the next. */
  along(...names: string[]): Skin {
    const bones = names.map((name) => this.bone(name));
    return (position) => {
      for (const [index, bone] of bones.entries()) {
        const next = bones[index + 1];
        if (!next) return [[bone.name, 1]];
        const span = next.position.clone().sub(bone.position);
        const progress = position.clone().sub(bone.position).dot(span) / span.lengthSq();
        if (progress > 1.2) continue;
        const weight = Math.round(MathUtils.smoothstep(progress, 0.6, 1.2) * 16) / 16;
        return [
          [bone.name, 1 - weight],
          [next.name, weight],
        ];
      }
      return [];
    };
  }

  /** Learns the figure's `bulk` from its finished mesh. Arms, ears and trailing parts bear no weight. */
  measure(vertices: readonly Vertex[]): void {
    for (const { position, weights } of vertices) {
      const [name] = weights.find(([, weight]) => weight >= 0.5) ?? [];
      if (!name || !/^(hips|chest|head|(thigh|shin|foot)(Left|Right))$/.test(name)) continue;
      const points = this.bulk.get(name) ?? [];
      points.push(new Vector3().fromArray(position).sub(this.bone(name).position));
      this.bulk.set(name, points);
    }
  }

  private add(name: string, parentName: string | undefined, position: Vector3): void {
    const parent = parentName === undefined ? undefined : this.bone(parentName);
    this.bones.push({
      name,
      parent,
      position,
      offset: position.clone().sub(parent?.position ?? new Vector3()),
    });
  }

  private addRun(names: string[], parent: string, start: Vector3, step: Vector3): void {
    for (const [index, name] of names.entries()) {
      this.add(name, names[index - 1] ?? parent, start.clone().addScaledVector(step, index));
    }
  }
}

import type { Node } from "@gltf-transform/core";
import { Box3, Matrix4, type Object3D, Vector3 } from "three";
import { lineage, type Puppet } from "./puppet.ts";
import { GEAR, wordsOf } from "./words.ts";

/** Enough vertices of one bone to find its extent. */
const SAMPLES_PER_BONE = 96;

/** A vertex, which here moves only with the bone that pulls on it most. */
export interface Speck {
  readonly bone: Object3D;
  /** In the bone's own space. */
  readonly at: Vector3;
  /** Whether it is of a weapon or the like, and not of the body. */
  readonly isGear: boolean;
}

export const speckAt = ({ bone, at }: Speck): Vector3 => at.clone().applyMatrix4(bone.matrixWorld);

export const boxOf = (specks: readonly Speck[]): Box3 => new Box3().setFromPoints(specks.map(speckAt));

export function lowestOf(specks: readonly Speck[]): number {
  const place = new Vector3();
  let lowest = Infinity;
  for (const { bone, at } of specks)
    lowest = Math.min(lowest, place.copy(at).applyMatrix4(bone.matrixWorld).y);
  return lowest;
}

/** Where the speck is that gets the highest score. */
export function utmost(specks: readonly Speck[], score: (place: Vector3) => number): Vector3 | undefined {
  return specks.map(speckAt).sort((a, b) => score(b) - score(a))[0];
}

function specksOf(puppet: Puppet, node: Node, holder: Object3D, joints: ReadonlySet<Object3D>): Speck[] {
  const skin = node.getSkin();
  const isGear = GEAR.test(wordsOf(node.getName()));
  const carrier = lineage(holder).find((bone) => joints.has(bone)) ?? holder;
  const rigid = { bone: carrier, bind: carrier.matrixWorld.clone().invert().multiply(holder.matrixWorld) };
  const binds = (skin?.listJoints() ?? []).map((joint, at) => {
    const elements = skin?.getInverseBindMatrices()?.getElement(at, []);
    return {
      bone: puppet.bones.get(joint) ?? holder,
      bind: elements ? new Matrix4().fromArray(elements) : new Matrix4(),
    };
  });
  return (node.getMesh()?.listPrimitives() ?? []).flatMap((primitive) => {
    const [places, pulls, weights] = ["POSITION", "JOINTS_0", "WEIGHTS_0"].map((name) =>
      primitive.getAttribute(name),
    );
    return Array.from({ length: places?.getCount() ?? 0 }, (_, vertex): Speck => {
      const shares: number[] = weights?.getElement(vertex, []) ?? [];
      const joint = pulls?.getElement<number[]>(vertex, [])[shares.indexOf(Math.max(...shares))];
      const { bone, bind } = binds[joint ?? -1] ?? rigid;
      return {
        bone,
        isGear,
        at: new Vector3().fromArray(places?.getElement(vertex, []) ?? []).applyMatrix4(bind),
      };
    });
  });
}

/** An even choice, with those at the six extremes. */
function thinned(specks: readonly Speck[]): Speck[] {
  const step = Math.ceil(specks.length / SAMPLES_PER_BONE);
  const extremes = (["x", "y", "z"] as const).flatMap((axis) =>
    [1, -1].map((sign) =>
      specks.reduce((best, each) => (each.at[axis] * sign > best.at[axis] * sign ? each : best)),
    ),
  );
  return [...new Set([...specks.filter((_, at) => at % step === 0), ...extremes])];
}

/** Samples of all that is drawn, by which the model is measured in any pose. The puppet must be at rest. */
export function fleshOf(puppet: Puppet, joints: ReadonlySet<Object3D>): Speck[] {
  const groups = new Map<string, Speck[]>();
  for (const [holder, node] of puppet.nodes) {
    for (const speck of specksOf(puppet, node, holder, joints)) {
      const key = `${speck.isGear} ${speck.bone.id}`;
      const group = groups.get(key) ?? [];
      if (Number.isFinite(speck.at.lengthSq()) && group.push(speck) === 1) groups.set(key, group);
    }
  }
  const all = [...groups.values()].flatMap(thinned);
  return all.some(({ isGear }) => !isGear) ? all : all.map((speck) => ({ ...speck, isGear: false }));
}

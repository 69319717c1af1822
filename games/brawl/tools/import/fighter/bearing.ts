/** Which way is up for a model, and which way it faces. Each is taken to be one of the six axes. */
import { Matrix4, Quaternion, Vector3 } from "three";
import { type Anatomy, type Limb, lengthOf, middleOf } from "./anatomy.ts";
import { boxOf } from "./flesh.ts";
import { isUnder, placeOf } from "./puppet.ts";
import { sideOf } from "./words.ts";

export const AXES: ReadonlyMap<string, Vector3> = new Map([
  ["+y", new Vector3(0, 1, 0)],
  ["+z", new Vector3(0, 0, 1)],
  ["-z", new Vector3(0, 0, -1)],
  ["+x", new Vector3(1, 0, 0)],
  ["-x", new Vector3(-1, 0, 0)],
  ["-y", new Vector3(0, -1, 0)],
]);

export interface Bearing {
  /** Keys of `AXES`. */
  readonly up: string;
  readonly facing: string;
  /** A biped has the limbs for a person's moves. A beast's trunk is level, and a lump lacks arms or legs. */
  readonly build: "biped" | "beast" | "lump";
}

const axisOf = (key: string): Vector3 => AXES.get(key)?.clone() ?? new Vector3();
const uppers = (limbs: readonly Limb[]): Vector3 => middleOf(limbs.map(({ upper }) => upper));

/** The axis with the highest score. Of equals, it is the one that glTF would have. */
function bestAxis(score: (axis: Vector3) => number): string {
  return [...AXES].reduce((best, each) => (score(each[1]) > score(best[1]) + 1e-6 ? each : best))[0];
}

/** Signs that add up to where a model faces: its side-to-side line, its bones' names, and its toes. */
function facingScore({ arms, legs, body }: Anatomy, up: Vector3, forward: Vector3): number {
  const left = up.clone().cross(forward);
  let score = 0.3 * forward.z;
  if (arms.length + legs.length === 0) {
    // Fighters are seen from the side, where a flat thing would vanish.
    const size = boxOf(body).getSize(new Vector3());
    const [long, wide] = [Math.abs(size.dot(forward)), Math.abs(size.dot(left))];
    score += (0.5 * long) / Math.max(long, wide) || 0;
  }
  for (const [a, b] of [arms, legs]) {
    if (!a || !b) continue;
    const across = placeOf(a.upper).sub(placeOf(b.upper)).normalize().dot(left);
    score += 3 * Math.abs(across) + 0.25 * across * (sideOf(a.upper.name) - sideOf(b.upper.name));
  }
  for (const leg of legs) {
    const foot = body.filter(({ bone }) => isUnder(bone, leg.end));
    const toes =
      foot.length > 0 ? boxOf(foot).getCenter(new Vector3()).sub(placeOf(leg.end)).dot(forward) : 0;
    score += Math.max(-0.4, Math.min(0.4, (6 * toes) / lengthOf(leg) || 0));
  }
  return score;
}

/** Of the puppet as it is posed, before it is fitted. `given` settles either axis. */
export function findBearing(anatomy: Anatomy, given: Partial<Bearing>): Bearing {
  const { arms, legs, head, hips } = anatomy;
  const rise = uppers(legs)
    .sub(middleOf(legs.map(({ end }) => end)))
    .normalize();
  const trunk = (
    arms.length > 0 && legs.length > 0 ? uppers(arms).sub(uppers(legs)) : placeOf(head).sub(placeOf(hips))
  ).normalize();
  const up = given.up ?? bestAxis((axis) => axis.dot(rise) + 0.3 * axis.y);
  const isLevel = legs.length > 0 && trunk.lengthSq() > 0 && trunk.dot(axisOf(up)) < 0.5;
  const facing =
    given.facing ??
    bestAxis((axis) =>
      axis.dot(axisOf(up)) !== 0
        ? -Infinity
        : facingScore(anatomy, axisOf(up), axis) +
          (isLevel || legs.length === 0
            ? 4 * axis.dot(trunk) * Number(Math.abs(trunk.dot(axisOf(up))) < 0.7)
            : 0),
    );
  return { up, facing, build: arms.length === 0 || legs.length === 0 ? "lump" : isLevel ? "beast" : "biped" };
}

/** What turns a model of that bearing to have +y up and to face +z. */
export function uprightTurn({ up, facing }: Bearing): Quaternion {
  const [y, z] = [axisOf(up), axisOf(facing)];
  return new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(y.clone().cross(z), y, z)).invert();
}

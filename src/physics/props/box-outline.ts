import type { Quaternion } from "../../wire/rotation.ts";
import type { Corner } from "../outline.ts";
import { ConvexShape } from "../shape.ts";
import { axisOf, type PropPose, Rotation, type Vector } from "./pose.ts";

/** Half a box's width, height and depth. */
export type HalfSize = readonly [x: number, y: number, z: number];

/** A box as the play plane sees it. */
export class BoxOutline {
  /** Its silhouette, to be placed at (x, y). */
  shape: ConvexShape = new ConvexShape([{ x: 0, y: 0 }], 0);
  x = 0;
  y = 0;
  /** Its least and greatest z. It reaches the play plane if 0 lies between them. */
  back = 0;
  front = 0;
  /** @internal A box that rests is asked for the same one on every tick. */
  silhouette: Silhouette | undefined;
}

interface Silhouette {
  readonly rotation: Quaternion;
  readonly half: HalfSize;
  readonly shape: ConvexShape;
  readonly halfDepth: number;
}

/** Two edges that bend by less than this many metres are one, so that a box at rest has a flat top. */
const STRAIGHT = 0.004;
const MOST_RESTING = 2048;
/** Enough for a rollback to find the poses that it met the time before. */
const MOST_MOVING = 512;

const resting = new Map<number, Silhouette>();
const moving = new Map<number, Silhouette>();

function silhouetteOf(rotation: Quaternion, half: HalfSize): Silhouette {
  if (!half.every((size) => size > 0 && size < Infinity)) {
    throw new RangeError(`boxOutline: the half size is [${half.join(", ")}]; all three must be above 0`);
  }
  // The silhouette's sides are the box's three edges, each twice, in order of direction.
  const edges: Vector[] = [];
  let halfDepth = 0;
  for (const [index, size] of half.entries()) {
    const axis = axisOf(rotation, index, { x: 0, y: 0, z: 0 });
    const [x, y] = [axis.x * size, axis.y * size];
    halfDepth += Math.abs(axis.z * size);
    const parallel = edges.find((edge) => {
      const longer = Math.sqrt(Math.max(x * x + y * y, edge.x * edge.x + edge.y * edge.y));
      return Math.abs(edge.x * y - edge.y * x) <= STRAIGHT * longer;
    });
    if (parallel) {
      const sign = parallel.x * x + parallel.y * y < 0 ? -1 : 1;
      parallel.x += sign * x;
      parallel.y += sign * y;
    } else edges.push({ x, y, z: 0 });
  }
  const upward = edges
    .map(({ x, y }) => (y > 0 || (y === 0 && x > 0) ? { x, y } : { x: -x, y: -y }))
    .sort((a, b) => a.y * b.x - a.x * b.y);
  let corner = upward.reduce((sum, { x, y }) => ({ x: sum.x - x, y: sum.y - y }), { x: 0, y: 0 });
  const corners: Corner[] = [];
  for (const sign of [2, -2]) {
    for (const { x, y } of upward) {
      corners.push(corner);
      corner = { x: corner.x + sign * x, y: corner.y + sign * y };
    }
  }
  const shape = new ConvexShape(corners, 0);
  return { rotation: new Rotation().copy(rotation), half: [...half], shape, halfDepth };
}

function fits({ rotation: a, half }: Silhouette, b: Quaternion, size: HalfSize): boolean {
  const sameSize = half[0] === size[0] && half[1] === size[1] && half[2] === size[2];
  return sameSize && a.x === b.x && a.y === b.y && a.z === b.z && a.w === b.w;
}

function cachedSilhouette(pose: PropPose, half: HalfSize): Silhouette {
  const { rotation } = pose;
  const cache = pose.resting ? resting : moving;
  const turn = rotation.x * 7.13 + rotation.y * 11.71 + rotation.z * 17.39 + rotation.w * 3.37;
  const key = ((turn + half[0] * 1.93 + half[1] * 2.71 + half[2] * 5.19) * 1e7) & 0x3fffffff;
  let silhouette = cache.get(key);
  if (!silhouette || !fits(silhouette, rotation, half)) {
    silhouette = silhouetteOf(rotation, half);
    if (cache.size >= (pose.resting ? MOST_RESTING : MOST_MOVING)) cache.clear();
    cache.set(key, silhouette);
  }
  return silhouette;
}

export function outlineBox(pose: PropPose, half: HalfSize, out: BoxOutline): BoxOutline {
  const last = out.silhouette;
  const silhouette = last && fits(last, pose.rotation, half) ? last : cachedSilhouette(pose, half);
  out.silhouette = silhouette;
  out.shape = silhouette.shape;
  out.x = pose.x;
  out.y = pose.y;
  out.back = pose.z - silhouette.halfDepth;
  out.front = pose.z + silhouette.halfDepth;
  return out;
}

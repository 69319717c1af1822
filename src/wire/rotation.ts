/** A rotation in three dimensions, of length 1. */
export interface Quaternion {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly w: number;
}

export const NO_ROTATION: Quaternion = Object.freeze({ x: 0, y: 0, z: 0, w: 1 });

export function dot(a: Quaternion, b: Quaternion): number {
  return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/** The rotation `b` followed by `a`. */
export function multiply(a: Quaternion, b: Quaternion): Quaternion {
  return {
    x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    y: a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
    z: a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
    w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
  };
}

export function invert({ x, y, z, w }: Quaternion): Quaternion {
  return { x: -x, y: -y, z: -z, w };
}

function chord(a: Quaternion, b: Quaternion, weight: number): Quaternion {
  const toB = dot(a, b) < 0 ? -weight : weight;
  const x = a.x * (1 - weight) + b.x * toB;
  const y = a.y * (1 - weight) + b.y * toB;
  const z = a.z * (1 - weight) + b.z * toB;
  const w = a.w * (1 - weight) + b.w * toB;
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  return { x: x / length, y: y / length, z: z / length, w: w / length };
}

/**
 * Turns from `a` toward `b` at an even rate, the short way. The middle of a chord lies exactly over the
 * middle of its arc, so halving finds the place without trigonometry, to within 0.0001 radians.
 */
export function slerp(a: Quaternion, b: Quaternion, weight: number): Quaternion {
  if (Math.abs(dot(a, b)) > 0.998) return chord(a, b, weight);
  const middle = chord(a, b, 0.5);
  return weight < 0.5 ? slerp(a, middle, weight * 2) : slerp(middle, b, weight * 2 - 1);
}

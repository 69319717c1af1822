import { MathUtils, type mat4, type vec3, type vec4 } from "@gltf-transform/core";

/** How many numbers each of a node's transforms has. */
export const TRANSFORM_SIZES: ReadonlyMap<string, number> = new Map([
  ["matrix", 16],
  ["translate", 3],
  ["rotate", 4],
  ["scale", 3],
]);

/** One of the transforms whose product places a node. */
export interface Step {
  readonly kind: string;
  readonly sid: string | undefined;
  readonly values: readonly number[];
}

export interface Placement {
  readonly translation: vec3;
  readonly rotation: vec4;
  readonly scale: vec3;
}

/** By columns, as glTF has them. */
function matrix(at: (row: number, column: number) => number): mat4 {
  const column = (c: number): vec4 => [at(0, c), at(1, c), at(2, c), at(3, c)];
  return [...column(0), ...column(1), ...column(2), ...column(3)];
}

export const IDENTITY = matrix((row, column) => (row === column ? 1 : 0));

/** COLLADA writes a matrix row by row. */
export const fromRows = (values: readonly number[]): mat4 =>
  matrix((row, column) => values[row * 4 + column] ?? 0);

export const product = (a: mat4, b: mat4): mat4 =>
  matrix((row, column) =>
    [0, 1, 2, 3].reduce((sum, term) => sum + (a[term * 4 + row] ?? 0) * (b[column * 4 + term] ?? 0), 0),
  );

function matrixOf({ kind, values }: Step): mat4 {
  if (kind === "matrix") return fromRows(values);
  const [x = 0, y = 0, z = 0, degrees = 0] = values;
  const half = kind === "rotate" ? (degrees * Math.PI) / 360 : 0;
  const sine = Math.sin(half) / (Math.hypot(x, y, z) || 1);
  return MathUtils.compose(
    kind === "translate" ? [x, y, z] : [0, 0, 0],
    [x * sine, y * sine, z * sine, Math.cos(half)],
    kind === "scale" ? [x, y, z] : [1, 1, 1],
    [...IDENTITY],
  );
}

export function placementOf(steps: readonly Step[]): Placement {
  const { translation, rotation, scale }: Placement = {
    translation: [0, 0, 0],
    rotation: [0, 0, 0, 1],
    scale: [1, 1, 1],
  };
  MathUtils.decompose(steps.map(matrixOf).reduce(product, IDENTITY), translation, rotation, scale);
  const [x, y, z, w] = rotation;
  const length = Math.hypot(x, y, z, w);
  // A node that is scaled to nothing has no rotation to find.
  const isTurn = length > 0 && Number.isFinite(length);
  return {
    translation,
    scale,
    rotation: isTurn ? [x / length, y / length, z / length, w / length] : [0, 0, 0, 1],
  };
}

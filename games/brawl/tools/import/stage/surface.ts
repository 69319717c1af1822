/** A model's triangles, free of its nodes and buffers, so that they can be moved and cut. */
import type { Material } from "@gltf-transform/core";
import { Box3, MathUtils, Matrix3, type Matrix4, type Vector3 } from "three";

export type Axis = "x" | "y" | "z";

export interface Vertex {
  readonly at: Vector3;
  readonly normal?: Vector3 | undefined;
  /** The numbers of the surface's `channels`, one after another. */
  readonly values: readonly number[];
}

/** Anticlockwise from its front. */
export type Triangle = readonly [Vertex, Vertex, Vertex];

/** Texture coordinates or colours. */
export interface Channel {
  readonly semantic: string;
  readonly size: number;
}

export interface Surface {
  readonly material: Material | null;
  readonly channels: readonly Channel[];
  readonly triangles: readonly Triangle[];
}

export function boundsOf(surfaces: readonly Surface[]): Box3 {
  const box = new Box3();
  for (const { triangles } of surfaces)
    for (const triangle of triangles) for (const { at } of triangle) box.expandByPoint(at);
  return box;
}

/** Not of unit length: that is twice the area. */
export function normalOf([a, b, c]: Triangle): Vector3 {
  return b.at.clone().sub(a.at).cross(c.at.clone().sub(a.at));
}

/** Triangles that share a vertex still do, and a mirror turns none inside out. */
export function moved(surfaces: readonly Surface[], matrix: Matrix4): Surface[] {
  const turning = new Matrix3().getNormalMatrix(matrix);
  const mirrors = matrix.determinant() < 0;
  const known = new Map<Vertex, Vertex>();
  const move = (vertex: Vertex): Vertex => {
    const there = known.get(vertex) ?? {
      at: vertex.at.clone().applyMatrix4(matrix),
      normal: vertex.normal?.clone().applyNormalMatrix(turning),
      values: vertex.values,
    };
    known.set(vertex, there);
    return there;
  };
  return surfaces.map((surface) => ({
    ...surface,
    triangles: surface.triangles.map(([a, b, c]) => [move(a), move(mirrors ? c : b), move(mirrors ? b : c)]),
  }));
}

function between(from: Vertex, to: Vertex, share: number): Vertex {
  return {
    at: from.at.clone().lerp(to.at, share),
    normal: to.normal && from.normal?.clone().lerp(to.normal, share).normalize(),
    values: from.values.map((value, index) => MathUtils.lerp(value, to.values[index] ?? 0, share)),
  };
}

/** What lies where `past` is not above 0. */
function cut(triangle: Triangle, past: (at: Vector3) => number): Triangle[] {
  if (triangle.every(({ at }) => past(at) <= 0)) return [triangle];
  const kept: Vertex[] = [];
  let from = triangle[2];
  for (const to of triangle) {
    const [start, end] = [past(from.at), past(to.at)];
    if (start * end < 0) kept.push(between(from, to, start / (start - end)));
    if (end <= 0) kept.push(to);
    from = to;
  }
  const [a, b, c, d] = kept;
  if (!a || !b || !c) return [];
  const first: Triangle = [a, b, c];
  return d ? [first, [a, c, d]] : [first];
}

/** What lies in a box, whose sides may be infinitely far. */
export function within(surfaces: readonly Surface[], { min, max }: Box3): Surface[] {
  return surfaces.flatMap((surface) => {
    let { triangles } = surface;
    for (const axis of ["z", "x", "y"] as const) {
      if (max[axis] < Infinity)
        triangles = triangles.flatMap((each) => cut(each, (at) => at[axis] - max[axis]));
      if (min[axis] > -Infinity)
        triangles = triangles.flatMap((each) => cut(each, (at) => min[axis] - at[axis]));
    }
    return triangles.length > 0 ? { ...surface, triangles } : [];
  });
}

import { boxShape, type ConvexShape, capsuleShape, circleShape } from "../physics/shape.ts";
import { TYPE } from "./c-api.ts";
import type { Stack } from "./stack.ts";

/** The kinds of opaque value that scripts make: types of variables, and shapes. See `Stack.pushRecord`. */
export const RECORD = { int: 1, fixed: 2, bool: 3, entity: 4, circle: 5, box: 6, capsule: 7 } as const;

/** The kind of the record at a stack index, or 0. */
export function recordKindAt(stack: Stack, index: number): number {
  return stack.typeAt(index) === TYPE.userdata ? stack.recordAt(index, 0) : 0;
}

const MOST_CACHED_SHAPES = 256;
const shapes = new Map<string, ConvexShape>();

/** It throws for a bad size. */
export function shapeOf(kind: number, a: number, b: number): ConvexShape {
  const key = `${kind} ${a} ${b}`;
  const known = shapes.get(key);
  if (known) return known;
  const shape =
    kind === RECORD.circle ? circleShape(a) : kind === RECORD.box ? boxShape(a, b) : capsuleShape(a, b);
  if (shapes.size >= MOST_CACHED_SHAPES) shapes.clear();
  shapes.set(key, shape);
  return shape;
}

/** All that the host asks of a rigid-body engine. Only `rapier.ts` knows which one that is. */

import type { ConvexShape } from "../shape.ts";
import type { Vertex } from "../vertex.ts";
import type { HalfSize } from "./box-outline.ts";
import type { Course, Forces } from "./course.ts";
import type { BallCast } from "./forecast.ts";
import type { Vector } from "./pose.ts";

/** A prop's shape about its own origin, which should be near its middle. A prism's outline may be concave. */
export type PropShape =
  | { readonly box: HalfSize }
  | { readonly prism: readonly Vertex[]; readonly back: number; readonly front: number };

/** A fixed part of the level: an outline or a shape at (x, y), drawn out in z from `back` to `front`. */
export type LevelPiece = ({ readonly points: readonly Vertex[] } | { readonly shape: ConvexShape }) & {
  readonly x?: number | undefined;
  readonly y?: number | undefined;
  readonly back: number;
  readonly front: number;
};

export interface Material extends Forces {
  readonly bounce: number;
}

export interface Removable {
  remove(): void;
}

export interface RigidBody extends Removable {
  readonly asleep: boolean;
  wake(): void;
  /** Takes a course's place, rotation and velocities, and wakes. */
  set(course: Course): void;
  /** Writes its place, rotation and velocities into a course. */
  get(course: Course): void;
  /** Sweeps among everything but this body. What was added since the last step is not seen. */
  readonly cast: BallCast;
}

export interface MovedBody extends Removable {
  /** Goes from one place to the other during the next step, carrying what lies on it. */
  glide(from: Vector, to: Vector): void;
}

export interface RigidBodies {
  addBody(shape: PropShape): RigidBody;
  addFixed(piece: LevelPiece): Removable;
  addMoved(half: HalfSize, at: Vector): MovedBody;
  step(seconds: number): void;
  free(): void;
}

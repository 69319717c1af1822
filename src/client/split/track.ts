import type { Point } from "./cells.ts";
import { Spring } from "./spring.ts";

export const AXES = ["x", "y"] as const;
export type Axis = (typeof AXES)[number];

/** Rates of `Spring`. */
const ANCHOR_RATE = 10;
const DETOUR_RATE = 7;
/** In radii: how far an anchor may trail, and how near counts as there. */
const LEASH = 0.5;
const ARRIVED = 1e-3;

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** The camera's idea of one player. It moves without jumps, whatever the player does. */
export class Track implements Point {
  /** Where the player is, except on the way there after a `divert`. */
  x = 0;
  y = 0;
  /** Trails the track softly. The layout is made from anchors, so that views do not jerk with their players. */
  readonly anchor = { x: 0, y: 0 };
  /** What was last followed. */
  readonly goal = { x: 0, y: 0 };
  /** What is added to the world's coordinates in this track's view. Tracks that agree on it share a view. */
  readonly shift = { x: 0, y: 0 };
  /** The distance to each later track, with some slack in it. See `fold.ts`. */
  readonly spans = new WeakMap<Track, number>();
  /** Nobody, once the player has left. The track then makes for its `heir`, and ends there. */
  id: number | undefined;
  heir: Point | undefined;
  private readonly detour = { x: new Spring(), y: new Spring() };
  private readonly trail = { x: new Spring(), y: new Spring() };

  constructor(id: number, start: Point, anchor: Point) {
    this.id = id;
    for (const axis of AXES) {
      this[axis] = start[axis];
      this.goal[axis] = start[axis];
      this.anchor[axis] = anchor[axis];
      this.trail[axis].jumpTo(anchor[axis]);
    }
  }

  /** Takes a new goal, and glides over the gap to it. */
  divert(goal: Point): void {
    for (const axis of AXES) {
      this.detour[axis].value = this[axis] - goal[axis];
      this.goal[axis] = goal[axis];
    }
  }

  follow(goal: Point, radius: number, seconds: number): void {
    const { anchor, trail } = this;
    for (const axis of AXES) {
      this.goal[axis] = goal[axis];
      this[axis] = goal[axis] + this.detour[axis].glide(0, DETOUR_RATE, seconds);
      anchor[axis] = trail[axis].glide(this[axis], ANCHOR_RATE, seconds);
    }
    const taut = distance(anchor, this) / (LEASH * radius);
    if (taut <= 1) return;
    for (const axis of AXES) {
      anchor[axis] = this[axis] + (anchor[axis] - this[axis]) / taut;
      trail[axis].value = anchor[axis];
    }
  }

  /** Whether it is so like its heir that the picture is the same without it. */
  hasEnded(radius: number): boolean {
    const { heir } = this;
    if (!heir) return false;
    const anchorGap = heir instanceof Track ? distance(this.anchor, heir.anchor) : 0;
    return distance(this, heir) + anchorGap < ARRIVED * radius;
  }
}

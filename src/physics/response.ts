import type { Solid } from "./solid.ts";

/** A body meeting a solid, as a `CollisionResponse` sees it. The object is reused. */
export interface Collision {
  readonly solid: Solid;
  /** The body's position at the contact. */
  readonly x: number;
  readonly y: number;
  /** The unit normal, pointing at the body. */
  readonly normalX: number;
  readonly normalY: number;
  /** How fast the body closes on the surface. */
  readonly speed: number;
  /** The duration of the whole move. */
  readonly dt: number;
  /** The body's velocity. Change it and return `"deflect"`. */
  vx: number;
  vy: number;
}

/**
 * Decides what a collision does. `"slide"` is the mover's own handling, `"deflect"` spends the rest of
 * the move at the velocity left in the collision, and `"stop"` ends the move there with no velocity.
 * A standing body that gravity presses down collides with its ground on every move.
 */
export type CollisionResponse = (collision: Collision) => "slide" | "deflect" | "stop";

/** Closing on a surface by less than this in one move is resting on it, whatever the unit of time. */
const RESTING_TRAVEL = 1 / 32;

/**
 * Reflects the velocity, keeping `restitution` (0 to 1, or more for a bumper) of its part along the normal.
 * A collision slower than `minSpeed` slides, which lets a bouncing body come to rest: keep it above what
 * gravity adds in a few ticks. The default is 1/32 of a unit a move, about 1.9 a second at 60 Hz.
 */
export function bounceResponse(restitution: number, minSpeed?: number): CollisionResponse {
  if (!(Number.isFinite(restitution) && restitution >= 0)) {
    throw new RangeError(
      `bounceResponse: restitution is ${restitution}; it must be a finite number, 0 or more`,
    );
  }
  if (minSpeed !== undefined && !(minSpeed >= 0)) {
    throw new RangeError(`bounceResponse: minSpeed is ${minSpeed}; it must be 0 or more`);
  }
  return (collision: Collision): "slide" | "deflect" => {
    if (collision.speed < (minSpeed ?? RESTING_TRAVEL / collision.dt)) return "slide";
    collision.vx += collision.normalX * collision.speed * (1 + restitution);
    collision.vy += collision.normalY * collision.speed * (1 + restitution);
    return "deflect";
  };
}

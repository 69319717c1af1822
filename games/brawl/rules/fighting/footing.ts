import { Mover, ShapeHit, type Solid } from "trifulca";
import type { Actor } from "../actor.ts";
import { type Arena, TERRAIN_ONLY } from "../stage/arena.ts";

/** It remembers nothing between moves, so every fighter of every room shares it. */
export const mover: Mover = new Mover({ stepHeight: 0.25, snapDistance: 0.2, slopeEffect: 0.3 });

/** How far above and below the feet a floor may be, and still be the one that they stand on. */
const FLOOR_REACH = 0.45;
// Overwritten by every call.
const hit = new ShapeHit();
const overlaps: Solid[] = [];
const step = { x: 0, y: 0, vx: 0, vy: 0 };

/** Whether a standing fighter could drop through its floor. */
export function standsOnPlatform({ solids }: Arena, { body, kind }: Actor): boolean {
  return mover.probeGround(solids, kind.shape, body.x, body.y, 0, undefined, hit)?.solid?.oneWay === true;
}

/** Whether there is anything to land on within `depth` metres below the feet at (x, y). */
export function hasFloor({ solids }: Arena, x: number, y: number, depth: number = FLOOR_REACH): boolean {
  return solids.raycast(x, y + FLOOR_REACH, 0, -FLOOR_REACH - depth, undefined, hit) !== undefined;
}

/** Whether a fighter's body at (x, y) would be out of the terrain. */
export function isClear({ solids }: Arena, { kind }: Actor, x: number, y: number): boolean {
  return solids.overlapping(kind.shape, x, y, TERRAIN_ONLY, overlaps).length === 0;
}

/** Moves a fighter as far toward an offset as the stage lets it, and leaves its velocities alone. */
export function nudge({ solids }: Arena, { body, kind }: Actor, dx: number, dy: number): void {
  step.x = body.x;
  step.y = body.y;
  step.vx = dx;
  step.vy = dy;
  mover.move(solids, kind.shape, step, 1);
  body.x = step.x;
  body.y = step.y;
}

/** Gives back what a fighter has once in the air. */
export function refresh({ fighter, kind }: Actor): void {
  fighter.jumpsLeft = kind.jump.airJumps;
  fighter.airDodgeSpent = false;
  fighter.ledgeSpent = false;
}

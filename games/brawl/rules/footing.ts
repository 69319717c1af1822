import { Mover, ShapeHit } from "trifulca";
import type { Actor } from "./actor.ts";
import type { Stage } from "./content/stage.ts";

/** It remembers nothing between moves, so every fighter of every room shares it. */
export const mover: Mover = new Mover({ stepHeight: 0.2, snapDistance: 0.1 });

/** How far above and below the feet a floor may be, and still be the one that they stand on. */
const FLOOR_REACH = 0.3;
const hit = new ShapeHit();

/** Whether a standing fighter could drop through its floor. */
export function standsOnPlatform({ body, kind }: Actor, stage: Stage): boolean {
  const ground = mover.probeGround(stage.collision, kind.shape, body.x, body.y, 0, undefined, hit);
  return ground?.solid?.oneWay === true;
}

/** Whether there is anything to land on within `depth` metres below the feet at (x, y). */
export function hasFloor(stage: Stage, x: number, y: number, depth: number = FLOOR_REACH): boolean {
  return stage.collision.raycast(x, y + FLOOR_REACH, 0, -FLOOR_REACH - depth, undefined, hit) !== undefined;
}

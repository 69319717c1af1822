import type { Actor } from "../actor.ts";
import type { Stage } from "../content/stage.ts";
import { inland, type Spot } from "./forecast.ts";
import type { Gesture } from "./gesture.ts";

/** Metres. Nearer than this to the edge's side, a rise would end under the stage. */
const CLEARANCE = 0.3;

/** Gets back from off the stage: drift, then the double jump, and the recovery last. */
export function headHome({ body, fighter }: Actor, stage: Stage, soon: Spot): Gesture {
  const { left, right, y: floorY } = stage.mainFloor;
  const inward = soon.x < (left + right) / 2 ? 1 : -1;
  const gap = inward > 0 ? left - soon.x : soon.x - right;
  const height = soon.y - floorY;
  const isUnder = height < -0.5 && gap < CLEARANCE && body.y < floorY - 0.5;
  const x = isUnder ? -inward : Math.sign(inland(stage, soon.x, 2) - soon.x);
  const isRising = body.vy + body.launchY > 1;
  if (isRising || height > Math.min(1.5, gap * 0.5)) return { x };
  if (!fighter.doubleJumpSpent) return { x, press: "leap" };
  return height < -0.3 && !fighter.recoverySpent ? { x, press: "special" } : { x };
}

import { math } from "trifulca";
import { isMove } from "../actions.ts";
import type { Actor } from "../actor.ts";
import type { Stage } from "../content/stage.ts";
import { hasFloor } from "../footing.ts";
import { TICK_SECONDS } from "../timing.ts";

export interface Spot {
  readonly x: number;
  readonly y: number;
}

/** Roughly where a fighter's feet will be in `ticks`, if it carries on as it is. */
export function forecast({ body, fighter, kind }: Actor, stage: Stage, ticks: number): Spot {
  const seconds = ticks * TICK_SECONDS;
  const { vx, vy, grounded } = body;
  const isBraking = grounded && (isMove(fighter.action) || fighter.action === "skid");
  const x = body.x + ((isBraking ? 0 : vx) + body.launchX * 0.8) * seconds;
  if (grounded) return { x, y: body.y };
  const laterVy = Math.max(Math.min(vy, -kind.air.fallSpeed), vy - kind.air.gravity * seconds);
  const y = body.y + ((vy + laterVy) / 2 + body.launchY * 0.8) * seconds;
  const floor = y < body.y ? stage.collision.raycast(x, body.y, 0, y - body.y) : undefined;
  return { x, y: floor?.pointY ?? y };
}

/** Whether a fighter at this spot would come down on the stage without steering. */
export function isOverStage(stage: Stage, { x, y }: Spot): boolean {
  return hasFloor(stage, x, y, Math.max(0, y - stage.blastLines.bottom));
}

/** The nearest x that lies at least `margin` inside the main floor's edges. */
export function inland({ mainFloor: { left, right } }: Stage, x: number, margin: number): number {
  const room = Math.min(margin, (right - left) / 2);
  return math.clamp(x, left + room, right - room);
}

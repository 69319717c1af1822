import type { Random } from "trifulca";
import type { Actor } from "../actor.ts";
import { hasFloor } from "../fighting/footing.ts";
import type { Arena } from "../stage/arena.ts";
import { TICK_SECONDS } from "../timing.ts";
import type { BrawlView } from "../world.ts";
import type { Skill } from "./skill.ts";

/** All that one thought starts from. */
export interface Outlook {
  readonly world: BrawlView;
  readonly arena: Arena;
  readonly self: Actor;
  readonly foes: readonly Actor[];
  /** How long until what it decides takes effect. */
  readonly lagTicks: number;
  readonly skill: Skill;
  readonly random: Random;
}

export interface Spot {
  readonly x: number;
  readonly y: number;
}

/** Roughly where a fighter's feet will be in `ticks`, if it carries on as it is. */
export function forecast(arena: Arena, actor: Actor, ticks: number): Spot {
  const { body, kind, state, fighter } = actor;
  const seconds = Math.max(0, ticks - Math.max(0, fighter.frozenUntilTick - actor.tick)) * TICK_SECONDS;
  const { vx, vy, grounded } = body;
  const isBraking = grounded && (!state.free || actor.is("skid"));
  const x = body.x + ((isBraking ? 0 : vx) + body.launchX * 0.85) * seconds;
  if (grounded || actor.is("ledgeHang") || actor.is("respawn")) return { x, y: body.y };
  const laterVy = Math.max(Math.min(vy, -kind.air.fallSpeed), vy - kind.air.gravity * seconds);
  const y = body.y + ((vy + laterVy) / 2 + body.launchY * 0.85) * seconds;
  const floor = y < body.y ? arena.solids.raycast(x, body.y + 0.01, 0, y - body.y - 0.01) : undefined;
  return { x, y: floor?.pointY ?? y };
}

/** Whether a fighter at this spot would come down on the stage without steering. */
export function isOverStage(arena: Arena, { x, y }: Spot): boolean {
  return hasFloor(arena, x, y, Math.max(0, y - arena.stage.core.y + 0.5));
}

/** −1 or 1: the way to the middle of the stage. */
export function inward({ stage: { core } }: Arena, x: number): number {
  return x > (core.left + core.right) / 2 ? -1 : 1;
}

export function distanceBetween(a: Spot, b: Spot): number {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
}

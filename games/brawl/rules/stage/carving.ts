import type { Entity } from "trifulca";
import type { Bout } from "../bout.ts";
import { Crumble, LARGEST_CUE } from "../effects.ts";
import { crackOverhang } from "./overhangs.ts";

/**
 * Bites the terrain, and returns whether that removed any. Fighters meet the new shape from the next tick, so the
 * order of seats does not matter. `cause` is the entity that the effect belongs to.
 */
export function carve(bout: Bout, x: number, y: number, radius: number, cause: Entity): boolean {
  const { world, stage, phase } = bout;
  if (phase !== "fight" || !stage.terrain.carve(world, x, y, radius)) return false;
  world.emit(Crumble({ x, y, radius: Math.min(LARGEST_CUE, radius) }), cause);
  crackOverhang(bout, x, y, radius);
  return true;
}

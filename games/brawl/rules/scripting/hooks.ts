/** Where a fighter's script is called. docs/brawl-content.md describes each hook. */
import { NO_ENTITY } from "trifulca";
import type { Actor } from "../actor.ts";
import type { Bout, Contact } from "../bout.ts";

/** A hook may start another state, whose own hook then runs at once, but not without end. */
const MOST_STATES_A_TICK = 4;

/** Returns whether the script has done this tick's steering. */
export function runStateHook({ world }: Bout, actor: Actor): boolean {
  let steered = false;
  for (let count = 0; count < MOST_STATES_A_TICK; count++) {
    actor.isUnannounced = false;
    steered = world.content.scripts.call(world, actor.entity, actor.state.stateHook, actor.ticks) === true;
    if (!actor.isUnannounced) break;
  }
  return steered;
}

/** Gives a state that began after the fighter had moved, by a landing or a blow, its tick 0. */
export function announce(bout: Bout, actor: Actor): void {
  if (actor.isUnannounced) runStateHook(bout, actor);
}

/** Returns whether the script has read this tick's input. */
export function runControlHook({ world }: Bout, actor: Actor): boolean {
  return world.content.scripts.call(world, actor.entity, actor.state.controlHook, actor.ticks) === true;
}

export function runLandedHook({ world }: Bout, { entity }: Actor): void {
  world.content.scripts.call(world, entity, "landed");
}

export function runStruckHook({ world }: Bout, { source, victim, damage }: Contact): void {
  if (world.exists(source))
    world.content.scripts.call(world, source, "struck", { entity: victim.entity }, damage);
}

/** The damage that the victim's script wants instead, if it says. */
export function runDamagedHook(
  { world }: Bout,
  { source, victim, attacker, damage }: Contact,
): number | undefined {
  // A projectile has often removed itself by now, and its fighter then stands in.
  const entity = world.exists(source) ? source : (attacker?.entity ?? NO_ENTITY);
  const amount = world.content.scripts.call(world, victim.entity, "damaged", damage, { entity });
  return typeof amount === "number" ? amount : undefined;
}

/** What the kit's systems raise, each about the body that it happened to. */
import { type Entity, entity } from "../sim/entity.ts";
import { event, type GameEvent } from "../sim/event.ts";
import type { World } from "../sim/world.ts";
import { oneOf } from "../wire/choice-fields.ts";
import { fixed } from "../wire/number-fields.ts";

/** A visitor entered a death zone, or is squeezed between solids. It comes before the others of its tick. */
export const Died = event("died", { cause: oneOf(["zone", "crushed"]) }, { priority: 1 });
/** A visitor began to overlap a trigger. */
export const Entered = event("entered", { trigger: entity() });
/** A visitor ceased to overlap a trigger, which may be gone. */
export const Left = event("left", { trigger: entity() });
/** A visitor came down on something, at this many units a second. */
export const Landed = event("landed", { speed: fixed(0, 256, 1 / 4) });

/**
 * Raises an event if the game lists its kind, since one that nothing handles would wait for ever. A client that
 * predicts only its own entities merely guesses where other players go, so it raises nothing about them.
 */
export function report(world: World, happening: GameEvent, subject: Entity): void {
  if (world.schema.find(happening.part.component) < 0) return;
  const owner = world.owner(subject);
  if (!owner || world.has(owner.entity, world.schema.input)) world.raise(happening, subject);
}

/** Finds what an entity in a script is, and refuses in words that its maker can act on. */
import type { Entity } from "trifulca";
import type { Actor } from "../actor.ts";
import { boutOf } from "../bout.ts";
import { Crate, Fighter, Thing, type ThingState } from "../components.ts";
import type { PlacedCrate } from "../stage/arena.ts";
import type { BrawlWorld } from "../world.ts";

export function kindNameOf(world: BrawlWorld, entity: Entity): string {
  if (world.has(entity, Fighter)) return "fighter";
  if (world.has(entity, Thing)) return "thing";
  return world.has(entity, Crate) ? "crate" : entity === world.root ? "stage" : "other";
}

export function refuse(world: BrawlWorld, entity: Entity, member: string, wanted: string): never {
  throw new Error(`${member} is for ${wanted}, and this is a ${kindNameOf(world, entity)}`);
}

export function fighterAt(world: BrawlWorld, entity: Entity, member: string): Actor {
  return boutOf(world).actorAt(entity) ?? refuse(world, entity, member, "a fighter");
}

export function crateAt(world: BrawlWorld, entity: Entity): PlacedCrate | undefined {
  return boutOf(world).arena.crates.find((crate) => crate.entity === entity);
}

/** The values that fighters and things both have. */
export function combatantAt(
  world: BrawlWorld,
  entity: Entity,
  member: string,
): Pick<ThingState, "facingLeft" | "struckSeats"> {
  return (
    boutOf(world).actorAt(entity)?.fighter ??
    world.find(entity, Thing) ??
    refuse(world, entity, member, "a fighter or a thing")
  );
}

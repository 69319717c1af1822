import { type Entity, NO_ENTITY } from "../sim/entity.ts";
import { Riding } from "../sim/marks.ts";
import type { World } from "../sim/world.ts";
import { Collidable, Movable, Position, SpawnPoint } from "./components.ts";

/**
 * Teleports a body, at rest, so that its feet are at a place or at a spawn point. With neither, it goes to the world's
 * first spawn point. Setting a rider's position instead would be undone by its carrier.
 */
export function respawn(
  world: World,
  body: Entity,
  to?: Entity | { readonly x: number; readonly y: number },
): void {
  const [[first] = [NO_ENTITY]] = world.query(Position, SpawnPoint);
  const feet = typeof to === "object" ? to : world.find(to ?? first, Position);
  if (!feet) throw new Error("respawn needs a place, or an entity with SpawnPoint and Position");
  const { height } = world.get(body, Collidable);
  world.add(
    body,
    Position({ x: feet.x, y: feet.y + height / 2 }),
    Movable({ vx: 0, vy: 0, grounded: false, offsetX: 0, offsetY: 0 }),
    Riding({ carrier: NO_ENTITY }),
  );
  world.teleport(body);
}

import { type Entity, NO_ENTITY, type Player, type World, type WorldView } from "trifulca";
import { Rules } from "./choices.ts";
import { Avatar } from "./components.ts";
import type { input } from "./input.ts";
import type { Content, Level } from "./level/level.ts";

export type BlocksWorld = World<typeof input, Content>;
/** A world, or a view's scene. */
export type BlocksView = WorldView<typeof input, Content>;
export type BlocksPlayer = Player<typeof input>;

export function levelNamed({ levels }: Content, name: unknown): Level {
  const level = levels.find((each) => each.name === name);
  if (!level) throw new Error(`there is no level named "${name}"`);
  return level;
}

export const levelOf = (world: BlocksView): Level =>
  levelNamed(world.content, world.get(world.root, Rules).level);

/**
 * A player's block. On a client, another player's does not exist while it is out of sight. A view should rather go
 * through `query(Block)` and `owner`, since a scene may number its entities differently.
 */
export const blockOf = (world: BlocksView, player: BlocksPlayer): Entity =>
  world.find(player.entity, Avatar)?.block ?? NO_ENTITY;

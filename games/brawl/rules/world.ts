import type { Player, World, WorldView } from "trifulca";
import { type FighterState, Match } from "./components.ts";
import type { Content } from "./content/content.ts";
import type { FighterKind } from "./content/fighter-kind.ts";
import type { Stage } from "./content/stage.ts";
import type { Input } from "./input.ts";

export type BrawlWorld = World<Input, Content>;
export type BrawlView = WorldView<Input, Content>;
export type BrawlPlayer = Player<Input>;

/** The stage that the world names. */
export function stageOf(world: BrawlView): Stage {
  const name = world.get(world.root, Match).stage;
  const stage = world.content.stages.get(name);
  if (!stage) throw new Error(`the match is on the stage "${name}", which is not in the content`);
  return stage;
}

/** The content that a fighter names. */
export function kindOf(world: BrawlView, fighter: FighterState): FighterKind {
  const kind = world.content.fighters.get(fighter.kind);
  if (!kind) throw new Error(`the match has the fighter "${fighter.kind}", which is not in the content`);
  return kind;
}

import type { Player, World, WorldView } from "trifulca";
import { type FighterState, Match, type ThingState } from "./components.ts";
import type { Content } from "./content/content.ts";
import type { FighterKind } from "./content/fighter-kind.ts";
import type { ThingKind } from "./content/kit.ts";
import type { Stage } from "./content/stage.ts";
import type { Input } from "./input.ts";
import { clockOf } from "./timing.ts";

export type BrawlWorld = World<Input, Content>;
export type BrawlView = WorldView<Input, Content>;
export type BrawlPlayer = Player<Input>;

function inContent<Piece>(piece: Piece | undefined, what: string, name: string | number): Piece {
  if (piece) return piece;
  throw new Error(`the match has the ${what} "${name}", which is not in the content`);
}

/** The tick of the match's own clock. */
export function tickOf(world: BrawlView): number {
  return clockOf(world.get(world.root, Match), world.tick);
}

export function stageOf(world: BrawlView): Stage {
  const name = world.get(world.root, Match).stage;
  return inContent(world.content.stages.get(name), "stage", name);
}

export function kindOf(world: BrawlView, { kind }: FighterState): FighterKind {
  return inContent(world.content.fighters.get(kind), "fighter", kind);
}

export function thingKindOf(world: BrawlView, { kind }: ThingState): ThingKind {
  return inContent(world.content.things[kind], "thing", kind);
}

import type { Chosen } from "../../sim/choice-form.ts";
import type { Assets, Game } from "../../sim/game.ts";
import type { World } from "../../sim/world.ts";
import type { Fields } from "../../wire/field.ts";
import type { JsonDraft } from "./json-draft.ts";

/** A match that runs in the page alone, with nothing held and no host side. `world` may be changed between steps. */
export interface Rehearsal<I extends Fields, Content> {
  readonly world: World<I, Content>;
  /** Runs one tick. */
  step(): void;
}

/** What a workbench is given when its page opens. */
export interface WorkbenchContext<I extends Fields, Content> {
  /** An element that fills the window. */
  readonly container: HTMLElement;
  /** These two are always those of the last good save. */
  readonly assets: Assets;
  readonly content: Content;
  /** Opens a JSON file of the content for editing. A path always gives the same draft. */
  draft(path: string): Promise<JsonDraft>;
  /** Starts a match with a player for each of `picks`, and runs the tick in which they join. */
  rehearse(options: Chosen, picks: readonly Chosen[]): Rehearsal<I, Content>;
}

export interface OpenWorkbench {
  /** Runs when a save, from anywhere, has changed these content files. */
  refresh(paths: readonly string[]): void;
}

export interface Workbench<I extends Fields = Fields, Content = unknown> {
  readonly game: Game<I, Content>;
  open(context: WorkbenchContext<I, Content>): OpenWorkbench | Promise<OpenWorkbench>;
}

/** A game's own tool for its makers, which only `trifulca dev` serves. Export it as the default of `workbench/index.ts`. */
export function defineWorkbench<I extends Fields, Content>(
  game: Game<I, Content>,
  open: Workbench<NoInfer<I>, NoInfer<Content>>["open"],
): Workbench<I, Content> {
  return { game, open };
}

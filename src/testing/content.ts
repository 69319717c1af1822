import { fileURLToPath } from "node:url";
import { folderAssets } from "../server/folder-assets.ts";
import { type Game, type LoadedGame, loadHostedGame } from "../sim/game.ts";
import type { Fields } from "../wire/field.ts";

/** A game that needs no content, or one that `withContent` has loaded. */
export type TestGame<I extends Fields, Content> = Game<I, Content> | LoadedGame<I, Content>;

/** Runs a game's `load` on its content folder. Pass the result wherever a test takes a game. */
export async function withContent<I extends Fields, Content>(
  game: Game<I, Content>,
  folder: string | URL,
): Promise<LoadedGame<I, Content>> {
  return loadHostedGame(game, await folderAssets(folder instanceof URL ? fileURLToPath(folder) : folder));
}

export function asLoaded<I extends Fields, Content>(game: TestGame<I, Content>): LoadedGame<I, Content> {
  if ("game" in game) return game;
  if (game.load || game.loadHost)
    throw new Error(`game "${game.name}" loads content; pass await withContent(game, folder)`);
  // Content is inferred from `load`, and is undefined where there is none.
  return { game, content: undefined as Content };
}

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { ServedGame } from "../server/hosted-game.ts";
import { suggest } from "../wire/suggest.ts";
import { openBuiltGame, shippedGames } from "./built-game.ts";
import { temporaryFolder } from "./temporary-folder.ts";

/** Finds a shipped game by its name, or builds the one at a path into a folder that goes when the process does. */
export async function builtFolderOf(
  nameOrPath: string,
  { page = false, tools = false } = {},
): Promise<string> {
  const shipped = await shippedGames();
  const folder = shipped.get(nameOrPath);
  if (folder) return folder;
  if (/^[\w-]+$/.test(nameOrPath) && !existsSync(nameOrPath)) {
    throw new Error(
      `There is no game or folder "${nameOrPath}"; ${suggest(nameOrPath, [...shipped.keys()])}`,
    );
  }
  const scratch = temporaryFolder();
  // The bundler is slow to load, and most runs do not need it.
  const { buildGame } = await import("./build-game.ts");
  await buildGame(nameOrPath, join(scratch, "game"), { page, tools });
  return join(scratch, "game");
}

/**
 * A game for `startServer`: one that comes with the engine, by name, or the one in a folder, which is built as
 * `serve --game` does. Without its `page` that is quicker.
 */
export async function openGame(
  nameOrPath: string,
  { page = true } = {},
): Promise<ServedGame & Record<"version" | "contentFolder", string>> {
  return openBuiltGame(await builtFolderOf(nameOrPath, { page }));
}

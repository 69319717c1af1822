import { stat } from "node:fs/promises";
import { Command } from "commander";
import { openContent } from "../server/content.ts";
import { folderAssets } from "../server/folder-assets.ts";
import { type Assets, loadGame } from "../sim/game.ts";
import { openGame } from "./game-argument.ts";
import { plain } from "./plain-text.ts";

async function mountFolder(folder: string): Promise<Assets> {
  if ((await stat(folder).catch(() => undefined))?.isDirectory()) return folderAssets(folder);
  throw new Error(`There is no folder ${folder}.`);
}

async function content(
  nameOrPath: string,
  flags: { readonly content?: readonly string[]; readonly json?: boolean },
): Promise<void> {
  const mounts = await Promise.all((flags.content ?? []).map(mountFolder));
  const built = await openGame(nameOrPath);
  const { game, content } = await loadGame(built.rules, await openContent({ ...built, mounts }));
  const lists = game.catalogue?.(content) ?? {};
  const lines = Object.entries(lists).map(([kind, names]) => plain(`${kind}: ${names.join(", ")}`));
  console.log(
    flags.json ? JSON.stringify(lists) : [`The content of ${game.title} loads.`, ...lines].join("\n"),
  );
}

export const contentCommand = new Command("content")
  .description("check a game's content by loading it, and list its pieces")
  .argument("<game>", "a shipped game's name, or a game's folder")
  .option("--content <dir...>", "lay this folder over the game's content")
  .option("--json", "print the lists as one JSON object")
  .action(content);

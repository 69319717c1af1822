import { Command } from "commander";
import { openContent } from "../server/content.ts";
import { loadGame } from "../sim/game.ts";
import { withMounts } from "./content-argument.ts";
import { openGame } from "./game-argument.ts";
import { plain } from "./plain-text.ts";

async function content(
  nameOrPath: string,
  flags: { readonly content?: readonly string[]; readonly json?: boolean },
): Promise<void> {
  const built = await openGame(nameOrPath);
  const [mounted = built] = await withMounts([built], flags.content);
  const { game, content } = await loadGame(built.rules, await openContent(mounted));
  const lists = game.catalogue?.(content) ?? {};
  const lines = Object.entries(lists).map(([kind, names]) => plain(`${kind}: ${names.join(", ")}`));
  console.log(
    flags.json ? JSON.stringify(lists) : [`The content of ${game.title} loads.`, ...lines].join("\n"),
  );
}

export const contentCommand = new Command("content")
  .description("check a game's content by loading it, and list its pieces")
  .argument("<game>", "a shipped game's name, or a game's folder")
  .option("--content <path...>", "lay this folder or pack over the game's content")
  .option("--json", "print the lists as one JSON object")
  .action(content);

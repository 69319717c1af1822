import { Command } from "commander";
import { withJsonLines } from "../assets/json-lines.ts";
import { openContent } from "../server/content.ts";
import { loadGame } from "../sim/game.ts";
import { importTools, openBuiltGame } from "../tools/built-game.ts";
import { builtFolderOf } from "../tools/open-game.ts";
import { messageOf } from "../wire/message-of.ts";
import { withMounts } from "./content-argument.ts";
import { plain, plainLines } from "./plain-text.ts";

async function content(
  nameOrPath: string,
  flags: { readonly content?: readonly string[]; readonly json?: boolean },
): Promise<void> {
  const folder = await builtFolderOf(nameOrPath, { tools: true });
  const [built, tools] = await Promise.all([openBuiltGame(folder), importTools(folder)]);
  const [mounted = built] = await withMounts([built], flags.content);
  const assets = await openContent(mounted);
  const refuse = async (cause: unknown): Promise<never> => {
    const message = await withJsonLines(messageOf(cause), assets);
    throw new Error(plainLines(message), { cause });
  };
  const { game, content } = await loadGame(built.rules, assets).catch(refuse);
  await tools.checkContent?.(assets, content).catch(refuse);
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

import { Command } from "commander";
import { importEditorSupport } from "../tools/built-game.ts";
import { setUpEditor } from "../tools/editor/editor-support.ts";
import { builtFolderOf } from "../tools/open-game.ts";
import { messageOf } from "../wire/message-of.ts";

async function editor(game: string, folder: string, flags: { readonly json?: boolean }): Promise<void> {
  const support = await importEditorSupport(await builtFolderOf(game, { tools: true }));
  if (!support) throw new Error(`${game} has no schemas or annotations: its tools export no "editor".`);
  const files = await setUpEditor(support, folder).catch((cause: unknown) => {
    throw new Error(`${folder} cannot be set up: ${messageOf(cause)}`, { cause });
  });
  const lines = [`Open ${folder} in your editor. It now has:`, ...files.map((file) => `  ${file}`)];
  console.log(flags.json ? JSON.stringify({ files }) : lines.join("\n"));
}

export const editorCommand = new Command("editor")
  .description("let editors complete and check a game's JSON and Lua in a folder")
  .argument("<game>", "a shipped game's name, or a game's folder")
  .argument("[dir]", "the folder that you open in the editor", ".")
  .option("--json", "print the files that were written")
  .action(editor);

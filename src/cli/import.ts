import { Command } from "commander";
import { importEditorSupport, importImporters, openBuiltGame, shippedGames } from "../tools/built-game.ts";
import type { ImportSettings } from "../tools/importing/import-model.ts";
import { builtFolderOf } from "../tools/open-game.ts";
import { suggest } from "../wire/suggest.ts";
import { assignment } from "./assignments.ts";
import { plain, plainLines } from "./plain-text.ts";

type Flags = ImportSettings & { readonly game?: string; readonly json?: boolean };

async function importFile(file: string, flags: Flags): Promise<void> {
  const folders = flags.game
    ? [await builtFolderOf(flags.game, { tools: true })]
    : (await shippedGames()).values();
  const kinds: string[] = [];
  for (const folder of folders) {
    const importers = await importImporters(folder);
    const importer = importers.get(flags.as);
    kinds.push(...importers.keys());
    if (!importer) continue;
    // The model readers are slow to load, and no other command needs them.
    const { importModel } = await import("../tools/importing/import-model.ts");
    const editor = await importEditorSupport(folder);
    const report = await importModel(file, await openBuiltGame(folder), importer, flags, editor);
    const lines = [
      `${report.folder} has the ${report.kind} "${report.name}".`,
      ...report.guesses.map((guess) => `  ${guess}`),
      `To play it: trifulca dev ${flags.game ?? report.game} --content ${flags.out}`,
    ];
    return console.log(flags.json ? JSON.stringify(report) : lines.map(plain).join("\n"));
  }
  throw new Error(`--as names no kind "${flags.as}" that a game imports; ${suggest(flags.as, kinds)}`);
}

/** A model's own names turn up in errors. */
function rethrowPlain(error: unknown): never {
  if (error instanceof Error) error.message = plainLines(error.message);
  throw error;
}

export const importCommand = new Command("import")
  .description("turn a model into content that a game plays")
  .argument("<file>", "a glTF (.glb, .gltf) or COLLADA (.dae) model")
  .requiredOption("--as <kind>", "what to make of it, such as fighter or stage")
  .requiredOption("--out <dir>", "the folder of content to add it to, for --content")
  .option("--name <name>", "what to call it (default: after the file)")
  .option("--option <key=value>", "settle what would be guessed; may be repeated", assignment)
  .option("--replace", "take the place of an earlier import of that name")
  .option("--skip-missing-textures", "leave out a texture that cannot be read, rather than fail")
  .option("--game <game>", "a game's name or folder (default: the shipped one that imports this kind)")
  .option("--json", "print the report as one JSON object")
  .action((file: string, flags: Flags) => importFile(file, flags).catch(rethrowPlain));

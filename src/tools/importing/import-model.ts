import { join } from "node:path";
import { heldAssets } from "../../assets/assets.ts";
import { openContent } from "../../server/content.ts";
import { ContentBudget } from "../../server/content-limits.ts";
import type { ServedGame } from "../../server/hosted-game.ts";
import { loadGame } from "../../sim/game.ts";
import { messageOf } from "../../wire/message-of.ts";
import { suggest } from "../../wire/suggest.ts";
import { type EditorSupport, setUpEditor, withSchemaKey } from "../editor/editor-support.ts";
import type { Importer } from "./importer.ts";
import { namesFor } from "./names.ts";
import { placeFolder } from "./place-folder.ts";
import { readModel } from "./read-model.ts";

export interface ImportSettings {
  readonly as: string;
  readonly out: string;
  readonly name?: string;
  readonly option?: Readonly<Record<string, string>>;
  readonly replace?: boolean;
  readonly skipMissingTextures?: boolean;
}

export interface ImportReport {
  readonly game: string;
  readonly kind: string;
  readonly name: string;
  readonly folder: string;
  readonly files: readonly string[];
  readonly guesses: readonly string[];
}

/** Reads a model and has the game's importer turn it into content. That is written only once the game has loaded it. */
export async function importModel(
  file: string,
  game: ServedGame,
  importer: Importer,
  { as: kind, out, name, option: options = {}, replace, skipMissingTextures }: ImportSettings,
  editor: EditorSupport = {},
): Promise<ImportReport> {
  for (const key of Object.keys(options)) {
    if (!importer.options.includes(key))
      throw new Error(
        `--option has the unknown key "${key}" for a ${kind}; ${suggest(key, importer.options)}`,
      );
  }
  const guesses = new Set<string>();
  const note = (sentence: string): void => void guesses.add(sentence);
  const { id: wanted, title } = namesFor(file, kind, name);
  // Laid over one of the game's own pieces, the files of the two would mix.
  const isTaken = (await openContent(game)).paths.some((path) =>
    path.startsWith(`${importer.folder}/${wanted}/`),
  );
  const id = isTaken ? `${wanted}-2` : wanted;
  if (isTaken) note(`${game.rules.title} has a ${kind} "${wanted}" of its own, so this one is "${id}".`);

  const document = await readModel(file, { note, skipMissingTextures });
  const made = await importer.run({ document, file, id, title, options, note });
  const keyed = (path: string, data: Uint8Array | string): Uint8Array | string =>
    typeof data === "string" ? withSchemaKey(editor, `${importer.folder}/${id}/${path}`, data) : data;
  const files = new Map(
    Object.entries(made).map(([path, data]) => [path, new Uint8Array(Buffer.from(keyed(path, data)))]),
  );
  const inContent = new Map([...files].map(([path, bytes]) => [`${importer.folder}/${id}/${path}`, bytes]));
  try {
    const budget = new ContentBudget();
    for (const [path, bytes] of inContent) budget.spend(path, bytes.length);
    await loadGame(game.rules, await openContent({ ...game, mounts: [heldAssets(inContent)] }));
  } catch (cause) {
    throw new Error(`${file} makes a ${kind} that ${game.rules.title} cannot load: ${messageOf(cause)}`, {
      cause,
    });
  }
  const folder = join(out, importer.folder, id);
  const former = await placeFolder(folder, files, replace);
  if (former) note(`What was there before is now in ${former}.`);
  await setUpEditor(editor, out).catch((cause: unknown) =>
    note(`Editors were not set up: ${messageOf(cause)}`),
  );
  return { game: game.rules.name, kind, name: id, folder, files: [...files.keys()], guesses: [...guesses] };
}

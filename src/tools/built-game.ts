/**
 * A built game is a folder: `rules.mjs`, `version.txt` and `content/`, with `page/`, `tools.mjs` and `workbench/`
 * if it has a view, tools and a workbench. A shipped game has its schemas and Lua annotations in `editor/`.
 */
import { existsSync, readFileSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { ServedGame } from "../server/hosted-game.ts";
import type { Assets, Game } from "../sim/game.ts";
import { Schema } from "../sim/schema.ts";
import type { EditorSupport } from "./editor/editor-support.ts";
import type { Importer } from "./importing/importer.ts";

/** The compiled engine. The shipped games and the lobby are built beside it. */
export const ENGINE_FOLDER = fileURLToPath(new URL("..", import.meta.url));
const SHIPPED_FOLDER = join(ENGINE_FOLDER, "../games");

/** Each name that a game can import, such as `trifulca/client`, with its compiled file. */
export function entryPoints(): [name: string, file: string][] {
  const root = join(ENGINE_FOLDER, "../..");
  const manifest: { exports: Record<string, string> } = JSON.parse(
    readFileSync(join(root, "package.json"), "utf8"),
  );
  return Object.entries(manifest.exports).map(([entry, file]) => [
    `trifulca${entry.slice(1)}`,
    join(root, file),
  ]);
}

export async function importRules(folder: string): Promise<Game> {
  const { default: rules } = await import(pathToFileURL(join(folder, "rules.mjs")).href);
  if (rules?.schema instanceof Schema) return rules;
  throw new Error("A game's rules must have the result of defineGame as their default export.");
}

/** What a game's `tools/index.ts` may export. */
interface GameTools {
  readonly importers?: Readonly<Record<string, Importer>>;
  readonly editor?: EditorSupport;
  /** Throws for mistakes in the files that the rules do not read. `content` is what their `load` gave. */
  checkContent?(assets: Assets, content: unknown): Promise<void>;
}

export async function importTools(folder: string): Promise<GameTools> {
  const file = join(folder, "tools.mjs");
  return existsSync(file) ? import(pathToFileURL(file).href) : {};
}

/** The `importers` that a game's tools export, by kind. */
export async function importImporters(folder: string): Promise<ReadonlyMap<string, Importer>> {
  return new Map(Object.entries((await importTools(folder)).importers ?? {}));
}

export async function importEditorSupport(folder: string): Promise<EditorSupport | undefined> {
  return (await importTools(folder)).editor;
}

export async function openBuiltGame(
  folder: string,
): Promise<Required<Pick<ServedGame, "version" | "contentFolder">> & ServedGame> {
  const pageFolder = join(folder, "page");
  const workbenchFolder = join(folder, "workbench");
  return {
    rules: await importRules(folder),
    version: await readFile(join(folder, "version.txt"), "utf8"),
    contentFolder: join(folder, "content"),
    pageFolder: existsSync(pageFolder) ? pageFolder : undefined,
    workbench: existsSync(workbenchFolder) ? async () => workbenchFolder : undefined,
  };
}

/** The built folder of each game that comes with the engine, by name. */
export async function shippedGames(): Promise<Map<string, string>> {
  const names = existsSync(SHIPPED_FOLDER) ? await readdir(SHIPPED_FOLDER) : [];
  return new Map(names.sort().map((name) => [name, join(SHIPPED_FOLDER, name)]));
}

/** Gives a maker's editor what it needs to complete a game's JSON and Lua, from files on their own disk. */
import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import * as z from "zod/mini";
import { decodeText, parseJson } from "../../assets/assets.ts";
import { editJson } from "../../assets/json-edit.ts";
import { type JsonFormat, jsonSchemaOf } from "./json-schema.ts";
import { LUA_ANNOTATIONS } from "./lua-annotations.ts";

/** What a game's tools export as `editor`. */
export interface EditorSupport {
  /** Each becomes `NAME.schema.json`. */
  readonly formats?: Readonly<Record<string, JsonFormat>>;
  /** For a game with scripts: a `---@meta` file of what it adds to the engine's API. */
  readonly lua?: string;
}

/** It is hidden, so mounts and packs leave it out. */
const FOLDER = ".trifulca";
/** The parts of stock Lua. Scripts have none of them, or the engine's own. */
const STOCK_LUA = ["basic", "coroutine", "debug", "io", "math", "os", "package", "string", "table", "utf8"];
const Settings = z.record(z.string(), z.unknown());

const schemaPath = (name: string): string => `${FOLDER}/${name}.schema.json`;

/** The schemas and annotations, by their files' names. */
export function editorFiles({ formats = {}, lua }: EditorSupport): Map<string, string> {
  const files = new Map<string, string>();
  for (const [name, format] of Object.entries(formats))
    files.set(`${name}.schema.json`, `${JSON.stringify(jsonSchemaOf(format), undefined, 2)}\n`);
  if (lua !== undefined) files.set("engine.lua", LUA_ANNOTATIONS).set("game.lua", lua);
  return files;
}

export async function writeFiles(folder: string, files: ReadonlyMap<string, string>): Promise<void> {
  for (const [path, text] of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
}

/** A settings file with these keys. What the maker has set stays, and a list gains the items that it lacks. */
async function withSettings(file: string, wanted: Readonly<Record<string, unknown>>): Promise<string> {
  const present = existsSync(file) ? decodeText(await readFile(file), file) : "";
  if (present.trim() === "") return `${JSON.stringify(wanted, undefined, 2)}\n`;
  const { data: settings } = Settings.safeParse(parseJson(present, file));
  if (!settings) throw new Error(`${file} must be an object of settings.`);
  let text = present;
  for (const [key, value] of Object.entries(wanted)) {
    const own = settings[key];
    if (own === undefined) text = editJson(text, [key], value);
    if (!Array.isArray(own) || !Array.isArray(value)) continue;
    for (const item of value.filter((item) => !JSON.stringify(own).includes(JSON.stringify(item))))
      text = editJson(text, [key, Number.MAX_SAFE_INTEGER], item);
  }
  return text;
}

/** Writes the schemas and annotations into a folder, with the settings that lead editors to them. Returns those paths. */
export async function setUpEditor(support: EditorSupport, folder: string): Promise<string[]> {
  const files = new Map([...editorFiles(support)].map(([name, text]) => [`${FOLDER}/${name}`, text]));
  const settle = async (path: string, wanted: Record<string, unknown>): Promise<void> =>
    void files.set(path, await withSettings(join(folder, path), wanted));
  const schemas = Object.entries(support.formats ?? {}).map(([name, format]) => ({
    fileMatch: format.files,
    url: `./${schemaPath(name)}`,
  }));
  if (schemas.length > 0) await settle(".vscode/settings.json", { "json.schemas": schemas });
  if (support.lua !== undefined) {
    await settle(".luarc.json", {
      "runtime.version": "Lua 5.4",
      "runtime.builtin": Object.fromEntries(STOCK_LUA.map((name) => [name, "disable"])),
      "workspace.library": [FOLDER],
      // A script has only the hooks that it needs.
      "diagnostics.disable": ["missing-fields"],
    });
  }
  await writeFiles(folder, files);
  return [...files.keys()];
}

/** The name of the format of the file at a path in the content, if it has one. */
export function formatAt({ formats = {} }: EditorSupport, path: string): string | undefined {
  const names = path.split("/");
  const fits = (parts: readonly string[]): boolean =>
    parts.length === names.length && parts.every((part, at) => part === "*" || part === names[at]);
  return Object.entries(formats).find(([, { files }]) =>
    files.some((pattern) => fits(pattern.split("/"))),
  )?.[0];
}

/** The text of a new content file, with a `$schema` that holds once `setUpEditor` has run on the content's folder. */
export function withSchemaKey(support: EditorSupport, path: string, text: string): string {
  const name = formatAt(support, path);
  if (!name) return text;
  const key = `"$schema": "${"../".repeat(path.split("/").length - 1)}${schemaPath(name)}",`;
  return text.replace(/^\{(\s*)(?=")/, (start, gap) => start + key + gap);
}

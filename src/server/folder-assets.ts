import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { listedAssets } from "../assets/assets.ts";
import type { Assets } from "../sim/game.ts";

async function listFiles(folder: string, prefix = ""): Promise<string[]> {
  const files: string[] = [];
  for (const entry of await readdir(join(folder, prefix), { withFileTypes: true })) {
    if (entry.name.startsWith(".")) continue;
    if (entry.isDirectory()) files.push(...(await listFiles(folder, `${prefix}${entry.name}/`)));
    else if (entry.isFile()) files.push(prefix + entry.name);
  }
  return files;
}

/** The files in a folder, without hidden ones and links. A folder that does not exist has none. */
export async function folderAssets(folder: string): Promise<Assets> {
  const files = existsSync(folder) ? await listFiles(folder) : [];
  return listedAssets(files, async (path) => new Uint8Array(await readFile(join(folder, path))));
}

import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { folderAssets } from "../server/folder-assets.ts";

/** Puts a gzipped copy beside each script and style sheet, for the server to send as it is. */
export async function precompress(folder: string): Promise<void> {
  for (const path of (await folderAssets(folder)).paths) {
    if (!/\.(js|css|svg|wasm)$/.test(path)) continue;
    await writeFile(join(folder, `${path}.gz`), gzipSync(await readFile(join(folder, path))));
  }
}

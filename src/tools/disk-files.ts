import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { LIMITS } from "../assets/tiled/limits.ts";
import { foldedName, type MapFiles } from "../assets/tiled/sources.ts";
import { fileProblem } from "../server/system-error.ts";

/** The start of a file. One byte past a limit is enough to refuse a file of any size. */
export async function readAtMost(path: string, bytes: number): Promise<Uint8Array<ArrayBuffer>> {
  try {
    return new Uint8Array(await buffer(createReadStream(path, { end: bytes - 1 })));
  } catch (error) {
    throw new Error(`Cannot read ${path}: ${fileProblem(error)}.`);
  }
}

/** The path as the disk spells it, where that differs from `path` only in case. */
async function spelled(path: string): Promise<string | undefined> {
  if (await stat(path).catch(() => undefined)) return path;
  const parent = posix.dirname(path);
  const folder = parent === path ? undefined : await spelled(parent);
  if (folder === undefined) return undefined;
  const names = await readdir(folder).catch(() => []);
  const name = names.sort().find((each) => foldedName(each) === foldedName(posix.basename(path)));
  return name && posix.join(folder, name);
}

/** The files that a map on disk names, in any folder. Paths have forward slashes. */
export const diskMapFiles: MapFiles = {
  async find(path) {
    // On Windows, so much as a look at such a path would contact another machine.
    if (path.startsWith("//")) return undefined;
    const found = await spelled(path);
    return found && (await stat(found).catch(() => undefined))?.isFile() ? found : undefined;
  },
  bytes: (path) => readAtMost(path, LIMITS.bytes + 1),
};

import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { folderAssets } from "../../server/folder-assets.ts";
import { fileProblem } from "../../server/system-error.ts";

type Files = ReadonlyMap<string, Uint8Array>;

async function holdsAlready(folder: string, files: Files): Promise<boolean> {
  const there = await folderAssets(folder);
  for (const [path, bytes] of files)
    if (!there.paths.includes(path) || Buffer.compare(await there.bytes(path), bytes) !== 0) return false;
  return true;
}

/**
 * Writes a folder whole or not at all: it is made under a hidden name, which content leaves out, and then renamed.
 * A different one that is there is an error, unless it is to be replaced. Then it is kept under the hidden name that is returned.
 */
export async function placeFolder(
  folder: string,
  files: Files,
  replace = false,
): Promise<string | undefined> {
  const parent = dirname(folder);
  let made: string | undefined;
  let draft: string | undefined;
  let former: string | undefined;
  try {
    if (existsSync(folder)) {
      if (await holdsAlready(folder, files)) return undefined;
      if (!replace) throw new Error("it is there already, and differs; give another --name, or --replace");
    }
    made = await mkdir(parent, { recursive: true });
    draft = await mkdtemp(join(parent, `.${basename(folder)}-`));
    for (const [path, bytes] of files) {
      await mkdir(dirname(join(draft, "new", path)), { recursive: true });
      await writeFile(join(draft, "new", path), bytes);
    }
    if (existsSync(folder)) {
      await rename(folder, `${draft}-old`);
      former = `${draft}-old`;
    }
    await rename(join(draft, "new"), folder);
    return former;
  } catch (cause) {
    if (former) await rename(former, folder);
    if (made) await rm(made, { recursive: true, force: true });
    throw new Error(`${folder} cannot be written: ${fileProblem(cause)}`, { cause });
  } finally {
    if (draft) await rm(draft, { recursive: true, force: true });
  }
}

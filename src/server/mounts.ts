import { stat } from "node:fs/promises";
import { join } from "node:path";
import { heldAssets, listedAssets } from "../assets/assets.ts";
import { messageOf } from "../wire/message-of.ts";
import type { Mount } from "./content.ts";
import { ContentBudget } from "./content-limits.ts";
import { folderAssets } from "./folder-assets.ts";
import { openPack } from "./pack.ts";

/** Reads a folder at once, so that what is served stays what was checked, whatever is saved there later. */
async function openFolder(folder: string): Promise<Mount> {
  const onDisk = await folderAssets(folder);
  const budget = new ContentBudget();
  try {
    budget.checkCount(onDisk.paths.length);
    for (const path of onDisk.paths) budget.spend(path, (await stat(join(folder, path))).size);
  } catch (cause) {
    throw new Error(`${folder} cannot be used as content: ${messageOf(cause)}`, { cause });
  }
  const files = new Map<string, Uint8Array<ArrayBuffer>>();
  for (const path of onDisk.paths) files.set(path.normalize("NFC"), await onDisk.bytes(path));
  const spelt = (path: string): string => onDisk.paths.find((each) => each.normalize("NFC") === path) ?? path;
  return { ...heldAssets(files), originOf: (path) => ({ folder, path: spelt(path) }) };
}

/** Reads a folder of content, or a pack. */
export async function openMount(path: string): Promise<Mount> {
  const found = await stat(path).catch(() => undefined);
  if (!found) throw new Error(`There is no folder or pack ${path}.`);
  return found.isDirectory() ? openFolder(path) : openPack(path);
}

const topsOf = (paths: readonly string[]): Set<string> =>
  new Set(paths.flatMap((path) => /^[^/]+\//.exec(path)?.[0] ?? []));

/**
 * The mount as it lies over a game's own files, or undefined if they have no top folder in common.
 * Whoever zips a folder gets that folder round all of it, which is taken off.
 */
export function fitMount(mount: Mount, ownPaths: readonly string[]): Mount | undefined {
  const own = topsOf(ownPaths);
  const fits = (paths: readonly string[]): boolean => [...topsOf(paths)].some((top) => own.has(top));
  if (fits(mount.paths)) return mount;
  const [wrapper] = topsOf(mount.paths);
  if (!wrapper || !mount.paths.every((path) => path.startsWith(wrapper))) return undefined;
  const inner = mount.paths.map((path) => path.slice(wrapper.length));
  if (!fits(inner)) return undefined;
  const { originOf } = mount;
  return {
    ...listedAssets(inner, (path) => mount.bytes(wrapper + path)),
    originOf: originOf && ((path) => originOf(wrapper + path)),
  };
}

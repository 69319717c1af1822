import { createHash } from "node:crypto";
import { listedAssets } from "../assets/assets.ts";
import type { Assets } from "../sim/game.ts";
import { folderAssets } from "./folder-assets.ts";

/** Where a game's content comes from. */
export interface ContentSource {
  /** What the rules' `load` reads, and clients download. */
  readonly contentFolder?: string;
  /** More content, laid over that in order: of two files with one path, the later counts. */
  readonly mounts?: readonly Assets[];
}

export async function openContent({ contentFolder, mounts = [] }: ContentSource): Promise<Assets> {
  const layers = contentFolder ? [await folderAssets(contentFolder), ...mounts] : mounts;
  const owners = new Map(layers.flatMap((layer) => layer.paths.map((path) => [path, layer] as const)));
  return listedAssets([...owners.keys()], async (path) => owners.get(path)?.bytes(path) ?? new Uint8Array());
}

/** The version of a game that was built as `version`, with these mounts. With none it is the same. */
export async function mountedVersion(version: string, mounts: readonly Assets[] = []): Promise<string> {
  if (mounts.length === 0) return version;
  const hash = createHash("sha256").update(version);
  const content = await openContent({ mounts });
  for (const path of content.paths) {
    const bytes = await content.bytes(path);
    hash.update(`${path}\0${bytes.length}\0`).update(bytes);
  }
  return hash.digest("hex").slice(0, 16);
}

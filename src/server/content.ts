import { createHash } from "node:crypto";
import { listedAssets } from "../assets/assets.ts";
import type { GameInfo } from "../protocol/join.ts";
import type { Assets } from "../sim/game.ts";
import { folderAssets } from "./folder-assets.ts";

/** Content that is laid over a game's own. */
export interface Mount extends Assets {
  /** @internal If it was read from a folder: that folder, and where in it a file is. */
  originOf?(path: string): { readonly folder: string; readonly path: string };
}

/** Where a game's content comes from. */
export interface ContentSource {
  /** What the rules' `load` reads, and clients download. */
  readonly contentFolder?: string;
  /** More content, laid over that in order: of two files with one path, the later counts. */
  readonly mounts?: readonly Mount[];
}

export async function openContent({ contentFolder, mounts = [] }: ContentSource): Promise<Assets> {
  const layers = contentFolder ? [await folderAssets(contentFolder), ...mounts] : mounts;
  const owners = new Map(layers.flatMap((layer) => layer.paths.map((path) => [path, layer] as const)));
  return listedAssets([...owners.keys()], async (path) => owners.get(path)?.bytes(path) ?? new Uint8Array());
}

export function contentHash(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("base64url").slice(0, 12);
}

export type ContentList = Pick<GameInfo, "content" | "contentBytes" | "contentHashes">;

/** Each file's path, size and hash. */
export async function listContent(assets: Assets): Promise<ContentList> {
  const list: ContentList = { content: [...assets.paths], contentBytes: [], contentHashes: [] };
  for (const path of assets.paths) {
    const bytes = await assets.bytes(path);
    list.contentBytes.push(bytes.length);
    list.contentHashes.push(contentHash(bytes));
  }
  return list;
}

/** A version that differs once `base` does, or the name or the bytes of any file. */
export function versionWith(base: string, { content, contentHashes }: ContentList): string {
  return createHash("sha256")
    .update(JSON.stringify([base, content, contentHashes]))
    .digest("hex")
    .slice(0, 16);
}

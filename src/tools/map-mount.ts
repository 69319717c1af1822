import { stat } from "node:fs/promises";
import { basename, dirname, posix, resolve, sep } from "node:path";
import { heldAssets } from "../assets/assets.ts";
import { openMap } from "../assets/tiled/read-map.ts";
import { isAbsolute, type MapFiles, Sources } from "../assets/tiled/sources.ts";
import type { Assets } from "../sim/game.ts";
import { messageOf } from "../wire/message-of.ts";
import { diskMapFiles, readAtMost } from "./disk-files.ts";

/** The folder of the content in which a map from outside appears. */
const MOUNT_POINT = "dev";
const MOST_MOUNTED_MEGABYTES = 256;
const IMAGE = /\.(png|jpe?g|gif|bmp|webp|avif)$/i;

/** A map on disk with the files that it needs and no others, as they were when it was read. */
export interface MapMount {
  readonly assets: Assets;
  /** The map's own, among the assets. */
  readonly path: string;
  /** Where its files are on disk. */
  readonly sources: readonly string[];
  readonly warnings: readonly string[];
}

/** The disk as a map in `folder` sees it. As in a game's content, an absolute path leads nowhere. */
function filesAround(folder: string, onAbsolute: (path: string) => void): MapFiles {
  return {
    async find(path) {
      if (isAbsolute(path)) return void onAbsolute(path);
      // The disk may spell it in another case, but the map will ask for it in this one.
      return (await diskMapFiles.find(posix.join(folder, path))) && path;
    },
    bytes: async (path) => diskMapFiles.bytes(await onDisk(folder, path)),
  };
}

async function onDisk(folder: string, path: string): Promise<string> {
  const named = posix.join(folder, path);
  return (await diskMapFiles.find(named)) ?? named;
}

/** A map from a stranger may name any file as its image, and must not get it served that way. */
async function isPartOfMap(files: MapFiles, path: string): Promise<boolean> {
  if (IMAGE.test(path)) return true;
  for (const kind of ["tileset", "template"] as const)
    if (await new Sources(files).open(path, kind).catch(() => undefined)) return true;
  return false;
}

const climbOf = (path: string): number => path.split("/").filter((part) => part === "..").length;

/** Reads a map, and refuses one that no game could use, with the file and the cause. */
export async function mountMap(file: string): Promise<MapMount> {
  const [folder, name] = [dirname(resolve(file)).replaceAll(sep, "/"), basename(file)];
  const absolute: string[] = [];
  const files = filesAround(folder, (path) => absolute.push(path));
  const opened = await openMap(files, name);
  if (opened.refusal) throw opened.refusal;
  const map = await opened.read().catch((cause: unknown) => {
    if (!absolute.some((path) => messageOf(cause).includes(path))) throw cause;
    throw new Error(`${messageOf(cause)}, but absolute paths are not followed: put the file beside the map`);
  });

  // The map lies as deep in the mount as its paths climb, so that each of them stays inside.
  const depth = map.files.reduce((most, path) => Math.max(most, climbOf(path)), 0);
  const parents = folder.split("/").slice(1);
  const home = Array.from({ length: depth }, (_, level) => parents.at(level - depth) || "_");
  const mounted = (path: string): string => posix.join(MOUNT_POINT, ...home, path);

  const held = new Map<string, Uint8Array<ArrayBuffer>>();
  const warnings = [...map.warnings];
  const sources: string[] = [];
  let spareBytes = MOST_MOUNTED_MEGABYTES << 20;
  for (const path of map.files) {
    if (path !== name && !(await isPartOfMap(files, path))) {
      warnings.push(`${name}: ${path} is left out, since an image must be PNG, JPEG, GIF, BMP, WebP or AVIF`);
      continue;
    }
    const source = await onDisk(folder, path);
    sources.push(resolve(source));
    const { size } = await stat(source);
    spareBytes -= size;
    if (spareBytes < 0) {
      throw new Error(
        `${name} is too large: with ${path}, it and its files are over ${MOST_MOUNTED_MEGABYTES} MB`,
      );
    }
    held.set(mounted(path), await readAtMost(source, size + 1));
  }
  return { assets: heldAssets(held), sources, path: mounted(name), warnings };
}

import type { Assets } from "trifulca";
import { readTiledMap } from "trifulca/tiled";
import type { Content, Level } from "./level.ts";
import { LONGEST_NAME, readLevel } from "./read-level.ts";

/** Tilesets, templates and music may be JSON too. Without its zero bytes, UTF-16 reads well enough to tell. */
async function isMap(assets: Assets, path: string): Promise<boolean> {
  if (!/\.json$/i.test(path)) return /\.tm[xj]$/i.test(path);
  const text = (await assets.text(path)).replaceAll("\0", "");
  return text.includes('"layers"') && text.includes('"tilewidth"');
}

/** Makes a level of every map in the content, in whatever folder. */
export async function load(assets: Assets): Promise<Content> {
  const levels: Level[] = [];
  for (const path of assets.paths) {
    if (!(await isMap(assets, path))) continue;
    const name = path.replace(/^levels\/|\.\w+$/g, "").slice(-LONGEST_NAME);
    const twin = levels.find((level) => level.name === name);
    if (twin) throw new Error(`${path}: ${twin.map.path} is already the level "${name}"; rename one of them`);
    levels.push(readLevel(await readTiledMap(assets, path), name));
  }
  if (levels.length === 0) throw new Error("the content has no Tiled map: add a .tmx, .tmj or .json file");
  return { levels };
}

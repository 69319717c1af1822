/** Reads what only a page reads, so that `trifulca content` finds its mistakes before a player does. */
import { decode } from "fast-png";
import { PropertyBinding } from "three";
import { type Assets, suggest } from "trifulca";
import { readRig } from "trifulca/models";
import { readTune } from "trifulca/tools";
import type { Content, Stage } from "../rules/index.ts";
import { messageOf } from "../rules/message-of.ts";
import { checkTerrain, picturesOf, readRecipes } from "../view/materials/materials-file.ts";
import { readLook } from "../view/scenery/look-file.ts";
import { BAND } from "../view/sound/band.ts";

const TUNE = /^(stages\/[^/]+\/music|music\/(theme|fanfare))\.json$/;

/** Returns the names of the folder's materials. */
async function checkMaterials(assets: Assets, folder: string): Promise<string[]> {
  const recipes = await readRecipes(assets, folder);
  for (const file of new Set([...recipes.values()].flatMap(picturesOf).map(([, file]) => file))) {
    const path = `${folder}/${file}`;
    try {
      decode(await assets.bytes(path));
    } catch (cause) {
      throw new Error(`${path} is cut short, or is not a PNG picture`, { cause });
    }
  }
  return [...recipes.keys()];
}

/** Undefined if there is no such model. */
async function nodesOf(assets: Assets, path: string): Promise<readonly string[] | undefined> {
  return assets.paths.includes(path) ? (await readRig(assets, path)).nodes : undefined;
}

async function checkNodes(assets: Assets, { folder, platforms, props }: Stage): Promise<void> {
  const { motions } = await readLook(assets, folder);
  const nodes = await nodesOf(assets, `${folder}/model.glb`);
  const known = new Set(nodes?.map(PropertyBinding.sanitizeNodeName));
  const users = {
    "stage.json: platforms": platforms,
    // Without a model, props are plain boxes.
    "stage.json: props": nodes ? props : [],
    "look.json: motions": motions,
  };
  for (const [place, list] of Object.entries(users)) {
    for (const [index, { node }] of list.entries()) {
      if (node === undefined || known.has(PropertyBinding.sanitizeNodeName(node))) continue;
      const hint = nodes ? `; ${suggest(node, nodes)}` : "";
      throw new Error(`${folder}/${place}[${index}].node names "${node}", which is not in model.glb${hint}`);
    }
  }
}

/** The error has a line for each piece that is wrong. */
export async function checkContent(assets: Assets, { fighters, stages }: Content): Promise<void> {
  const faults: string[] = [];
  const check = async (read: () => Promise<unknown>): Promise<void> =>
    void (await read().catch((error: unknown) => faults.push(messageOf(error))));
  for (const { folder } of [...fighters.values(), { folder: "props/crate" }])
    await check(() => checkMaterials(assets, folder));
  for (const stage of stages.values()) {
    await check(async () =>
      checkTerrain(stage.folder, stage.pieces, await checkMaterials(assets, stage.folder)),
    );
    await check(() => checkNodes(assets, stage));
  }
  for (const { folder } of [...fighters.values(), ...stages.values()])
    await check(() => nodesOf(assets, `${folder}/things.glb`));
  await check(() => nodesOf(assets, "props/crate/model.glb"));
  for (const path of assets.paths.filter((path) => TUNE.test(path)))
    await check(async () => readTune(await assets.json(path), path, BAND));
  if (faults.length > 0) throw new Error(faults.join("\n"));
}

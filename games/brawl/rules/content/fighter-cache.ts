import type { Assets } from "trifulca";
import { type Rig, readRig } from "trifulca/models";
import { buildFighter, type FighterKind } from "./fighter-kind.ts";

interface Loaded {
  readonly json: Uint8Array;
  readonly model: Uint8Array;
  readonly rig: Rig;
  readonly kind: FighterKind;
}

/** For each folder, the fighter that was last loaded and the files that it came from. */
const last = new Map<string, Loaded>();

function isSame(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

/** Reading models and baking poses is most of a load, so a save under `dev` repeats only what it changed. */
export async function cachedFighter(assets: Assets, folder: string): Promise<FighterKind> {
  const [jsonPath, modelPath] = [`${folder}/fighter.json`, `${folder}/model.glb`];
  const [json, model] = await Promise.all([assets.bytes(jsonPath), assets.bytes(modelPath)]);
  const known = last.get(folder);
  const kept = known && isSame(known.model, model) ? known : undefined;
  if (kept && isSame(kept.json, json)) return kept.kind;
  const [file, rig] = await Promise.all([assets.json(jsonPath), kept?.rig ?? readRig(assets, modelPath)]);
  const kind = buildFighter(folder, file, rig);
  last.set(folder, { json, model, rig, kind });
  return kind;
}

import type { Assets } from "trifulca";
import { type FighterKind, loadFighter } from "./fighter-kind.ts";

/** For each folder, the fighter that was last loaded and the files that it came from. */
const last = new Map<string, { readonly sources: readonly Uint8Array[]; readonly kind: FighterKind }>();

function isSame(a: Uint8Array, b: Uint8Array | undefined): boolean {
  return a.length === b?.length && a.every((byte, index) => byte === b[index]);
}

/** Reading models and baking poses is most of a load, so a save under `dev` repeats it only for the fighter that changed. */
export async function cachedFighter(assets: Assets, folder: string): Promise<FighterKind> {
  const sources = await Promise.all(
    ["fighter.json", "model.glb"].map((name) => assets.bytes(`${folder}/${name}`)),
  );
  const known = last.get(folder);
  if (known?.sources.every((bytes, index) => isSame(bytes, sources[index]))) return known.kind;
  const kind = await loadFighter(assets, folder);
  last.set(folder, { sources, kind });
  return kind;
}

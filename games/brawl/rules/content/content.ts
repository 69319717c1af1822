import { type Assets, suggest } from "trifulca";
import { loadScripts, type ScriptBinding, type Scripts } from "trifulca/script";
import { RANDOM } from "../choices.ts";
import { LONGEST_ID, MOST_THING_KINDS } from "../components.ts";
import type { BrawlWorld } from "../world.ts";
import { cachedFighter } from "./fighter-cache.ts";
import type { FighterKind } from "./fighter-kind.ts";
import type { ThingKind } from "./kit.ts";
import { loadStage, type Stage } from "./stage.ts";

export interface Content {
  /** By the names of their folders, in alphabetical order. Neither is empty. */
  readonly fighters: ReadonlyMap<string, FighterKind>;
  readonly stages: ReadonlyMap<string, Stage>;
  /** Those of every fighter and stage. */
  readonly things: readonly ThingKind[];
  readonly scripts: Scripts<BrawlWorld>;
}

const ID = new RegExp(`^[\\w-]{1,${LONGEST_ID}}$`);
export const FIGHTER_HOOKS = ["states.NAME", "controls.NAME", "landed", "struck", "damaged"];
export const THING_HOOKS = ["tick", "struck", "damaged"];

async function loadAll<Piece>(
  assets: Assets,
  what: "fighter" | "stage",
  load: (assets: Assets, folder: string) => Promise<Piece>,
): Promise<Map<string, Piece>> {
  // Any file makes a folder count, so that a misnamed fighter.json is reported and not passed over.
  const pattern = new RegExp(`^${what}s/([^/]+)/`);
  const ids = [...new Set(assets.paths.flatMap((path) => pattern.exec(path)?.[1] ?? []))];
  if (ids.length === 0)
    throw new Error(`Brawl has no ${what}; add ${what}s/NAME/${what}.json to its content`);
  const entryOf = async (id: string): Promise<[string, Piece]> => {
    const folder = `${what}s/${id}`;
    if (!ID.test(id) || id === RANDOM) {
      throw new Error(
        `${folder}: name the folder with up to ${LONGEST_ID} letters, digits, _ or -, and not "${RANDOM}"`,
      );
    }
    return [id, await load(assets, folder)];
  };
  return new Map(await Promise.all(ids.map(entryOf)));
}

/** A hook that is misspelt, or meant for another kind of entity, would silently never run. */
function checkHooks(
  script: string | undefined,
  scripts: Scripts<BrawlWorld>,
  states?: FighterKind["statesByName"],
): void {
  const known = states ? FIGHTER_HOOKS : THING_HOOKS;
  for (const hook of script ? scripts.hooks(script) : []) {
    const state = /^(?:states|controls)\.(.*)$/.exec(hook)?.[1];
    if (states && state !== undefined) {
      if (states.has(state)) continue;
      throw new Error(`${script}: ${hook} names no state or move; ${suggest(state, [...states.keys()])}`);
    }
    if (known.includes(hook)) continue;
    const owner = states ? "a fighter" : "a thing or a stage";
    throw new Error(`${script}: ${hook} is not a hook of ${owner}; ${suggest(hook, known)}`);
  }
}

export async function loadContent(assets: Assets, binding: ScriptBinding<BrawlWorld>): Promise<Content> {
  const [fighters, stages] = await Promise.all([
    loadAll(assets, "fighter", cachedFighter),
    loadAll(assets, "stage", loadStage),
  ]);
  const kits = [...fighters.values(), ...stages.values()];
  const things = kits.flatMap((kit) => [...kit.things.values()]);
  if (things.length > MOST_THING_KINDS)
    throw new Error(`the fighters and stages have more than ${MOST_THING_KINDS} kinds of thing`);
  const paths = new Set([...kits, ...things].flatMap(({ script }) => script ?? []));
  const scripts = await loadScripts(assets, [...paths], binding);
  for (const { script, statesByName } of fighters.values()) checkHooks(script, scripts, statesByName);
  for (const { script } of [...stages.values(), ...things]) checkHooks(script, scripts);
  return { fighters, stages, things, scripts };
}

import type { Assets } from "trifulca";
import { LONGEST_ID } from "../components.ts";
import { type FighterKind, parseFighter } from "./fighter-kind.ts";
import { parseStage, type Stage } from "./stage.ts";

/** Every fighter and stage, by the name of its folder, in alphabetical order. Neither is empty. */
export interface Content {
  readonly fighters: ReadonlyMap<string, FighterKind>;
  readonly stages: ReadonlyMap<string, Stage>;
}

const ID = new RegExp(`^[\\w-]{1,${LONGEST_ID}}$`);

async function loadAll<Piece>(
  assets: Assets,
  what: "fighter" | "stage",
  parse: (folder: string, json: unknown) => Piece,
): Promise<Map<string, Piece>> {
  const pattern = new RegExp(`^${what}s/([^/]+)/${what}\\.json$`);
  const ids = assets.paths.flatMap((path) => pattern.exec(path)?.[1] ?? []);
  if (ids.length === 0)
    throw new Error(`Brawl has no ${what}; add ${what}s/NAME/${what}.json to its content`);
  const load = async (id: string): Promise<[string, Piece]> => {
    const folder = `${what}s/${id}`;
    if (!ID.test(id))
      throw new Error(`${folder}: name the folder with up to ${LONGEST_ID} letters, digits, _ or -`);
    return [id, parse(folder, await assets.json(`${folder}/${what}.json`))];
  };
  return new Map(await Promise.all(ids.map(load)));
}

export async function loadContent(assets: Assets): Promise<Content> {
  const [fighters, stages] = await Promise.all([
    loadAll(assets, "fighter", parseFighter),
    loadAll(assets, "stage", parseStage),
  ]);
  return { fighters, stages };
}

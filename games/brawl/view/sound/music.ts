import type { Assets } from "trifulca";
import { readTune, type Tune } from "trifulca/client";
import type { Content, Stage } from "../../rules/index.ts";
import { BAND } from "./band.ts";

export interface Music {
  /** For the title and set-up, and for a stage that has no tune of its own. */
  readonly theme: Tune;
  readonly fanfare: Tune;
  readonly stages: ReadonlyMap<Stage, Tune>;
}

/** Reads and checks every tune of the content. */
export async function loadMusic(assets: Assets, content: Content): Promise<Music> {
  const read = async (path: string): Promise<Tune> => readTune(await assets.json(path), path, BAND);
  const stages = new Map<Stage, Tune>();
  const [theme, fanfare] = await Promise.all([
    read("music/theme.json"),
    read("music/fanfare.json"),
    ...[...content.stages.values()].map(async (stage) => {
      const path = `${stage.folder}/music.json`;
      if (assets.paths.includes(path)) stages.set(stage, await read(path));
    }),
  ]);
  return { theme, fanfare, stages };
}

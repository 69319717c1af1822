/** What `trifulca dev` can be given: a game's folder, a shipped game's name, or a map. */
import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { openContent } from "../server/content.ts";
import type { ServedGame } from "../server/hosted-game.ts";
import type { Chosen } from "../sim/choice-form.ts";
import { choiceForms } from "../sim/choice-form.ts";
import { loadGame } from "../sim/game.ts";
import { shippedGames } from "../tools/built-game.ts";
import { mountMap } from "../tools/map-mount.ts";
import { openGame } from "../tools/open-game.ts";
import { plain } from "./plain-text.ts";
import { gamesToServe } from "./serve.ts";
import type { ServeFlags } from "./serve-flags.ts";

/** Something that is being edited, and the game that plays it. */
export interface Subject {
  /** The files and folders that it is made of, as of the last `open`. */
  roots: readonly string[];
  /** Whether a save under those matters. */
  uses(path: string): boolean;
  /** The game as it is now. `saved` has the files that changed since the last call. */
  open(saved?: readonly string[]): Promise<ServedGame>;
  /** Runs once what `open` gave has been accepted. */
  publish?(): void;
  /** Those of a room that plays it. */
  options?(game: ServedGame): Promise<Chosen>;
}

async function mapSubject(file: string, flags: ServeFlags): Promise<Subject> {
  let map = await mountMap(file);
  const game = (await gamesToServe(flags)).find(({ rules, pageFolder }) => pageFolder && rules.optionsForMap);
  if (!game) throw new Error(`${file} cannot be played: no game has both a view and optionsForMap.`);
  const subject: Subject = {
    roots: [],
    uses: () => true,
    async open(saved) {
      if (saved) map = await mountMap(file);
      subject.roots = map.sources;
      return { ...game, mounts: [map.assets] };
    },
    publish() {
      for (const warning of map.warnings) console.error(plain(`Warning: ${warning}`));
    },
    async options(served) {
      const loaded = await loadGame(game.rules, await openContent(served));
      return choiceForms(loaded).options.parse(game.rules.optionsForMap?.(loaded.content, map.path), {});
    },
  };
  return subject;
}

async function folderSubject(folder: string): Promise<Subject> {
  // The bundler is slow to load, and a map does not need it.
  const { SourceGame } = await import("../tools/dev/source-game.ts");
  const game = new SourceGame(folder);
  return {
    roots: [game.source.folder],
    uses: (path) => game.uses(path),
    open: (saved) => game.open(saved),
    publish: () => game.publish(),
  };
}

export async function subjectAt(path: string, flags: ServeFlags): Promise<Subject> {
  if (/\.(tmx|tmj|json)$/i.test(path)) return mapSubject(path, flags);
  if (existsSync(path) && statSync(path).isFile())
    throw new Error(
      `${path} cannot be played: give a game's folder, or a Tiled map whose name ends in .tmx, .tmj or .json.`,
    );
  if (existsSync(path) && !(await shippedGames()).has(path)) return folderSubject(resolve(path));
  const game = await openGame(path);
  return { roots: [], uses: () => false, open: async () => game };
}

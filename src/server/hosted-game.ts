import { listedAssets } from "../assets/assets.ts";
import type { GameInfo } from "../protocol/join.ts";
import { choiceForms } from "../sim/choice-form.ts";
import { type Assets, type Game, type LoadedGame, loadHostedGame } from "../sim/game.ts";
import { messageOf } from "../wire/message-of.ts";
import { folderAssets } from "./folder-assets.ts";

/** A game for a server to host. */
export interface ServedGame {
  readonly rules: Game;
  /** What the rules' `load` reads, and clients download. */
  readonly contentFolder?: string;
  /** A built page, with its `index.html`. Without one, only clients that bring their own can play. */
  readonly pageFolder?: string;
  /** Clients must name the same version to join. */
  readonly version?: string;
}

export interface HostedGame {
  readonly loaded: LoadedGame;
  readonly assets: Assets;
  readonly info: GameInfo;
  readonly pageFolder: string | undefined;
}

export async function hostGame({
  rules,
  contentFolder,
  pageFolder,
  version = "0",
}: ServedGame): Promise<HostedGame> {
  const assets = contentFolder ? await folderAssets(contentFolder) : listedAssets([], Promise.reject);
  const { name, title, description, players } = rules;
  const loaded = await loadHostedGame(rules, assets).catch((cause: unknown) => {
    throw new Error(`${name}: ${messageOf(cause)}`, { cause });
  });
  const contentBytes: number[] = [];
  for (const path of assets.paths) contentBytes.push((await assets.bytes(path)).length);
  const playable = pageFolder !== undefined;
  const options = [...choiceForms(loaded).options.lists];
  return {
    loaded,
    assets,
    pageFolder,
    info: {
      name,
      title,
      description,
      players,
      options,
      version,
      playable,
      content: [...assets.paths],
      contentBytes,
    },
  };
}

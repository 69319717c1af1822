import { withJsonLines } from "../assets/json-lines.ts";
import type { GameInfo } from "../protocol/join.ts";
import { wireHash } from "../room/wire-description.ts";
import { choiceForms } from "../sim/choice-form.ts";
import { type Assets, type Game, type LoadedGame, loadHostedGame } from "../sim/game.ts";
import { messageOf } from "../wire/message-of.ts";
import { type ContentSource, listContent, type Mount, openContent, versionWith } from "./content.ts";

/** A game for a server to host. */
export interface ServedGame extends ContentSource {
  readonly rules: Game;
  /** A built page, with its `index.html`. Without one, only clients that bring their own can play. */
  readonly pageFolder?: string;
  /** That of the build. Clients must name it to join, or with mounts the one that those make of it. */
  readonly version?: string;
  /** @internal Under `dev`, names the build of its code. */
  readonly build?: string;
  /** @internal The folder of its built workbench, if it has one. */
  readonly workbench?: () => Promise<string>;
}

export interface HostedGame {
  readonly loaded: LoadedGame;
  readonly assets: Assets;
  readonly info: GameInfo;
  readonly pageFolder: string | undefined;
  readonly mounts: readonly Mount[];
  readonly workbench: (() => Promise<string>) | undefined;
}

export async function hostGame(served: ServedGame): Promise<HostedGame> {
  const { rules, pageFolder, mounts = [], workbench, version: builtVersion = "0" } = served;
  const assets = await openContent(served);
  const { name, title, description, players } = rules;
  const loaded = await loadHostedGame(rules, assets).catch(async (cause: unknown) => {
    throw new Error(`${name}: ${await withJsonLines(messageOf(cause), assets)}`, { cause });
  });
  const list = await listContent(assets);
  const playable = pageFolder !== undefined;
  const options = [...choiceForms(loaded).options.lists];
  return {
    loaded,
    assets,
    pageFolder,
    mounts,
    workbench,
    info: {
      name,
      title,
      description,
      players,
      options,
      version: mounts.length > 0 ? versionWith(builtVersion, list) : builtVersion,
      builtVersion,
      wireHash: wireHash(rules),
      playable,
      ...list,
      build: served.build,
    },
  };
}

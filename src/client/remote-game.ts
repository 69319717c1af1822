/** A game whose rules a program brought itself, and whose content is on a server. */
import type { JoinRequest } from "../protocol/join.ts";
import { wireHash } from "../room/wire-description.ts";
import { type Assets, type Game, type LoadedGame, loadGame } from "../sim/game.ts";
import type { Fields } from "../wire/field.ts";
import { fetchGameInfo, remoteAssets } from "./api.ts";
import type { JoinOptions } from "./joined-room.ts";

export interface RemoteGame<I extends Fields, Content> {
  readonly loaded: LoadedGame<I, Content>;
  readonly assets: Assets;
  readonly version: string;
}

/**
 * It refuses a server whose packets these rules would misread, and given a build's `version`, one that has another
 * build. What the server has mounted makes no difference, since the content comes from there.
 */
export async function loadRemoteGame<I extends Fields, Content>(
  server: string,
  rules: Game<I, Content>,
  version?: string,
): Promise<RemoteGame<I, Content>> {
  const info = await fetchGameInfo(server, rules.name);
  if (info.wireHash !== wireHash(rules) || (version !== undefined && version !== info.builtVersion))
    throw new Error(`The server at ${server} runs another version of ${rules.name} than this one.`);
  const assets = remoteAssets(server, info);
  return { loaded: await loadGame(rules, assets), assets, version: info.version };
}

export function joinRequestOf<I extends Fields, Content>(
  { room, options, names, picks, bots, snapshotRate }: JoinOptions<I, Content>,
  version: string,
): Omit<JoinRequest, "game"> {
  const seats = { names: [...names], picks: picks && [...picks], watch: names.length === 0 };
  return { ...seats, room, options, bots, snapshotRate, version };
}

import { existsSync } from "node:fs";
import { openContent } from "../server/content.ts";
import type { ServedGame } from "../server/hosted-game.ts";
import { fitMount, openMount } from "../server/mounts.ts";
import { suggest } from "../wire/suggest.ts";

/** A `--content` argument is a path, or `GAME=PATH`. */
export function parseContentArgument(argument: string): { readonly game?: string; readonly path: string } {
  const [, game, path] = (!existsSync(argument) && /^([a-z][a-z0-9-]*)=(.+)$/.exec(argument)) || [];
  return path === undefined ? { path: argument } : { game, path };
}

/** Lays each `--content` over the game that it names, or else over those that have a top folder in common with it. */
export async function withMounts(
  games: readonly ServedGame[],
  given: readonly string[] = [],
): Promise<ServedGame[]> {
  const served = [...games];
  const names = games.map(({ rules }) => rules.name);
  for (const { game, path } of given.map(parseContentArgument)) {
    if (game !== undefined && !names.includes(game))
      throw new Error(`--content names no game "${game}"; ${suggest(game, names)}`);
    const mount = await openMount(path);
    let isUsed = false;
    for (const [index, each] of served.entries()) {
      if (game !== undefined && game !== each.rules.name) continue;
      const isOnlyOne = game !== undefined || served.length === 1;
      const fitted = fitMount(mount, (await openContent(each)).paths) ?? (isOnlyOne ? mount : undefined);
      if (fitted) served[index] = { ...each, mounts: [...(each.mounts ?? []), fitted] };
      isUsed ||= fitted !== undefined;
    }
    if (!isUsed)
      throw new Error(
        `${path} has no top folder that a game's content has, such as fighters/. To mount it anyway, give --content GAME=${path}.`,
      );
  }
  return served;
}

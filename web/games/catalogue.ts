import { fetchGames } from "../../src/client/api.ts";
import type { GameInfo } from "../../src/protocol/join.ts";

let known: readonly GameInfo[] = [];

/** No page is shown before this has resolved. */
export async function loadCatalogue(): Promise<void> {
  known = await fetchGames(location.origin);
}

export function playableGames(): GameInfo[] {
  return known.filter(({ playable }) => playable);
}

export function gameNamed(name: string | undefined): GameInfo | undefined {
  return known.find((game) => game.name === name);
}

/** Records may name a game that the server no longer has. */
export function titleOf(name: string): string {
  return gameNamed(name)?.title ?? name;
}

export type Options = Readonly<Record<string, string | number | boolean>>;

/** Those that differ from the game's own, such as `Lives: 5`. */
export function describeOptions(name: string, chosen: Options): string[] {
  return (gameNamed(name)?.options ?? []).flatMap(({ key, label, values, initial }) => {
    const found = values.find(({ value }) => value === chosen[key]);
    return found && found.value !== initial ? [`${label}: ${found.label}`] : [];
  });
}

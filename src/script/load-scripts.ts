import type { Assets } from "../sim/game.ts";
import type { World } from "../sim/world.ts";
import type { ScriptBinding } from "./binding.ts";
import { instantiate } from "./c-api.ts";
import { MOST_SCRIPTS } from "./limits.ts";
import { Runtime } from "./runtime.ts";
import type { Scripts } from "./scripts.ts";
import { luaModule } from "./wasm-file.ts";

/**
 * Loads all of a game's scripts. Call it once, in the game's `load`. A file that does not compile, fails at its top
 * level or could keep state between calls is refused with "file:line: message".
 */
export async function loadScripts<W extends World = World>(
  assets: Pick<Assets, "text">,
  paths: readonly string[],
  binding: ScriptBinding<W> = {},
): Promise<Scripts<W>> {
  const sorted = [...new Set(paths)].sort();
  if (sorted.length > MOST_SCRIPTS) throw new Error(`a game can have at most ${MOST_SCRIPTS} scripts`);
  const [c, files] = await Promise.all([
    luaModule().then(instantiate),
    Promise.all(sorted.map(async (path) => [path, await assets.text(path)] as const)),
  ]);
  return new Runtime(c, files, binding);
}

import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

/** The files of a game's folder that a build starts from. */
export interface GameSource {
  readonly folder: string;
  readonly rules: string;
  readonly view: string | undefined;
  readonly tools: string | undefined;
  readonly workbench: string | undefined;
  readonly contentFolder: string;
}

function entry(folder: string, name: string): string | undefined {
  const candidates = [`${name}/index.ts`, `${name}.ts`, `${name}/index.js`, `${name}.js`];
  return candidates.map((file) => join(folder, file)).find((path) => existsSync(path));
}

export function findGameSource(path: string): GameSource {
  const folder = resolve(path);
  if (!existsSync(folder)) throw new Error(`There is no folder ${folder}.`);
  const rules = entry(folder, "rules");
  if (!rules) throw new Error(`${folder} is not a game's folder: it has no rules/index.ts or rules.ts.`);
  return {
    folder,
    rules,
    view: entry(folder, "view"),
    tools: entry(folder, "tools"),
    workbench: entry(folder, "workbench"),
    contentFolder: join(folder, "content"),
  };
}

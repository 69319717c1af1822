import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { parse, relative, resolve, sep } from "node:path";
import type { Plugin } from "vite";
import { ENGINE_FOLDER } from "./built-game.ts";

/** A CommonJS file would lose its named exports as an entry, so it stays in the game's bundle. */
const MODULE_SYNTAX = /(^|[;}])export[\s{*]/m;

/** Makes a script of each file, under its name, with this plugin. Resolves to the paths that it wrote. */
type BundleEntries = (entries: Record<string, string>, plugin: Plugin) => Promise<readonly string[]>;

/** It is the same from build to build. */
function scriptName(file: string): string {
  const hash = createHash("sha256").update(file).digest("hex").slice(0, 8);
  return `libraries/${parse(file).name.replace(/\W/g, "-")}-${hash}`;
}

/**
 * The engine and the packages that a game's page imports. They are most of its code and no save changes them, so
 * drafts share one build of them, which is made again only when a draft imports something new.
 */
export class Libraries {
  /** Where pages are served from. */
  readonly folder: string;
  /** The style sheets that a page must load. */
  styles: readonly string[] = [];
  /** What each file that has been built exports. */
  private exports = new Map<string, readonly string[]>();
  private readonly missing = new Set<string>();

  constructor(folder: string) {
    this.folder = folder;
  }

  /** In the bundle of the game in `gameFolder`, each library only passes on the exports of its script under `base`. */
  plugin(gameFolder: string, base: string): Plugin {
    const isLibrary = (file: string): boolean =>
      (resolve(file).startsWith(resolve(ENGINE_FOLDER) + sep) ||
        relative(gameFolder, file).split(sep).includes("node_modules")) &&
      MODULE_SYNTAX.test(readFileSync(file, "utf8"));
    const standIn = (file: string): string | undefined => {
      const [url, names] = [JSON.stringify(`${base}${scriptName(file)}.js`), this.exports.get(file)];
      // With the names spelt out, an import of any other fails the build, with its file and line.
      if (names) return `export { ${names.join(", ")} } from ${url};`;
      if (!isLibrary(file)) return undefined;
      this.missing.add(file);
      return `export * from ${url}; export { default } from ${url};`;
    };
    return {
      name: "libraries",
      enforce: "pre",
      resolveId: {
        filter: { id: new RegExp(`^${base}libraries/`) },
        handler: (id) => ({ id, external: "absolute" }),
      },
      load: {
        filter: { id: /^[^?]+\.m?js$/ },
        handler: (id) => (id.startsWith("\0") ? undefined : standIn(id)),
      },
    };
  }

  /** Runs `draft`, which bundles with `plugin`. If that imports anything new, builds the libraries and runs it again. */
  async around<Result>(draft: () => Promise<Result>, bundle: BundleEntries): Promise<Result> {
    this.missing.clear();
    const result = await draft();
    if (this.missing.size === 0) return result;
    const files = new Map([...this.exports.keys(), ...this.missing].map((file) => [scriptName(file), file]));
    const exports = new Map<string, readonly string[]>();
    const written = await bundle(Object.fromEntries(files), {
      name: "exports",
      generateBundle(_, output) {
        for (const [name, file] of files) {
          const script = output[`${name}.js`];
          if (script?.type === "chunk") exports.set(file, script.exports);
        }
      },
    });
    this.exports = exports;
    this.styles = written.filter((path) => path.endsWith(".css"));
    return draft();
  }
}

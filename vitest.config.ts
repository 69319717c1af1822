import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vitest/config";
import manifest from "./package.json" with { type: "json" };

/** Each entry point of the package, led to its source. */
const alias = Object.entries(manifest.exports).map(([entry, built]) => ({
  find: new RegExp(`^trifulca${entry.slice(1)}$`),
  replacement: fileURLToPath(
    new URL(built.replace("dist/engine", "src").replace(/js$/, "ts"), import.meta.url),
  ),
}));

const SOURCE = fileURLToPath(new URL("src", import.meta.url)).replaceAll("\\", "/");

/**
 * Vitest's own loader makes each use of an import a getter's call, which slows the engine's hot code.
 * So `npm test` and `npm run soak`, which have just built it, have Node load the built files in place of the source.
 */
const builtEngine: Plugin = {
  name: "built-engine",
  enforce: "pre",
  async resolveId(name, importer, options) {
    const path = (await this.resolve(name, importer, options))?.id;
    if (!path?.startsWith(`${SOURCE}/`) || !/(?<!\.test|\.fixture)\.ts$/.test(path)) return path;
    return `${SOURCE.replace(/src$/, "dist/engine")}${path.slice(SOURCE.length, -2)}js`;
  },
};
const plugins = process.env.BUILT ? [builtEngine] : [];

/** It measures what real links carry, which a busy machine would starve. */
const ALONE = "test/live/links.test.ts";

/** These would take `npm test` past 15 minutes on a slow machine, so only `npm run soak` has them. */
const SOAK_ONLY = "test/live/{brawl-menus,own-name,quarks-controls,replays,sound}.test.ts";

/** These need modules that nothing has used yet: one mocks, and two expect Rapier not to be loaded. */
const FRESH = ["games/brawl/view/library.test.ts", "src/physics/props/{props,prop-host}.test.ts"];
/** These run a second time, with PostgreSQL in SQLite's place. */
const STORE = [
  "src/server/store/{matches,best-times,races,transfers}.test.ts",
  "src/server/{archive-routes,archive-queue}.test.ts",
  // These add little that the others lack, and spend their time on hashing passwords and playing matches.
  ...(process.env.SOAK ? ["src/server/accounts/accounts.test.ts", "src/server/archive.test.ts"] : []),
];
const VIRTUAL = {
  setupFiles: ["test/seed.fixture.ts"],
  maxWorkers: availableParallelism(),
  sequence: { groupOrder: 0 },
};
/** These run on the real clock, where a stall of the machine can lose a key press. */
const LIVE = { testTimeout: 180_000, retry: 1 };

export default defineConfig({
  resolve: { alias },
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    server: { deps: { external: [/\/dist\/engine\//] } },
    projects: [
      {
        // Loading the engine afresh for each file would take a third of the time.
        extends: true,
        plugins,
        test: {
          ...VIRTUAL,
          name: "virtual",
          include: ["{src,games,web,examples,bench}/**/*.test.ts", "test/*.test.ts"],
          exclude: [...FRESH, "**/node_modules/**"],
          isolate: false,
        },
      },
      { extends: true, test: { ...VIRTUAL, name: "fresh", include: FRESH } },
      {
        extends: true,
        plugins,
        test: {
          ...VIRTUAL,
          name: "postgres",
          include: STORE,
          setupFiles: [...VIRTUAL.setupFiles, "test/on-postgres.fixture.ts"],
          isolate: false,
        },
      },
      {
        // Real sockets, processes and browsers run on the built product. They spend most of their time waiting.
        extends: true,
        plugins,
        test: {
          name: "live",
          include: ["test/live/*.test.ts"],
          exclude: process.env.SOAK ? [ALONE] : [ALONE, SOAK_ONLY],
          maxWorkers: 3,
          ...LIVE,
          sequence: { groupOrder: 1 },
        },
      },
      {
        extends: true,
        plugins,
        test: { name: "alone", include: [ALONE], ...LIVE, sequence: { groupOrder: 2 } },
      },
    ],
  },
});

import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import manifest from "./package.json" with { type: "json" };

/** Each entry point of the package, led to its source. */
const alias = Object.entries(manifest.exports).map(([entry, built]) => ({
  find: new RegExp(`^trifulca${entry.slice(1)}$`),
  replacement: fileURLToPath(
    new URL(built.replace("dist/engine", "src").replace(/js$/, "ts"), import.meta.url),
  ),
}));

/** It measures what real links carry, which a busy machine would starve. */
const ALONE = "test/live/links.test.ts";

export default defineConfig({
  resolve: { alias },
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: {
          name: "virtual",
          include: ["{src,games,web,examples}/**/*.test.ts", "test/*.test.ts"],
          setupFiles: ["test/seed.fixture.ts"],
          maxWorkers: availableParallelism(),
          sequence: { groupOrder: 0 },
        },
      },
      {
        // Real sockets, processes and browsers run on the built product. They spend most of their time waiting.
        extends: true,
        test: {
          name: "live",
          include: ["test/live/*.test.ts"],
          exclude: [ALONE],
          maxWorkers: 3,
          testTimeout: 180_000,
          sequence: { groupOrder: 1 },
        },
      },
      {
        extends: true,
        test: { name: "alone", include: [ALONE], testTimeout: 180_000, sequence: { groupOrder: 2 } },
      },
    ],
  },
});

import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = (path: string): string => fileURLToPath(new URL(`./src/${path}`, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^trifulca$/, replacement: source("index.ts") },
      { find: /^trifulca\/(\w+)$/, replacement: source("$1/index.ts") },
    ],
  },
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
          sequence: { groupOrder: 0 },
        },
      },
      {
        // Real sockets, processes and browsers run on the built product, one file at a time.
        extends: true,
        test: {
          name: "live",
          include: ["test/live/*.test.ts"],
          fileParallelism: false,
          testTimeout: 180_000,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});

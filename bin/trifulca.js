#!/usr/bin/env node
import { existsSync } from "node:fs";

const entry = new URL("../dist/engine/cli/main.js", import.meta.url);
if (existsSync(entry)) {
  const { main } = await import(entry.href);
  await main(process.argv.slice(2));
} else {
  console.error("Trifulca is not built yet. Run npm run build in its folder.");
  process.exitCode = 1;
}

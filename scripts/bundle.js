// Bundles the shipped games, the lobby and the operator's page, with the engine that was just compiled.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { buildGame, buildWorkbench } from "../dist/engine/tools/build-game.js";
import { importEditorSupport } from "../dist/engine/tools/built-game.js";
import { editorFiles, writeFiles } from "../dist/engine/tools/editor/editor-support.js";
import { findGameSource } from "../dist/engine/tools/game-source.js";
import { precompress } from "../dist/engine/tools/precompress.js";
import { ROOT } from "./run.js";

for (const entry of readdirSync(join(ROOT, "games"), { withFileTypes: true })) {
  if (!entry.isDirectory()) continue;
  const source = findGameSource(join(ROOT, "games", entry.name));
  const outFolder = join(ROOT, "dist/games", entry.name);
  await buildGame(source.folder, outFolder, { tools: true });
  if (source.workbench) await buildWorkbench(source, outFolder);
  await writeFiles(join(outFolder, "editor"), editorFiles((await importEditorSupport(outFolder)) ?? {}));
}
for (const [source, built, base] of [
  ["web", "dist/web", "/"],
  ["web/operator", "dist/operator", "/operator/"],
]) {
  const outDir = join(ROOT, built);
  const settings = { base, configFile: false, logLevel: "warn", build: { outDir, emptyOutDir: true } };
  await build({ root: join(ROOT, source), ...settings });
  await precompress(outDir);
}

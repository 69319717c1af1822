import { extname } from "node:path";
import { Command } from "commander";
import { inspectCollada } from "../tools/inspect/collada.ts";
import { inspectGltf } from "../tools/inspect/gltf.ts";
import type { Inspection } from "../tools/inspect/inspection.ts";
import { inspectTiled } from "../tools/inspect/tiled.ts";
import { plain } from "./plain-text.ts";

/** By the ending of the name. Any other file is tried as a map, since makers give those many endings. */
const INSPECTORS = new Map<string, (path: string) => Promise<Inspection>>([
  [".gltf", inspectGltf],
  [".glb", inspectGltf],
  [".vrm", inspectGltf],
  [".dae", inspectCollada],
]);

async function inspect(path: string, flags: { readonly json?: boolean }): Promise<void> {
  const inspector = INSPECTORS.get(extname(path).toLowerCase()) ?? inspectTiled;
  const { facts, lines, refusal } = await inspector(path);
  if (flags.json) console.log(JSON.stringify({ ...facts, error: refusal?.message }));
  if (refusal) throw refusal;
  if (!flags.json) console.log(lines.map(plain).join("\n"));
}

export const inspectCommand = new Command("inspect")
  .description("say what is in a Tiled map or a model")
  .argument("<file>", "a map (.tmx, .tmj, .json) or a model (.gltf, .glb, .vrm, .dae)")
  .option("--json", "print the facts as one JSON object")
  .action(inspect);

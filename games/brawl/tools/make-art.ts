/**
 * Regenerates Brawl's models: `npx tsx games/brawl/tools/make-art.ts`.
 * It reads no clock and seeds its own randomness, so unchanged code writes unchanged files.
 */
import { mkdir, writeFile } from "node:fs/promises";
import { type Document, NodeIO } from "@gltf-transform/core";
import { ember } from "./art/ember/ember.ts";
import { fighterDocument } from "./art/fighter-document.ts";
import { skyRuin } from "./art/skyruin/skyruin.ts";
import { stageDocument } from "./art/stage-document.ts";
import { readStageLayout } from "./art/stage-layout.ts";

const FIGHTERS = { ember };
const STAGES = { skyruin: skyRuin };
const CONTENT = new URL("../content/", import.meta.url);

async function writeModel(folder: string, document: Document): Promise<void> {
  const bytes = await new NodeIO().writeBinary(document);
  await mkdir(new URL(folder, CONTENT), { recursive: true });
  await writeFile(new URL(`${folder}/model.glb`, CONTENT), bytes);
  console.log(`${folder}/model.glb: ${Math.round(bytes.length / 1000)} kB`);
}

for (const [name, design] of Object.entries(FIGHTERS)) {
  await writeModel(`fighters/${name}`, fighterDocument(name, design));
}
for (const [name, design] of Object.entries(STAGES)) {
  const layout = await readStageLayout(new URL(`stages/${name}/stage.json`, CONTENT));
  await writeModel(`stages/${name}`, stageDocument(name, design(layout)));
}

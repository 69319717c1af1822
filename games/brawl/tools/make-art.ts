/**
 * Regenerates Brawl's models, or only those named: `npx tsx games/brawl/tools/make-art.ts [NAME...]`.
 * It reads no clock and seeds its own randomness, so unchanged code writes unchanged files.
 */
import { mkdir, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { basalt } from "./art/basalt/basalt.ts";
import { ember } from "./art/ember/ember.ts";
import { fighterFiles } from "./art/fighter-files.ts";
import { foundry } from "./art/foundry/foundry.ts";
import { harbour } from "./art/harbour/harbour.ts";
import { pip } from "./art/pip/pip.ts";
import { skyRuin } from "./art/skyruin/skyruin.ts";
import { crateFiles } from "./art/stage/crate.ts";
import { readStageLayout } from "./art/stage/layout.ts";
import { stageFiles } from "./art/stage/stage-files.ts";
import { vela } from "./art/vela/vela.ts";

export const FIGHTERS = { ember, basalt, pip, vela };

export const STAGES = { skyruin: skyRuin, foundry, harbour };
const PROPS = { crate: crateFiles };
const CONTENT = new URL("../content/", import.meta.url);

async function write(folder: string, file: string, bytes: Uint8Array): Promise<void> {
  await mkdir(new URL(folder, CONTENT), { recursive: true });
  await writeFile(new URL(`${folder}/${file}`, CONTENT), bytes);
  console.log(`${folder}/${file}: ${(gzipSync(bytes).length / 1000).toFixed(1)} kB gzipped`);
}

async function makeArt(names: readonly string[]): Promise<void> {
  const known = Object.keys({ ...FIGHTERS, ...STAGES, ...PROPS });
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    console.error(`There is no fighter, stage or prop "${unknown}". Choose from ${known.join(", ")}.`);
    process.exitCode = 1;
    return;
  }
  const wanted = ([name]: [string, unknown]) => names.length === 0 || names.includes(name);

  for (const [name, design] of Object.entries(FIGHTERS).filter(wanted)) {
    for (const [file, bytes] of await fighterFiles(name, design))
      await write(`fighters/${name}`, file, bytes);
  }
  for (const [name, design] of Object.entries(STAGES).filter(wanted)) {
    const layout = await readStageLayout(new URL(`stages/${name}/stage.json`, CONTENT));
    for (const [file, bytes] of await stageFiles(design, layout)) await write(`stages/${name}`, file, bytes);
  }
  for (const [name, files] of Object.entries(PROPS).filter(wanted)) {
    for (const [file, bytes] of await files()) await write(`props/${name}`, file, bytes);
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await makeArt(process.argv.slice(2));

import { readdir, readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { describe, expect, test } from "vitest";
import { STAGES } from "../../make-art.ts";
import { crateFiles } from "./crate.ts";
import { readStageLayout } from "./layout.ts";
import { stageFiles } from "./stage-files.ts";

const CONTENT = new URL("../../../content/", import.meta.url);
const MOST_GZIPPED_BYTES = { stage: 80_000, prop: 6_000 };

async function expectCommitted(folder, made, mostBytes) {
  const art = (await readdir(new URL(folder, CONTENT))).filter((file) => /\.(glb|png)$/.test(file));
  expect(art.sort()).toEqual([...made.keys()].sort());
  let gzipped = 0;
  for (const [file, bytes] of made) {
    const committed = await readFile(new URL(`${folder}/${file}`, CONTENT));
    expect(committed.equals(bytes), `${folder}/${file} is stale: run make-art.ts`).toBe(true);
    gzipped += gzipSync(bytes).length;
  }
  expect(gzipped).toBeLessThanOrEqual(mostBytes);
}

describe.each(Object.entries(STAGES))("%s", (name, design) => {
  const at = (file) => new URL(`stages/${name}/${file}`, CONTENT);
  const json = async (file) => JSON.parse(await readFile(at(file), "utf8"));
  async function nodesOf(file) {
    const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
    const { parser } = await loader.parseAsync(new Uint8Array(await readFile(at(file))).buffer, "");
    return parser.json.nodes.map((node) => node.name);
  }

  test("is committed as the generator makes it, and is light enough", async () => {
    const made = await stageFiles(design, await readStageLayout(at("stage.json")));
    await expectCommitted(`stages/${name}`, made, MOST_GZIPPED_BYTES.stage);
  }, 60_000);

  test("has every node and terrain material that its JSON files name", async () => {
    const { platforms, terrain, things } = await json("stage.json");
    const { motions = [] } = await json("look.json");
    const named = [...platforms, ...motions].flatMap(({ node }) => node ?? []);
    expect(await nodesOf("model.glb")).toEqual(expect.arrayContaining(named));
    const { materials } = await json("materials.json");
    for (const { material } of terrain) expect(materials).toHaveProperty(material);
    if (things) expect(await nodesOf("things.glb")).toEqual(expect.arrayContaining(Object.keys(things)));
  });
});

test("the crate is committed as the generator makes it, and is light enough", async () => {
  await expectCommitted("props/crate", await crateFiles(), MOST_GZIPPED_BYTES.prop);
});

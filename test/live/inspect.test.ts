import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { mapOf, objects, SHEET, tiles } from "../../src/assets/tiled/saving.fixture.ts";
import { trifulca } from "./product.fixture.ts";

const folder = mkdtempSync(join(tmpdir(), "trifulca-inspect-"));
mkdirSync(join(folder, "maps"));
afterAll(() => rmSync(folder, { recursive: true }));

function written(name, content) {
  writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  return join(folder, name);
}

test("a map is described, with a tileset from a folder above whose name is in another case", async () => {
  const tileset = written("Set.tsj", SHEET);
  const layers = [
    tiles([[1, 0, 2]]),
    { type: "group", name: "Play\u001b", layers: [objects([{ type: "exit" }, {}], { visible: false })] },
  ];
  const map = written("maps/a.tmj", mapOf(layers, { tilesets: [{ firstgid: 1, source: "..\\set.TSJ" }] }));
  expect((await trifulca(["inspect", map])).stdout.split("\n")).toEqual([
    "A Tiled map of 4 × 4 cells, each 16 × 16 pixels, with 2 tiles and 2 objects",
    "Tilesets: sheet",
    "Layers, from back to front:",
    "  Ground: 2 tiles",
    '  Play\ufffd/Things (hidden): 2 objects: 1 × "exit", 1 × rectangle',
    `Warning: ${tileset}: its image "sheet.png" is missing`,
    "",
  ]);
});

test.each([
  [
    "maps/b.tmj",
    mapOf([], { tilesets: [{ firstgid: 1, source: "gone.tsx" }] }),
    'its tileset "gone.tsx" is missing',
  ],
  ["c.glb", "glTF\u0002\0\0\0", "is cut short"],
  ["d.gltf", { asset: { version: "1.0" } }, "is not a glTF 2 model: its asset.version is missing or wrong"],
])("%s fails with one line", async (name, content, cause) => {
  const { code, stdout, stderr } = await trifulca(["inspect", written(name, content), "--json"]);
  expect([code, stdout, stderr.trim().split("\n")]).toEqual([1, "", [expect.stringContaining(cause)]]);
  expect(stderr).toContain(name);
});

test("a map of another orientation is refused, though the JSON still has its facts", async () => {
  const map = written("maps/e.tmj", mapOf([tiles([[1, 2]])], { orientation: "hexagonal" }));
  const { code, stdout, stderr } = await trifulca(["inspect", map, "--json"]);
  const error = `${map}: its orientation is "hexagonal", and only orthogonal maps are supported`;
  expect([code, stderr]).toEqual([1, `${error}\n`]);
  expect(JSON.parse(stdout)).toMatchObject({
    orientation: "hexagonal",
    tileWidth: 16,
    tiles: 2,
    objects: 0,
    error,
  });
});

import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { layerPieces, objectPieces } from "./index.ts";
import { IMAGES, randomMap } from "./random-map.fixture.ts";
import { mapOf, objects, read, SHEET, save, tiles, wayOfSaving } from "./saving.fixture.ts";

const packed = (compression, bytes) =>
  mapOf([
    { ...tiles([[1, 1]]), encoding: "base64", compression, data: Buffer.from(bytes).toString("base64") },
  ]);
const ZSTD = [0x28, 0xb5, 0x2f, 0xfd];
const nested = (depth) => (depth === 0 ? [] : [{ type: "group", layers: nested(depth - 1) }]);
const star = Array.from({ length: 101 }, (_, index) => ({
  x: 99 * Math.cos(index * 3.11),
  y: 99 * Math.sin(index * 3.11),
}));

// biome-ignore format: a case on each line
test.each([
  ['m: its orientation is "isometric", and only orthogonal maps are supported', mapOf([], { orientation: "isometric" })],
  ['m: its tileset "a\\\\b.tsx" is missing; it should be at "a/b.tsx"', mapOf([], { tilesets: [{ firstgid: 1, source: "a\\b.tsx" }] })],
  ['m: its template "coin.tx" is missing', mapOf([objects([{ template: "coin.tx" }])])],
  ["m is not a Tiled tileset but a map", mapOf([], { tilesets: [{ firstgid: 1, source: "m" }] })],
  ["m is not a Tiled map but a tileset", SHEET],
  ["m is not a Tiled map: it is empty", " \n"],
  ["m is not a Tiled map: it is neither XML nor a JSON object", "return { version = 1 }"],
  ["m is not a Tiled map", "<html/>"],
  ["m is not valid XML: Missing end tag for element layer (line 4, column 1)", "\n<map>\n<layer>\n</map>"],
  ["m is not valid XML: it declares entities", '<!DOCTYPE map [<!ENTITY a "b">]><map/>'],
  ["m is not valid XML: it declares entities", '<!DOCTYPE map [<!ENTITY a "b">]><map class="&a;"/>'],
  ["m is not valid XML: its elements are nested too deeply", `<map>${"<group>".repeat(1e5)}`],
  ["m: tilewidth must be a whole number, 1 or more, but is 0", mapOf([], { tilewidth: 0 })],
  ['m: layer "Things", object 7: x must be a number, but is "1,5"', mapOf([objects([{ id: 7, x: "1,5" }])])],
  ["object 7: y must be a number, but is null", mapOf([objects([{ id: 7, y: null }])])],
  ['m: layer "Ground": it uses tile 3, which is in none of the file\'s tilesets', mapOf([tiles([[3]])], { tilesets: [] })],
  ['m: layer "Ground": 1.5 is not the number of a tile', mapOf([tiles([[1.5]])])],
  ['m: layer "Ground": its size calls for 2 cells, but its data has 3', mapOf([tiles([[1, 2, 3]], { width: 2 })])],
  ['m: layer "Ground": its data is not valid base64', mapOf([tiles([[1]], { encoding: "base64", data: "?" })])],
  ['m: layer "Ground": compression is "lzma"; the choices are', packed("lzma", [1])],
  ["its zlib data is damaged", packed("zlib", deflateSync(Buffer.from([1, 0, 0, 0, 2, 0, 0, 0])).subarray(0, 8))],
  ["its zstd data is damaged", packed("zstd", [1, 2, 3, 4, 5, 6])],
  ["its size calls for 2 cells, but its data has more", packed("zlib", deflateSync(Buffer.alloc(1 << 26)))],
  ["its size calls for 2 cells, but its data has more", packed("zstd", [...ZSTD, 0xa0, 0, 0, 0, 0x70, 1, 0, 0])],
  ["its size calls for 2 cells, but its data has more", packed("zstd", [...ZSTD, 0, 0x38, ...Array(9999).fill([2, 0, 16, 0]).flat(), 1, 0, 0])],
  ["its size calls for 2 cells, but its data has 1", packed("zstd", [...ZSTD, 0x20, 4, 0x23, 0, 0, 0])],
  ["m: the map is too large: it is 5000 × 5000 tiles, and the limit is 16,777,216 cells", mapOf([], { width: 5000, height: 5000 })],
  ["its layers pass the limit of 16,777,216", mapOf(Array(5).fill({ type: "tilelayer" }), { width: 2048, height: 2048 })],
  ["no cell may be over 32,768 tiles from the origin", mapOf([tiles([[1]], { startx: 40_000 })], { infinite: true })],
  ["m: the map has more than 1,024 layers", mapOf(Array(1025).fill(objects([])))],
  ["the map has more than 100,000 objects", mapOf([objects(Array(100_001).fill({}))])],
  ["m: its groups are nested more than 32 deep", mapOf(nested(33))],
  ["it has 4,097 points, and the limit is 4,096", mapOf([objects([{ polygon: Array(4097).fill({ x: 0, y: 0 }) }])])],
  ['m: layer "Things", object 3: it crosses itself more than 1,024 times', mapOf([objects([{ id: 3, polygon: star }])])],
  ["m is too large: a map, its tilesets and its templates may have 32 MB together", new Uint8Array((32 << 20) + 1)],
])("%s", async (message, file) => {
  await expect(read({ m: file })).rejects.toThrow(message);
});

test("a tileset and a template that need each other are refused", async () => {
  const tileset = { firstgid: 1, source: "set" };
  const files = {
    m: mapOf([], { tilesets: [tileset] }),
    set: { ...SHEET, tiles: [{ id: 0, objectgroup: objects([{ template: "t" }]) }] },
    t: { type: "template", tileset, object: { gid: 1 } },
  };
  await expect(read(files)).rejects.toThrow("set needs itself");
});

test("a damaged file either reads and gives shapes, or is refused by name", async () => {
  const junk = fc.constantFrom(
    "",
    "0",
    "-1",
    "1e308",
    "0.5",
    "null",
    "[]",
    "{}",
    '"x"',
    "true",
    "99999999",
    "<",
    '"',
  );
  await fc.assert(
    fc.asyncProperty(
      randomMap(),
      wayOfSaving,
      fc.array(fc.tuple(fc.nat(), fc.nat(), junk), { minLength: 1, maxLength: 2 }),
      async (map, way, faults) => {
        const files = save(map, { ...way, text: "utf-8", data: way.data === "plain" ? "zlib" : way.data });
        for (const [which, where, text] of faults) {
          const path = Object.keys(files)[which % Object.keys(files).length];
          const parts = String(files[path]).split(/((?<==")[^"]*|(?<=: )[^\s,[{]+)/);
          parts[(where % parts.length) | 1] = text;
          files[path] = parts.join("");
        }
        const result = await read({ ...files, ...IMAGES }).catch((error) => error);
        if (result instanceof Error) {
          expect([result.constructor, result.message]).toEqual([
            Error,
            expect.stringMatching(/^(maps|sets|templates)\//),
          ]);
          return;
        }
        const pieces = result.layers.flatMap((layer) =>
          layer.cells ? layerPieces(layer) : (layer.objects ?? []).flatMap((object) => objectPieces(object)),
        );
        expect(pieces.flatMap(({ points }) => points.flat()).every(Number.isFinite)).toBe(true);
      },
    ),
    { numRuns: 300 },
  );
});

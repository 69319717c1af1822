import fc from "fast-check";
import { expect, test } from "vitest";
import { IMAGES, randomMap } from "./random-map.fixture.ts";
import {
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  mapOf,
  objects,
  read,
  SHEET,
  save,
  tiles,
  wayOfSaving,
} from "./saving.fixture.ts";

const listed = ({ cells }) => {
  const found = [];
  cells.forEach(({ tile }, column, row) => void found.push([column, row, tile.id]));
  return found;
};

test("a random map reads the same however it is saved", async () => {
  await fc.assert(
    fc.asyncProperty(randomMap(), wayOfSaving, async (map, way) => {
      const { files: _, ...expected } = await read({ ...save(map, {}), ...IMAGES });
      const { files: __, ...actual } = await read({ ...save(map, way), ...IMAGES });
      expect(actual).toEqual(expected);
      expect(actual.warnings).toEqual([]);
    }),
    { numRuns: 150 },
  );
});

test("a cell has its tile, its part of the sheet and its flips, whatever the hexagons' flag says", async () => {
  const sheet = { ...SHEET, firstgid: 5, margin: 2, spacing: 1, imagewidth: 52, imageheight: 40 };
  const data = [[5, 9 + FLIP_X + 2 ** 28, 0, (6 + FLIP_X + FLIP_Y + FLIP_DIAGONAL) | 0]];
  const [{ cells }] = (await read({ m: mapOf([tiles(data)], { tilesets: [sheet] }) })).layers;
  expect(cells.at(1, 0)).toMatchObject({ flipX: true, flipY: false, flipDiagonal: false });
  expect(cells.at(1, 0).tile).toMatchObject({ id: 4, picture: { x: 19, y: 19, width: 16, height: 16 } });
  expect(cells.at(3, 0)).toMatchObject({ tile: { id: 1 }, flipX: true, flipY: true, flipDiagonal: true });
  expect([cells.count, cells.at(2, 0), cells.at(0, 16), cells.at(-1, 0)]).toEqual([
    3,
    undefined,
    undefined,
    undefined,
  ]);
});

test("zstd data of several compressed blocks, as the zstd program wrote it", async () => {
  const data = "KLUv/aQAcQIAJAEA4AEAAAACAAAAAwAAAAQAAAAFAAAABgAAAAcAAAABAIT/fz6dRQAACAIBAPzwDoQYxY9C";
  const layer = { type: "tilelayer", width: 200, height: 200, encoding: "base64", compression: "zstd", data };
  const ids = listed((await read({ m: mapOf([layer]) })).layers[0]).map(([, , id]) => id);
  expect(ids).toEqual(Array.from({ length: 200 * 200 }, (_, index) => index % 7));
});

test("an infinite map's islands may lie far apart, and its bounds hold them", async () => {
  const chunk = (x, y, gid) => ({ x, y, width: 2, height: 1, data: [0, gid] });
  const layer = { type: "tilelayer", chunks: [chunk(30_000, 30_000, 2), chunk(-30_000, -16, 1)] };
  const empty = { type: "tilelayer", width: 9000, height: 9000, data: [] };
  const map = await read({ m: mapOf([layer, empty], { infinite: true }) });
  expect(listed(map.layers[0])).toEqual([
    [-29_999, -16, 0],
    [30_001, 30_000, 1],
  ]);
  expect(map.bounds).toEqual({ x: -29_999 * 16, y: -256, width: 60_001 * 16, height: 30_017 * 16 });
});

test("groups hand their looks down to their layers, and their offsets to objects", async () => {
  const inner = objects([{ x: 1, y: 2 }], { offsetx: 10, opacity: 0.5, tintcolor: "#80ff80", parallaxy: 3 });
  const looks = {
    offsetx: 100,
    offsety: 200,
    opacity: 0.5,
    tintcolor: "#80ff8080",
    parallaxy: 0.5,
    visible: false,
  };
  const group = {
    type: "group",
    name: "Outer",
    ...looks,
    layers: [{ type: "group", name: "Inner", layers: [inner] }],
  };
  expect((await read({ m: mapOf([group]) })).layers).toMatchObject([
    {
      ...{ groups: [{ name: "Outer" }, { name: "Inner" }], objects: [{ x: 111, y: 202 }] },
      ...{ visible: false, opacity: 0.25, tint: "#80804080", parallaxX: 1, parallaxY: 1.5 },
    },
  ]);
});

test("an object's own values come before its template's, and those before its tile's", async () => {
  const named = (values) => Object.entries(values).map(([name, value]) => ({ name, type: "int", value }));
  const map = await read({
    "maps/m.tmj": mapOf([
      objects([
        { template: "../t/coin.tj", type: "", properties: named({ a: 3 }) },
        { template: "../t/coin.tj", gid: 1, name: "own" },
      ]),
    ]),
    "t/coin.tj": {
      tileset: { firstgid: 1, source: "set.tsj" },
      object: { gid: 2, name: "coin", width: 32, height: 8, properties: named({ a: 2, b: 2 }) },
    },
    "t/set.tsj": {
      ...SHEET,
      name: "loot",
      tiles: [{ id: 1, class: "pickup", properties: named({ a: 1, b: 1, c: 1 }) }],
    },
  });
  const [inherited, overridden] = map.layers[0].objects;
  expect(inherited).toMatchObject({
    name: "coin",
    class: "pickup",
    shape: "tile",
    width: 32,
    properties: { a: 3, b: 2, c: 1 },
  });
  expect(overridden).toMatchObject({
    name: "own",
    class: "",
    cell: { tile: { id: 0, tileset: { name: "sheet" } } },
  });
  expect(map.files).toEqual(["maps/m.tmj", "t/coin.tj", "t/set.tsj"]);
});

test("properties have their types, and a file's path counts from the file that names it", async () => {
  const { properties } = await read({
    "maps/m.tmx": `<map width="1" height="1" tilewidth="8" tileheight="8"><properties>
      <property name="text" value="12"/><property name="int" type="int" value="-12"/>
      <property name="bool" type="bool" value="false"/><property name="lines">a\r\n b</property>
      <property name="tune" type="file" value="..\\music\\a.json"/><property name="none" type="file" value=""/>
      <property name="lift" type="class" propertytype="Lift">
        <properties><property name="speed" type="float" value="1.5"/></properties></property>
      <property name="stops" type="list"><item type="object" value="4"/><item value="x"/></property>
    </properties></map>`,
  });
  expect(properties).toEqual({
    text: "12",
    int: -12,
    bool: false,
    lines: "a\n b",
    tune: "music/a.json",
    none: "",
    lift: { speed: 1.5 },
    stops: [4, "x"],
  });
  expect(properties.constructor).toBeUndefined();
});

test("a map from Tiled 0.9 has a document type, no sizes for its images, and x and y for an offset", async () => {
  const embedded = Buffer.from(IMAGES["art/wide.png"]).toString("base64");
  const map = await read({
    "m.tmx": `<?xml version="1.0"?><!DOCTYPE map SYSTEM "map.dtd">
      <map version="1.0" orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="art/sheet.png" trans="FF00FF"/></tileset>
        <tileset firstgid="50"><tile id="0"><image format="png"><data encoding="base64">${embedded}</data></image></tile></tileset>
        <layer><data encoding="csv">6,50,</data></layer><imagelayer x="3" y="4"/>
        <objectgroup><object gid="50" x="0" y="0"/></objectgroup></map>`,
    ...IMAGES,
  });
  const [{ cells }, image, things] = map.layers;
  expect(cells.at(0, 0).tile.picture).toMatchObject({ x: 16, y: 16, image: { transparent: "#ff00ff" } });
  expect(cells.at(1, 0).tile.picture.image.embedded).toEqual(IMAGES["art/wide.png"]);
  expect([image.offsetX, image.offsetY, things.objects[0].width, things.objects[0].height]).toEqual([
    3, 4, 34, 10,
  ]);
});

test("a tile of a collection can be a part of an image", async () => {
  const tile = { id: 7, image: "a.png", imagewidth: 64, imageheight: 64, x: 8, y: 4, width: 20, height: 30 };
  const map = await read({ m: mapOf([tiles([[8]])], { tilesets: [{ firstgid: 1, tiles: [tile] }] }) });
  expect(map.layers[0].cells.at(0, 0).tile).toMatchObject({ width: 20, height: 30, picture: { x: 8, y: 4 } });
});

test("a path is found in another case, and one from its maker's disk beside the map", async () => {
  const map = await read({
    "maps/m": mapOf([], { tilesets: [{ firstgid: 1, source: "C:\\Users\\me\\set.tsj" }] }),
    "maps/set.tsj": { ...SHEET, image: "./../ART/Se\u0301.PNG" },
    "art/s\u00e9.png": "",
  });
  expect(map.files).toEqual(["art/s\u00e9.png", "maps/m", "maps/set.tsj"]);
  expect(map.warnings).toEqual(['maps/m: "C:/Users/me/set.tsj" is out of reach, so maps/set.tsj is used']);
});

test("a missing image, a lost tile and an unknown kind of layer are only warnings", async () => {
  const map = await read({ m: mapOf([tiles([[1, 17]]), { type: "voxels", name: "New" }]) });
  expect(map.layers[0].cells.count).toBe(2);
  expect(map.warnings).toEqual([
    'm: its image "sheet.png" is missing',
    'm: the map uses tiles that the tileset "sheet" does not have',
    'm: layer "New": its type "voxels" is unknown, so it is left out',
  ]);
});

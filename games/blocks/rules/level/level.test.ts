import { testWorld } from "trifulca/testing";
import { expect, test } from "vitest";
import { partsOf, withFiles, withMap } from "../blocks.fixture.ts";

const TILES = `<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="3" columns="3">
  <image source="t.png" width="48" height="16"/>
  <tile id="1"><objectgroup><object id="1" y="8" width="16" height="8"/></objectgroup></tile>
  <tile id="2" type="spikes"/></tileset>`;

/** Rows of 8 cells: `#` is a whole tile, `_` its lower half, and `^` spikes. */
const layer = (name, rows, more = "") => {
  const cells = [...rows.join("").padStart(48, ".")].map((cell) => ".#_^".indexOf(cell));
  return `<layer name="${name}" width="8" height="6" ${more}><data encoding="csv">${cells}</data></layer>`;
};
const tmx = (...parts) =>
  `<map orientation="orthogonal" width="8" height="6" tilewidth="16" tileheight="16">${TILES}${parts.join("")}</map>`;
const objects = (...each) => `<objectgroup name="Things">${each.join("")}</objectgroup>`;
const levelOf = async (...parts) => (await withFiles({ "a.tmx": tmx(...parts) })).content.levels[0];
const GROUND = layer("Tile Layer 1", ["########"]);

test.each([
  ["Tile Layer 2", true],
  ["Platforms", true],
  ["Background", false],
  ["bg_walls", false],
  ["treeDecorations", false],
  ["Coins", false],
  ["Lava", false],
  ["Backyard", true],
])("a tile layer named %s is solid: %s", async (name, isSolid) => {
  const { walls } = await levelOf(GROUND, layer(name, ["...#....", "........"]));
  expect(walls).toHaveLength(isSolid ? 2 : 1);
});

test("a hidden layer is not solid, unless it is the collision layer, which then stands alone", async () => {
  const block = (name) => layer(name, ["...#....", "........"], 'visible="0"');
  expect((await levelOf(GROUND, block("Draft"))).walls).toMatchObject([{ isPainted: true }]);
  expect((await levelOf(GROUND, block("Collision"))).walls).toMatchObject([{ isPainted: false }]);
});

test("a block starts on a tile's collision shape, and not on spikes", async () => {
  const { starts, things, mode } = await levelOf(layer("Level", ["^^......", "##______"]));
  expect(starts.every(({ x, y }) => x > 2.5 && y === -5.5)).toBe(true);
  expect([things.map(({ kind }) => kind), mode]).toEqual([["hazard"], "roam"]);
});

test("a spawn point in a wall or in the air is moved to the ground", async () => {
  for (const y of [8, 88]) {
    const { starts } = await levelOf(
      GROUND,
      objects(`<object id="1" name="Player" x="64" y="${y}"><point/></object>`),
    );
    expect(starts[0]).toEqual({ x: 4, y: -5 });
  }
});

test.each([
  ["nothing", []],
  ["one full layer", [layer("Ground", Array(6).fill("########"))]],
  [
    "only a wall at its top",
    [objects('<object id="1" type="wall" x="-64" y="-64" width="16" height="16"/>')],
  ],
])("a map with %s gets a floor", async (_, parts) => {
  const play = testWorld(await withFiles({ "a.tmx": tmx(...parts) }));
  play.hold(0, { move: { x: 1, y: 0 } });
  play.run(120);
  const { at, progress } = partsOf(play.world);
  expect([at.y, progress.deaths]).toEqual([-5.5, 0]);
  expect(at.x).toBeLessThan(8);
});

test("every map in any folder is a level, and other JSON is not", async () => {
  const json = JSON.stringify({
    orientation: "orthogonal",
    width: 4,
    height: 4,
    tilewidth: 8,
    tileheight: 8,
    layers: [],
    tilesets: [],
  });
  const { content } = await withFiles({
    "levels/b.tmx": tmx(),
    "more/a.json": json,
    "music.json": '{"layers":[]}',
  });
  expect(content.levels.map(({ name }) => name)).toEqual(["b", "more/a"]);
  await expect(withFiles({ "a.tmx": tmx(), "a.json": json })).rejects.toThrow(
    'a.tmx: a.json is already the level "a"',
  );
  await expect(withFiles({})).rejects.toThrow("no Tiled map");
});

test.each([
  [
    (map) => [map.lever(1, 1, "gate"), map.door(2, 2, 3, 3, "gaet")],
    'yard.tmx: layer "Things", object 2: no plate, timer or lever has the circuit "gaet"; did you mean "gate"?',
  ],
  [
    (map) => map.timer(1, 1, "a", "soon"),
    'object 1: the property "seconds" must be a number from 0.5 to 3600, but is "soon"',
  ],
  [
    (map) => map.platform(1, 2, 3, { by: Array(16).fill([1, 1]) }),
    "object 2: its path has 17 points, and the most is 16",
  ],
  [
    (map) => map.platform(1, 2, 3, { by: [[1, 1]], path: 9 }),
    'object 2: the property "path" must be a polyline or polygon of this map, and "9" is not',
  ],
  [(map) => [map.zone("a", 0, 9), map.zone("a", 9, 20)], 'object 2 "a": a zone needs a name of its own'],
])("mistake %# is named", async (draw, message) => {
  await expect(withMap(draw, { tag: true })).rejects.toThrow(message);
});

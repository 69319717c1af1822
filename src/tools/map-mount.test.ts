import { mkdir, truncate, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { readTiledMap } from "../assets/tiled/read-map.ts";
import { mapOf, SHEET, tiles } from "../assets/tiled/saving.fixture.ts";
import { tempFolder } from "../server/accounts/visitor.fixture.ts";
import { mountMap } from "./map-mount.ts";

const MAP = "art/maps/cave.tmj";
const using = (source, rest = {}) =>
  mapOf([tiles([[1, 2]])], { tilesets: [{ firstgid: 1, source }], ...rest });

async function written(files) {
  const root = await tempFolder();
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(root, name)), { recursive: true });
    await writeFile(join(root, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  return root;
}

test.each([
  ["beside it", "set.tsj", "art/maps", "dev/cave.tmj", "dev"],
  ["in a folder above, in another case", "..\\SETS\\set.tsj", "art/sets", "dev/maps/cave.tmj", "dev/SETS"],
  [
    "reached by going up and back",
    "../../art/maps/set.tsj",
    "art/maps",
    "dev/art/maps/cave.tmj",
    "dev/art/maps",
  ],
  ["beside it, though named elsewhere", "../Downloads/set.tsj", "art/maps", "dev/cave.tmj", "dev"],
  ["beside it, though named on another machine", "D:/art/set.tsj", "art/maps", "dev/cave.tmj", "dev"],
])("a map is mounted with a tileset %s, and nothing else", async (_, source, folder, mapPath, mountedIn) => {
  const root = await written({
    [MAP]: using(source),
    [`${folder}/set.tsj`]: SHEET,
    [`${folder}/sheet.png`]: "pixels",
    [`${folder}/diary.png`]: "private",
  });
  const { assets, path } = await mountMap(join(root, MAP));
  expect(path).toBe(mapPath);
  expect(assets.paths).toEqual([path, `${mountedIn}/set.tsj`, `${mountedIn}/sheet.png`].sort());
  expect((await readTiledMap(assets, path)).files).toEqual(assets.paths);
  expect(await assets.text(`${mountedIn}/sheet.png`)).toBe("pixels");
});

test("a file that is named as an image, but is none, is left out", async () => {
  const root = await written({
    [MAP]: using("set.tsj"),
    "art/maps/set.tsj": { ...SHEET, image: "../../notes.json" },
    "notes.json": { private: true },
  });
  const { assets, warnings } = await mountMap(join(root, MAP));
  expect(assets.paths).toEqual(["dev/art/maps/cave.tmj", "dev/art/maps/set.tsj"]);
  expect(warnings).toEqual([expect.stringContaining("cave.tmj: ../../notes.json is left out")]);
});

test.each([
  [using("set.tsj", { orientation: "isometric" }), 'cave.tmj: its orientation is "isometric"'],
  [using("../gone.tsx"), 'cave.tmj: its tileset "../gone.tsx" is missing'],
  [using("D:/gone.tsx"), "absolute paths are not followed"],
  [
    using("set.tsj", { width: 9000, height: 9000 }),
    "cave.tmj: the map is too large: it is 9000 × 9000 tiles",
  ],
  [SHEET, "cave.tmj is not a Tiled map but a tileset"],
])("a map is refused with the file and the cause: %#", async (map, message) => {
  const root = await written({ [MAP]: map, "art/maps/set.tsj": SHEET });
  await expect(mountMap(join(root, MAP))).rejects.toThrow(message);
});

test("images past the limit are refused", async () => {
  const root = await written({
    [MAP]: using("set.tsj"),
    "art/maps/set.tsj": SHEET,
    "art/maps/sheet.png": "",
  });
  await truncate(join(root, "art/maps/sheet.png"), 257 << 20);
  await expect(mountMap(join(root, MAP))).rejects.toThrow(
    "cave.tmj is too large: with sheet.png, it and its files are over 256 MB",
  );
});

// Comparisons with Tiled's own renderer need `tiled` and `tmxrasterizer`, and skip without them.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { decode, encode } from "fast-png";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { layerPieces, objectPieces } from "../../src/assets/tiled/index.ts";
import { IMAGES, randomMap } from "../../src/assets/tiled/random-map.fixture.ts";
import { assetsOf, mapOf, objects, read, SHEET, save, tiles } from "../../src/assets/tiled/saving.fixture.ts";
import { folderAssets } from "../../src/server/folder-assets.ts";
import { hasSamples, SAMPLES, samplesOf } from "../samples.fixture.ts";
import { launchBrowser } from "./browser.fixture.ts";
import { openPainterPage } from "./painter.fixture.ts";

const folder = mkdtempSync(join(tmpdir(), "trifulca-tiled-"));
const QT = {
  env: { ...process.env, QT_QPA_PLATFORM: "offscreen", XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder },
  stdio: "pipe",
};
const hasTiled = ["tiled", "tmxrasterizer"].every(
  (program) => spawnSync(program, ["--version"], QT).status === 0,
);

let browser;
let tab;
beforeAll(async () => {
  browser = await launchBrowser();
  tab = await openPainterPage(browser);
});
afterAll(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const show = (files) => tab.open(assetsOf(files), Object.keys(files)[0]);
const square = (side, x = 0, y = 0) => ({ x, y, width: side, height: side });
const hexAt = ({ data, width }, x, y) =>
  Buffer.from(data.subarray((y * width + x) * 4).subarray(0, 4)).toString("hex");
const paint = async (view, options) => decode(await tab.paint(view, options));
const coloursOf = ({ data }) =>
  [...new Set(new Uint32Array(data.slice().buffer))]
    .map((pixel) => Buffer.from(Uint32Array.of(pixel).buffer).toString("hex"))
    .sort();

const [RED, GREEN, BLUE, CLEAR] = ["ff0000ff", "00ff00ff", "0000ffff", "00000000"];
/** Tile 6 is green, tile 16 is blue, and the rest are red. */
const sheet = encode({
  ...square(64),
  data: Buffer.from(
    Array.from(
      { length: 64 * 64 },
      (_, at) => ({ 5: GREEN, 15: BLUE })[(at >> 10) * 4 + ((at & 63) >> 4)] ?? RED,
    ).join(""),
    "hex",
  ),
});

test("tiles show no seam and none of their neighbours on the sheet, at any zoom or angle", async () => {
  await show({
    m: mapOf([tiles(Array(200).fill(Array(200).fill(6)), { offsetx: 0.3 })]),
    "sheet.png": sheet,
  });
  for (const zoom of [0.13, 0.37, 0.77, 1, 1.31, 2.9]) {
    for (const options of [{ smooth: false }, { smooth: true }]) {
      const view = square(300 / zoom, 490.37, 470.81);
      expect(coloursOf(await paint(view, { zoom, ...options })), `zoom ${zoom}`).toEqual([GREEN]);
    }
  }
  const turned = await paint(square(300, 400, 400), { zoom: 1.3, turn: 0.2, smooth: true });
  const middle = Array.from({ length: 200 * 200 }, (_, at) =>
    hexAt(turned, 95 + (at % 200), 95 + Math.floor(at / 200)),
  );
  expect([...new Set(middle)]).toEqual([GREEN]);
});

test("nor do tile objects that lie side by side", async () => {
  const wall = Array.from({ length: 400 }, (_, at) => ({
    gid: 6,
    x: (at % 20) * 16,
    y: Math.floor(at / 20) * 16,
    rotation: 90,
  }));
  await show({ m: mapOf([objects(wall)]), "sheet.png": sheet });
  for (const zoom of [0.77, 1.31]) {
    expect(coloursOf(await paint(square(200, 20.37, 30.81), { zoom, smooth: true }))).toEqual([GREEN]);
  }
});

test("an animation goes round by the time, in a layer and on an object", async () => {
  const animation = [
    { tileid: 5, duration: 100 },
    { tileid: 15, duration: 300 },
  ];
  const layers = [tiles([[1]]), objects([{ gid: 1, x: 16, y: 16 }])];
  await show({
    m: mapOf(layers, { tilesets: [{ ...SHEET, tiles: [{ id: 0, animation }] }] }),
    "sheet.png": sheet,
  });
  for (const [seconds, colour] of [
    [0, GREEN],
    [0.11, BLUE],
    [0.39, BLUE],
    [4.05, GREEN],
    [-0.1, BLUE],
  ]) {
    expect(coloursOf(await paint({ x: 0, y: 0, width: 32, height: 16 }, { seconds }))).toEqual([colour]);
  }
});

test.each([0, 3])(
  "an animation under another layer looks as if drawn afresh, with a tile offset of %d",
  async (x) => {
    const animation = [1, 2].map((tileid) => ({ tileid, duration: 100 }));
    const art = {
      ...SHEET,
      image: "art/sheet.png",
      transparentcolor: "#ff00ff",
      tileoffset: { x },
      tiles: [{ id: 0, animation }],
    };
    const layers = [tiles([[1, 4, 1]]), tiles([[5, 1, 0]], { opacity: 0.5 })];
    const files = { m: mapOf(layers, { tilesets: [art] }), ...IMAGES };
    await show(files);
    const afresh = await tab.paint(square(64), { seconds: 0.15 });
    await show(files);
    expect(await tab.paint(square(64), { seconds: 0 })).not.toEqual(afresh);
    expect(await tab.paint(square(64), { seconds: 0.15 })).toEqual(afresh);
  },
);

test("parallax counts from its origin, an image repeats, and chosen layers come without the background", async () => {
  const layers = [
    { type: "imagelayer", image: "sheet.png", repeatx: true, offsety: 32 },
    tiles([[6]], { parallaxx: 0.5 }),
  ];
  await show({ m: mapOf(layers, { backgroundcolor: "#102030", parallaxoriginx: 50 }), "sheet.png": sheet });
  const home = await paint(square(100));
  expect([hexAt(home, 0, 0), hexAt(home, 16, 0), hexAt(home, 64 + 20, 52), hexAt(home, 5, 97)]).toEqual([
    GREEN,
    "102030ff",
    GREEN,
    "102030ff",
  ]);
  const aside = await paint(square(100, -40), { layers: [1] });
  expect([19, 20, 35, 36].map((x) => hexAt(aside, x, 0))).toEqual([CLEAR, GREEN, GREEN, CLEAR]);
});

test("text wraps within its box, on the side that it is aligned to", async () => {
  const text = {
    text: "II II II",
    wrap: true,
    pixelsize: 20,
    color: "#0000ff",
    halign: "right",
    valign: "bottom",
  };
  await show({ m: mapOf([objects([{ x: 20, y: 0, width: 20, height: 100, text }])]) });
  const image = await paint(square(100));
  const inked = Array.from({ length: 100 * 100 }, (_, at) => [at % 100, Math.floor(at / 100)]).filter(
    (at) => hexAt(image, ...at) === BLUE,
  );
  expect(inked.length).toBeGreaterThan(30);
  expect(inked.filter(([x, y]) => x < 22 || x > 40 || y < 20)).toEqual([]);
  expect(Math.min(...inked.map(([, y]) => y))).toBeLessThan(45);
});

test.each([
  [{}, 'm: its image "sheet.png" is missing'],
  [{ "sheet.png": "not a picture" }, "sheet.png could not be loaded as an image"],
])("a missing or broken image is a warning and a placeholder", async (files, warning) => {
  await show({ m: mapOf([tiles([[6]])]), ...files });
  expect(await tab.page.evaluate(() => painter.warnings)).toEqual([expect.stringContaining(warning)]);
  expect(coloursOf(await paint(square(16)))).not.toContain(CLEAR);
});

test("an image that has changed its size since the tileset was saved is still drawn", async () => {
  const collection = {
    firstgid: 100,
    tiles: [{ id: 0, image: "sheet.png", imagewidth: 16, imageheight: 16 }],
  };
  await show({
    m: mapOf([tiles([[6, 100]])], { tilesets: [{ ...SHEET, imageheight: 16 }, collection] }),
    "sheet.png": sheet,
  });
  const image = await paint(square(32));
  expect([hexAt(image, 8, 8), hexAt(image, 17, 1), hexAt(image, 30, 14)]).toEqual([GREEN, RED, BLUE]);
});

test("Chromium gets the very same shapes from a map as Node", async () => {
  const shapes = ({ layers }, tiled) =>
    JSON.stringify(
      layers.map((layer) =>
        (layer.cells
          ? tiled.layerPieces(layer)
          : (layer.objects ?? []).flatMap((object) => tiled.objectPieces(object))
        ).map(({ points }) => points),
      ),
    );
  for (const map of fc.sample(randomMap(), 12)) {
    const files = { ...save(map, { format: "xml", data: "zstd" }), ...IMAGES };
    await show(files);
    expect(await tab.page.evaluate(`(${shapes})(map, tiled)`)).toBe(
      shapes(await read(files), { layerPieces, objectPieces }),
    );
  }
});

/** Tiled's picture of a map. The rasteriser cannot read templates, and would outline plain shapes. */
function reference(path) {
  const [copy, picture] = [join(folder, "copy.json"), join(folder, "reference.png")];
  execFileSync("tiled", ["--export-map", "json", "--detach-templates", "--embed-tilesets", path, copy], QT);
  const isArt = (object) => object.gid || object.text;
  const onlyArt = (key, value) => (key === "objects" ? value.filter(isArt) : value);
  writeFileSync(copy, JSON.stringify(JSON.parse(readFileSync(copy, "utf8"), onlyArt)));
  execFileSync("tmxrasterizer", ["--no-smoothing", copy, picture], QT);
  return decode(readFileSync(picture));
}

/** How many pixels differ by more than `slack` of 255 in some channel, once weighed by their alpha. */
async function differences(expected, x, y, slack) {
  const { width, height, data: theirs } = expected;
  const { data: ours } = await paint({ x, y, width, height }, { background: false });
  let count = 0;
  for (let at = 0; at < ours.length; at += 4) {
    let most = Math.abs(ours[at + 3] - theirs[at + 3]);
    for (let channel = at; channel < at + 3; channel++) {
      most = Math.max(most, Math.abs(ours[channel] * ours[at + 3] - theirs[channel] * theirs[at + 3]) / 255);
    }
    if (most > slack) count++;
  }
  return count;
}

describe.skipIf(!hasTiled)("beside Tiled's own renderer", () => {
  test("random maps look the same", async () => {
    for (const map of fc.sample(randomMap({ exact: true }), 25)) {
      const { "maps/level": level, ...rest } = { ...save(map, { format: "xml" }), ...IMAGES };
      const files = { "maps/level.tmx": level, ...rest };
      for (const [path, bytes] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeFileSync(join(folder, path), bytes);
      }
      await show(files);
      expect(await differences(reference(join(folder, "maps/level.tmx")), 0, 0, 4)).toBe(0);
    }
  });

  const orthogonal = samplesOf("tiled").filter(({ orientation }) => orientation === "orthogonal");
  test.skipIf(!hasSamples).each(orthogonal)("$file looks the same", async ({ file }) => {
    await tab.open(await folderAssets(SAMPLES), file);
    const { x, y } = await tab.page.evaluate(() => map.bounds);
    expect(await differences(reference(SAMPLES + file), x, y, 1)).toBe(0);
  });
});

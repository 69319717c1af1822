// Reads a large Tiled map in Node, and draws it in Chromium while the camera travels.
import { encode } from "fast-png";
import { chromium } from "playwright-core";
import { findChromium } from "../scripts/chromium.js";
import { layerPieces } from "../src/assets/tiled/index.ts";
import { assetsOf, mapOf, read, SHEET, save } from "../src/assets/tiled/saving.fixture.ts";
import { openPainterPage } from "../test/live/painter.fixture.ts";

const SIDE = 1000;
const FRAMES = 600;
const noise = (at) => Math.imul(Math.imul(at, 0x9e3779b1) ^ (at >> 7), 0x85ebca6b) >>> 16;

/** One tile in 15 is animated. */
const layer = (salt, percent, more = {}) => ({
  ...{ type: "tilelayer", width: SIDE, height: SIDE, ...more },
  data: Array.from({ length: SIDE * SIDE }, (_, at) =>
    noise(at + salt) % 100 < percent ? 1 + (noise(at) % 15) : 0,
  ),
});
const animation = [0, 15].map((tileid) => ({ tileid, duration: 200 }));
const map = mapOf([layer(1, 100, { parallaxx: 0.5 }), layer(2, 40), layer(3, 10), layer(4, 10)], {
  ...{ width: SIDE, height: SIDE },
  tilesets: [{ ...SHEET, tiles: [{ id: 0, animation }] }],
});
const sheet = encode({
  width: 64,
  height: 64,
  data: new Uint8Array(64 * 64 * 4).map((_, at) => noise(at) | 128),
});

async function timed(label, work) {
  const start = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(start);
  console.log(`${label}: ${Math.round((user + system) / 1000)} ms of processor time`);
  return result;
}

console.log(`${SIDE} × ${SIDE} cells of 16 pixels, in 4 layers`);
const files = { ...save(map, { format: "xml", data: "zlib" }), "sheet.png": sheet };
const csv = save(map, { format: "xml", data: "csv" });
const { layers } = await timed("read, zlib", () => read(files));
await timed("read, CSV", () => read(csv));
await timed("pieces of the layer that is 40% full", () => layerPieces(layers[1]));

const browser = await chromium.launch({
  executablePath: await findChromium(),
  args: ["--disable-background-networking", "--disable-component-update"],
});
const tab = await openPainterPage(browser);
await tab.open(assetsOf(files), "maps/level");
for (const zoom of [2.7, 1.3]) {
  const times = await tab.page.evaluate(
    ([zoom, frames]) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 1280, height: 720 });
      const context = canvas.getContext("2d");
      return Array.from({ length: frames }, (_, frame) => {
        const start = performance.now();
        const view = { x: 2000 + frame * 3.1, y: 2000 + frame, width: 1280 / zoom, height: 720 / zoom };
        context.reset();
        context.imageSmoothingEnabled = false;
        context.setTransform(zoom, 0, 0, zoom, -view.x * zoom, -view.y * zoom);
        globalThis.painter.draw(context, view, { seconds: frame / 60 });
        // Reading a pixel makes the browser finish the drawing.
        context.getImageData(0, 0, 1, 1);
        return performance.now() - start;
      });
    },
    [zoom, FRAMES],
  );
  times.sort((a, b) => a - b);
  const at = (share) => times[Math.floor(FRAMES * share)].toFixed(1);
  console.log(`draw 1280 × 720 at zoom ${zoom}: median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms`);
}
await browser.close();

// The map reader and the painter in a Chromium page with a strict content policy.
import { join } from "node:path";
import { build } from "vite";
import { ROOT } from "./product.fixture.ts";

const ENTRY = `
  import { listedAssets } from ${JSON.stringify(join(ROOT, "src/assets/assets.ts"))};
  import * as tiled from ${JSON.stringify(join(ROOT, "src/assets/tiled/index.ts"))};
  import { TiledPainter } from ${JSON.stringify(join(ROOT, "src/client/tiled/painter.ts"))};
  globalThis.tiled = tiled;
  globalThis.openMap = async (paths, path) => {
    const assets = listedAssets(paths, async (file) => new Uint8Array(await (await fetch("/files/" + file)).arrayBuffer()));
    globalThis.map = await tiled.readTiledMap(assets, path);
    globalThis.painter = await TiledPainter.load(assets, map);
  };`;

/** All the page's requests are answered from here. */
export async function openPainterPage(browser) {
  const plugin = {
    name: "entry",
    resolveId: (id) => (id === "\0entry" ? id : undefined),
    load: (id) => (id === "\0entry" ? ENTRY : undefined),
  };
  const { output } = await build({
    configFile: false,
    logLevel: "silent",
    plugins: [plugin],
    build: { write: false, rolldownOptions: { input: "\0entry" } },
  });
  let files;
  const page = await browser.newPage();
  await page.route("**/*", async (route) => {
    const path = decodeURIComponent(new URL(route.request().url()).pathname);
    const headers = { "content-security-policy": "default-src 'self'" };
    if (path === "/bundle.js") await route.fulfill({ contentType: "text/javascript", body: output[0].code });
    else if (path.startsWith("/files/"))
      await route.fulfill({ body: Buffer.from(await files.bytes(path.slice(7))) });
    else
      await route.fulfill({
        contentType: "text/html",
        headers,
        body: '<script type="module" src="/bundle.js"></script>',
      });
  });
  await page.goto("http://localhost/");
  return {
    page,
    /** Sets the page's `map` and `painter`. */
    async open(assets, path) {
      files = assets;
      await page.evaluate(([paths, path]) => openMap(paths, path), [assets.paths, path]);
    },
    /** A PNG file of a view. `layers` are indices. */
    async paint(view, { zoom = 1, turn = 0, smooth = false, ...options } = {}) {
      const url = await page.evaluate(
        ([view, zoom, turn, smooth, { layers, ...options }]) => {
          const size = { width: Math.floor(view.width * zoom), height: Math.floor(view.height * zoom) };
          const context = Object.assign(document.createElement("canvas"), size).getContext("2d");
          context.imageSmoothingEnabled = smooth;
          context.scale(zoom, zoom);
          context.translate(view.width / 2, view.height / 2);
          context.rotate(turn);
          context.translate(-view.x - view.width / 2, -view.y - view.height / 2);
          painter.draw(context, view, { ...options, layers: layers?.map((index) => map.layers[index]) });
          return context.canvas.toDataURL();
        },
        [view, zoom, turn, smooth, options],
      );
      return Buffer.from(url.split(",")[1], "base64");
    },
  };
}

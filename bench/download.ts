/**
 * What a cold page downloads for its first online match of Brawl.
 * Run with `npm run bench -- download [STAGE] [--files]`.
 */
import { parseArgs } from "node:util";
import { chromium } from "playwright-core";
import { findChromium } from "../scripts/chromium.js";
import { measureDownload } from "../test/live/download.fixture.ts";
import { serve } from "../test/live/product.fixture.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { files: { type: "boolean" } },
});
const [stage = "foundry"] = positionals;
const kB = (bytes: number): string => `${(bytes / 1000).toFixed(0).padStart(5)} kB`;

const executablePath = await findChromium();
const browser = await chromium.launch({
  executablePath,
  args: ["--enable-unsafe-swiftshader", "--disable-background-networking"],
});
const server = await serve();
try {
  console.log(`Chromium ${browser.version()}, ${stage}`);
  for (const from of ["link", "title"] as const) {
    for (const quality of ["basic", "full"] as const) {
      const files = await measureDownload(browser, server.url, { from, stage, quality });
      const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
      console.log(`${`${from}, ${quality}`.padEnd(20)}${kB(total)} in ${files.length} files`);
      if (!values.files) continue;
      for (const { path, bytes } of files.sort((a, b) => b.bytes - a.bytes))
        console.log(`  ${kB(bytes)} ${path}`);
    }
  }
} finally {
  await Promise.all([browser.close(), server.stop()]);
}

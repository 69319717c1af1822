/**
 * Photographs Brawl's stages for the stage select, or only those named, on a server that is running:
 * `npx tsx games/brawl/tools/take-stage-pictures.ts SERVER_URL CHROMIUM_PATH [NAME...]`.
 */
import { randomUUID } from "node:crypto";
import { readdir, writeFile } from "node:fs/promises";
import { chromium, type Page } from "playwright-core";

const STAGES = new URL("../content/stages/", import.meta.url);
const WINDOW = { width: 960, height: 540 };
const PICTURE = { width: 480, height: 270, mostBytes: 12_000 };
/** Long enough for the scenery to come and the camera to settle. */
const SETTLE_MS = 8000;

/** It runs in the page. Returns a WebP file in base 64, at the best quality that fits. */
async function shrink({ png, width, height, mostBytes }: typeof PICTURE & { png: string }): Promise<string> {
  const shot = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
  await shot.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const small = await createImageBitmap(shot, {
    resizeWidth: width,
    resizeHeight: height,
    resizeQuality: "high",
  });
  canvas.getContext("2d")?.drawImage(small, 0, 0);
  for (let percent = 90; percent > 0; percent -= 2) {
    const [, data = ""] = canvas.toDataURL("image/webp", percent / 100).split(",");
    if (atob(data).length <= mostBytes) return data;
  }
  throw new Error(`the picture does not fit in ${mostBytes} bytes`);
}

async function photograph(page: Page, server: string, name: string): Promise<Buffer> {
  // Four fighters who stand still spread the camera over the whole stage.
  const query = `room=${randomUUID().slice(0, 8)}&quality=basic&bots=3&botpick.level=still&set.hazards=0&set.stage=${name}`;
  await page.goto(new URL(`/play/brawl?${query}`, server).href);
  await page.locator(".brawl-card").first().waitFor();
  await page.addStyleTag({
    content: "body * { visibility: hidden !important } .brawl-canvas { visibility: visible !important }",
  });
  await page.waitForTimeout(SETTLE_MS);
  const png = (await page.screenshot()).toString("base64");
  return Buffer.from(await page.evaluate(shrink, { ...PICTURE, png }), "base64");
}

async function takePictures([server, executablePath, ...names]: readonly string[]): Promise<void> {
  const known = await readdir(STAGES);
  if (!server || !executablePath || names.some((name) => !known.includes(name))) {
    console.error(`Give a server's address, the path of Chromium, and any of ${known.join(", ")}.`);
    process.exitCode = 1;
    return;
  }
  const browser = await chromium.launch({
    executablePath,
    args: ["--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-component-update"],
  });
  try {
    const page = await browser.newPage({ viewport: WINDOW, bypassCSP: true });
    // Without a graphics card, drawing at full rate starves the page's connection.
    await page.addInitScript(
      "const ask = globalThis.requestAnimationFrame; globalThis.requestAnimationFrame = (draw) => setTimeout(() => ask(draw), 1000);",
    );
    page.setDefaultTimeout(120_000);
    for (const name of names.length > 0 ? names : known) {
      const picture = await photograph(page, server, name);
      await writeFile(new URL(`${name}/picture.webp`, STAGES), picture);
      console.log(`stages/${name}/picture.webp: ${(picture.length / 1000).toFixed(1)} kB`);
    }
  } finally {
    await browser.close();
  }
}

await takePictures(process.argv.slice(2));

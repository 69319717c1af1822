// Draws Blocks in Chromium with no GPU, in basic quality, and lists what its page downloads.
import { CHROMIUM_FLAGS, launchBrowser } from "../test/live/browser.fixture.ts";
import { serve } from "../test/live/product.fixture.ts";

const FRAMES = 150;
const CASES = [
  ["a level", "set.level=6-all-together", 1280, 720],
  ["the hub with 24 bots", "set.level=commons&bots=24", 1280, 720],
  ["a level", "set.level=6-all-together", 1920, 1080],
];

/** Runs in the page. `drawNow` draws frames back to back and forces out their pixels, so that nothing else is timed. */
function catchFrames() {
  const request = requestAnimationFrame;
  let [next, isTiming] = [() => {}, false];
  globalThis.requestAnimationFrame = (draw) => {
    next = draw;
    return isTiming ? 0 : request(draw);
  };
  globalThis.drawNow = (count) => {
    isTiming = true;
    const pen = document.querySelector(".tf-view canvas").getContext("2d");
    for (let frame = 0; frame < count; frame++) {
      next();
      pen.getImageData(0, 0, 1, 1);
    }
  };
  globalThis.countFrames = async (ms) => {
    let frames = 0;
    for (const endMs = performance.now() + ms; performance.now() < endMs; frames++)
      await new Promise(request);
    return frames;
  };
}

const [server, browser] = await Promise.all([
  serve(),
  launchBrowser({ args: [...CHROMIUM_FLAGS, "--disable-gpu"] }),
]);
try {
  for (const [index, [label, query, width, height]] of CASES.entries()) {
    const page = await browser.newPage({ viewport: { width, height } });
    await page.addInitScript(`globalThis.__name = (it) => it; (${catchFrames})()`);
    await page.goto(`${server.url}/play/blocks?room=bench${index}&name=Ana${index}&quality=basic&${query}`);
    await page.locator(".blocks-hud").waitFor();
    await page.evaluate("countFrames(2000)");
    const rate = (await page.evaluate("countFrames(4000)")) / 4;
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    const threadMs = async () =>
      1000 *
      (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value;
    const before = await threadMs();
    await page.evaluate(`drawNow(${FRAMES})`);
    const ms = ((await threadMs()) - before) / FRAMES;
    console.log(
      `${label}, ${width} × ${height}: ${ms.toFixed(1)} ms of processor time a frame; ${rate} frames a second`,
    );
    if (index === 0) {
      const bytes = await page.evaluate(
        "performance.getEntries().reduce((sum, it) => sum + (it.encodedBodySize ?? 0), 0)",
      );
      console.log(`downloaded: ${Math.round(bytes / 1000)} kB`);
    }
    await page.close();
  }
} finally {
  await Promise.all([browser.close(), server.stop()]);
}

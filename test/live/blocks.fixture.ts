// What a page of Blocks draws, read off its canvas as it is drawn.
import { COLOURS } from "../../games/blocks/rules/choices.ts";
import { cssOf } from "../../games/blocks/view/palette.ts";
import { openPage } from "./browser.fixture.ts";

/** Runs in the page. Each frame gets the top or foot of each rectangle in one of `colours`, in the canvas's pixels. */
function recordFrames(colours) {
  const pen = CanvasRenderingContext2D.prototype;
  const { fillRect, scale, translate } = pen;
  const frames = [];
  let camera = { x: 0, y: 0, scale: 1 };
  let justScaled = 0;
  Object.assign(globalThis, { drawn: frames });
  // The screen scales by (s, -s) and then moves to its camera, once a frame while it is undivided.
  pen.scale = function (x, y) {
    justScaled = this.canvas.isConnected && x === -y && x > 2 ? x : 0;
    scale.call(this, x, y);
  };
  pen.translate = function (x, y) {
    if (justScaled) camera = { x: -x, y: -y, scale: justScaled };
    if (justScaled) frames.push({ atMs: performance.now(), camera, zone: trifulca?.guest.match?.world.zone });
    justScaled = 0;
    translate.call(this, x, y);
  };
  pen.fillRect = function (x, y, width, height) {
    const name = this.canvas.isConnected && colours[this.fillStyle];
    const matrix = name && this.getTransform();
    // Markers are drawn with y down, and dust is small.
    if (name && matrix.d < 0 && width > 0.5) {
      const inWorld = (up) => {
        const pixel = matrix.transformPoint({ x: x + width / 2, y: up });
        return {
          x: camera.x + (pixel.x - this.canvas.width / 2) / camera.scale,
          y: camera.y - (pixel.y - this.canvas.height / 2) / camera.scale,
        };
      };
      frames.at(-1)[name] ??= { ...inWorld(y), top: inWorld(y + height).y, opacity: this.globalAlpha };
    }
    fillRect.call(this, x, y, width, height);
  };
}

/** Opens a page whose `drawn` lists frames, each with the foot `{ x, y }` and `top` of `red`, `blue` and `ferry` in units. */
export async function openBlocks(browser, url) {
  const colours = { [cssOf(COLOURS.red)]: "red", [cssOf(COLOURS.blue)]: "blue", "#dfe6f0": "ferry" };
  const page = await openPage(browser, `${url}&quality=basic`, (page) => page.addInitScript(recordFrames, colours));
  await page.locator(".blocks-hud").waitFor();
  return page;
}

/** Waits until `isMet(frame, value)` holds for a frame that has just been drawn. */
export function untilDrawn(page, isMet, value) {
  return page.waitForFunction(`(${isMet})(drawn.at(-1), ${JSON.stringify(value)})`, undefined, { timeout: 60_000 });
}

/** Walks a block to `x`, hopping if asked to, with keys that the page presses itself, so that it can stop in time. */
export function walk(page, name, x, { hops = false } = {}) {
  return page.evaluate(
    async ([name, goal, hops]) => {
      const hold = (code, isDown) => dispatchEvent(new KeyboardEvent(isDown ? "keydown" : "keyup", { code }));
      const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
      const gap = () => goal - drawn.findLast((frame) => frame[name])[name].x;
      for (let tries = 0; tries < 100 && Math.abs(gap()) > 0.3; tries++) {
        const way = Math.sign(gap());
        const key = way > 0 ? "ArrowRight" : "ArrowLeft";
        hold(key, true);
        const untilMs = performance.now() + 20_000;
        do {
          hold("Space", hops && gap() * way > 6 && performance.now() % 800 < 600);
          await pause(20);
        } while (gap() * way > 1.6 && performance.now() < untilMs);
        await pause(25);
        hold(key, false);
        await pause(180);
      }
    },
    [name, x, hops],
  );
}

/** The frames that a page draws while `work` runs. */
export async function framesDuring(page, work) {
  const first = await page.evaluate(() => drawn.length);
  await work();
  return page.evaluate((first) => drawn.slice(first), first);
}

// What a page of Blocks draws, read off its canvas as it is drawn.
import { COLOURS } from "../../games/blocks/rules/choices.ts";
import { cssOf } from "../../games/blocks/view/palette.ts";
import { openPage } from "./browser.fixture.ts";
import { eventually } from "./product.fixture.ts";

/** Runs in the page. Each frame gets the top or foot of each rectangle in one of `colours`, in the canvas's pixels. */
function recordFrames(colours) {
  const pen = CanvasRenderingContext2D.prototype;
  const { fillRect, scale, translate } = pen;
  const frames = [];
  let camera = { x: 0, y: 0, scale: 1 };
  let justScaled = 0;
  let atMs = 0;
  const request = requestAnimationFrame;
  globalThis.requestAnimationFrame = (draw) =>
    request((time) => {
      atMs = performance.now();
      draw(time);
    });
  Object.assign(globalThis, { drawn: frames });
  // The screen scales by (s, -s) and then moves to its camera, once a frame while it is undivided.
  pen.scale = function (x, y) {
    justScaled = this.canvas.isConnected && x === -y && x > 2 ? x : 0;
    scale.call(this, x, y);
  };
  pen.translate = function (x, y) {
    if (justScaled) camera = { x: -x, y: -y, scale: justScaled };
    if (justScaled) frames.push({ atMs, camera, zone: globalThis.trifulca?.guest.match?.world.zone });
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
      frames.at(-1)[name] ??= { ...inWorld(y), top: inWorld(y + height).y };
    }
    fillRect.call(this, x, y, width, height);
  };
}

/** Opens a page whose `drawn` lists frames, each with the foot `{ x, y }` and `top` of `red`, `blue` and a first circuit's `lift` in units. */
export async function openBlocks(browser, url, options?) {
  const colours = { [cssOf(COLOURS.red)]: "red", [cssOf(COLOURS.blue)]: "blue", "#ffb347": "lift" };
  const page = await openPage(
    browser,
    `${url}&quality=basic`,
    (page) => page.addInitScript(recordFrames, colours),
    options,
  );
  await page.locator(".blocks-hud").waitFor();
  return page;
}

/** Waits until `isMet(frame)` holds for the frame that has just been drawn. */
export function untilDrawn(page, isMet) {
  return eventually(async () => isMet(await page.evaluate(() => drawn.at(-1))), 30_000).toBe(true);
}

/** Runs right until the page's block is past `x`, hopping over what stops it. The page presses the keys, to stop in time. */
export function runTo(page, x) {
  return page.evaluate(async (goal) => {
    const hold = (code, isDown) => dispatchEvent(new KeyboardEvent(isDown ? "keydown" : "keyup", { code }));
    const own = () => {
      const { world } = trifulca.guest.match;
      const named = (wanted) => world.schema.components.find(({ name }) => name === wanted);
      const [[, { x }, { vx }]] = world.query(named("position"), named("movable"), named("legs"));
      return { x, vx, tick: world.tick };
    };
    hold("ArrowRight", true);
    let jumpedTick = own().tick;
    for (let now = own(); now.x < goal; now = own()) {
      if (now.vx < 2 && now.tick > jumpedTick + 40) {
        jumpedTick = now.tick;
        hold("Space", true);
      } else if (now.tick > jumpedTick + 25) hold("Space", false);
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    for (const code of ["ArrowRight", "Space"]) hold(code, false);
  }, x);
}

/** The frames that each page draws while `work` runs. */
export async function framesDuring(pages, work) {
  const firsts = await Promise.all(pages.map((page) => page.evaluate(() => drawn.length)));
  await work();
  return Promise.all(pages.map((page, index) => page.evaluate((first) => drawn.slice(first), firsts[index])));
}

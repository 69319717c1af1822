import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { findChromium } from "../../scripts/chromium.js";

export const CHROMIUM_FLAGS = [
  "--enable-unsafe-swiftshader",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-first-run",
  "--disable-quic",
  "--allow-loopback-in-peer-connection",
  // The others are pages of the browser's own, which each window would load at the cost of most of a second.
  "--disable-features=WebRtcHideLocalIpsWithMdns,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
];

export async function launchBrowser(options = {}) {
  return chromium.launch({ executablePath: await findChromium(), args: CHROMIUM_FLAGS, ...options });
}

/** Runs in the page. With no graphics card, one page that draws as fast as it can takes every core. */
export function limitFrames(everyMs) {
  const request = globalThis.requestAnimationFrame.bind(globalThis);
  const waiting = new Map();
  let count = 0;
  const flush = (atMs) => {
    for (const [id, callback] of [...waiting]) if (waiting.delete(id)) callback(atMs);
  };
  setInterval(() => waiting.size > 0 && request(flush), everyMs);
  globalThis.requestAnimationFrame = (callback) => waiting.set(++count, callback) && count;
  globalThis.cancelAnimationFrame = (id) => waiting.delete(id);
}

/** Runs in the page. The view and its shaders still run, but no triangle is filled, which is most of a core's work. */
export function withoutDrawing() {
  for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"])
    WebGL2RenderingContext.prototype[name] = () => {};
}

/**
 * Opens a small page of its own for one test. The test fails if the page throws, breaks its content policy
 * or asks a host outside its `origins` for anything. It draws 10 frames a second, or Brawl 4, unless `framesPerSecond` is among the options.
 * WebGL stays blank unless the options have `draws`, and there is no audio unless they have `sounds`.
 */
export async function openPage(
  browser,
  url,
  prepare = async (_page) => {},
  {
    framesPerSecond = url.includes("/brawl") ? 4 : 10,
    origins = [new URL(url).origin],
    draws = false,
    sounds = false,
    ...options
  } = {},
) {
  const page = await browser.newPage({ viewport: { width: 480, height: 270 }, ...options });
  if (framesPerSecond < 60) await page.addInitScript(limitFrames, 1000 / framesPerSecond);
  if (!draws) await page.addInitScript(withoutDrawing);
  if (!sounds) await page.addInitScript("delete globalThis.AudioContext");
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on(
    "console",
    (message) => /Content Security Policy/.test(message.text()) && problems.push(message.text()),
  );
  page.on("request", (request) => {
    if (!origins.includes(new URL(request.url()).origin) && !request.url().startsWith("data:")) {
      problems.push(`it asked for ${request.url()}`);
    }
  });
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  await prepare(page);
  await page.goto(url);
  return page;
}

/** Waits until the page is in a match, past this tick. */
export function reachTick(page, tick) {
  const isThere = (least) =>
    globalThis.trifulca?.guest.match?.started && trifulca.guest.match.world.tick > least;
  return page.waitForFunction(isThere, tick, { timeout: 60_000, polling: 50 });
}

/** The fighter in a seat, as the page's world has it now. */
export function bodyOn(page, seat) {
  return page.evaluate((seat) => {
    const { world } = trifulca.guest.match;
    const Body = world.schema.components.find(({ name }) => name === "body");
    return world.get(world.player(seat).entity, Body).toJSON();
  }, seat);
}

/** The kind of link that the page is sending on. */
export function linkOn(page) {
  return page.evaluate(() => globalThis.trifulca?.guest.session.active?.link.kind);
}

import { join } from "node:path";
import { testMatch } from "trifulca/testing";
import { build } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { brawl } from "../../games/brawl/rules/brawl.fixture.ts";
import { recorder } from "../../games/brawl/view/sound/soundtrack.fixture.ts";
import { launchBrowser, openPage, reachTick } from "./browser.fixture.ts";
import { eventually, ROOT, serve, soakTest } from "./product.fixture.ts";

let server;
let browser;
beforeAll(async () => {
  [server, browser] = await Promise.all([
    serve(["--game", "games/brawl", "--game", "examples/tag"]),
    launchBrowser(),
  ]);
});
afterAll(() => Promise.all([browser.close(), server.stop()]));

const play = (room, prepare) =>
  openPage(browser, `${server.url}/play/brawl?room=${room}&bots=1&quality=basic&set.lives=9`, prepare, {
    sounds: true,
  });

/** Puts a meter before the page's output. A driven page always counts as pressed, so that is imitated too. */
function withMeter() {
  let hasBeenActive = false;
  addEventListener("keydown", () => (hasBeenActive = true), { capture: true });
  Object.defineProperty(navigator, "userActivation", { get: () => ({ hasBeenActive }) });
  globalThis.AudioContext = class extends AudioContext {
    constructor() {
      super();
      const meter = new AnalyserNode(this, { fftSize: 32_768 });
      meter.connect(this.destination);
      Object.defineProperty(this, "destination", { value: meter });
      globalThis.audio = this;
    }
  };
}

/** The highest sample of the last 0.7 s. */
const peakOn = (page) =>
  page.evaluate(() => {
    const samples = new Float32Array(32_768);
    globalThis.audio?.destination.getFloatTimeDomainData(samples);
    return Math.max(...samples.map(Math.abs));
  });

const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

async function setVolumes(page, effects, music) {
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Settings" }).click();
  await page.getByLabel("Effects volume").fill(effects);
  await page.getByLabel("Music volume").fill(music);
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Resume" }).click();
}

test("a match sounds from the first press on, follows both volumes, and rests while hidden", async () => {
  const complaints = [];
  const page = await play("LOUD", (page) => {
    page.on("console", (message) => /audio|music/i.test(message.text()) && complaints.push(message.text()));
    return page.addInitScript(withMeter);
  });
  const [heard, silent] = [
    () => eventually(() => peakOn(page)).toBeGreaterThan(0.02),
    () => eventually(() => peakOn(page)).toBeLessThan(1e-5),
  ];
  await reachTick(page, 30);
  expect(await page.evaluate(() => "audio" in globalThis)).toBe(false);
  await page.keyboard.press("ArrowDown");
  await heard();

  await setHidden(page, true);
  await eventually(() => page.evaluate(() => audio.state)).toBe("suspended");
  await setHidden(page, false);
  await eventually(() => page.evaluate(() => audio.state)).toBe("running");

  for (const volumes of [
    ["100", "0"],
    ["0", "100"],
  ]) {
    await setVolumes(page, "0", "0");
    await silent();
    await setVolumes(page, ...volumes);
    await heard();
  }
  expect(complaints).toEqual([]);
});

soakTest("a page without Web Audio plays on, and names a broken tune", async () => {
  const page = await play("MUTE", async (page) => {
    await page.addInitScript(() => delete globalThis.AudioContext);
    await page.route(/music\.json/, (route) => route.fulfill({ json: { tempo: 0 } }));
  });
  await page.getByText(/music\.json: tempo must be a number/).waitFor();
  await page.keyboard.press("ArrowDown");
  await reachTick(page, 240);
});

test("a game without sound downloads none of its code", async () => {
  const scripts = [];
  const page = await openPage(browser, `${server.url}/play/tag?offline=1&bots=1`, (page) =>
    page.on("response", (response) => /\.js\b/.test(response.url()) && scripts.push(response.text())),
  );
  await reachTick(page, 1);
  const code = (await Promise.all(scripts)).join();
  expect(["Music volume", "AudioContext", "is not a chord"].map((text) => code.includes(text))).toEqual([
    true,
    false,
    false,
  ]);
});

/** Renders through the engine's mixer, faster than real time. */
async function studio() {
  const [{ output }] = await build({
    configFile: false,
    logLevel: "silent",
    build: {
      write: false,
      lib: { entry: join(ROOT, "test/live/mix.fixture.ts"), formats: ["iife"], name: "bundle" },
    },
  });
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.addScriptTag({ content: output[0].code });
  return async (name, job) => {
    const measured = await page.evaluate((job) => bundle.measure(job), job);
    console.log(`${name}: peak ${measured.peak.toFixed(2)}, level ${measured.levelDb.toFixed(1)} dBFS`);
    return measured;
  };
}

test.runIf(process.env.SOAK)("the tunes are about equally loud, and eight fighters do not clip", async () => {
  const measure = await studio();
  const ear = recorder();
  const levels = [];
  for (const folder of ["no stage", ...[...brawl.content.stages.values()].map((stage) => stage.folder)]) {
    const tune = await vi.waitUntil(() => ear.music.of({ folder }));
    levels.push((await measure(folder, { tune, seconds: tune.introSeconds + tune.loopSeconds })).levelDb);
  }
  expect(Math.max(...levels) - Math.min(...levels)).toBeLessThan(3);

  const match = testMatch(brawl, { players: 1, bots: 7, options: { stage: "foundry", lives: 9 } });
  match.clients[0].autoplay();
  for (let tick = 0; tick < 2400; tick++) {
    match.run();
    ear.follow(match.clients[0].frame());
  }
  const sounds = [...new Set(ear.plays.map(({ sound }) => sound))];
  const plays = ear.plays.map((play) => ({ ...play, sound: sounds.indexOf(play.sound) }));
  const fight = await measure("eight fighters", { seconds: 40, tune: ear.tune, sounds, plays });
  expect(fight.peak).toBeLessThan(1);
  expect(fight.levelDb).toBeGreaterThan(Math.max(...levels));
});

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { RUN_SPEED } from "../../games/blocks/rules/running.ts";
import { framesDuring, openBlocks, runTo, untilDrawn } from "./blocks.fixture.ts";
import { launchBrowser } from "./browser.fixture.ts";
import { eventually, listening, soakTest } from "./product.fixture.ts";

/** A lift lies sunk in the floor under the start, until a jump there throws its lever. The exit is past a hazard. */
const YARD = `<map orientation="orthogonal" width="40" height="20" tilewidth="10" tileheight="10">
 <objectgroup name="Things">
  <object id="1" type="solid" x="0" y="180" width="400" height="20"/>
  <object id="2" type="spawn" x="20" y="170" width="10" height="10"/>
  <object id="3" type="lever" x="0" y="155" width="80" height="5">
   <properties><property name="circuit" value="lift"/></properties>
  </object>
  <object id="4" type="platform" x="0" y="182" width="100" height="5">
   <properties>
    <property name="circuit" value="lift"/><property name="path" value="5"/>
    <property name="speed" value="4"/><property name="wait" value="1"/>
   </properties>
  </object>
  <object id="5" type="path" x="60" y="182"><polyline points="0,0 80,-50 160,-50 160,-90 80,-60"/></object>
  <object id="6" type="hazard" x="240" y="175" width="10" height="5"/>
  <object id="7" type="exit" x="360" y="100" width="20" height="80"/>
 </objectgroup>
</map>`;

const FLOOR = -18;

let folder;
let server;
let browser;
beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "trifulca-yard-"));
  writeFileSync(join(folder, "yard.tmx"), YARD);
  [server, browser] = await Promise.all([
    listening(["dev", join(folder, "yard.tmx"), "--port", 0]),
    launchBrowser(),
  ]);
});
afterAll(async () => {
  await Promise.all([browser.close(), server.stop()]);
  rmSync(folder, { recursive: true });
});

const play = (room, level, colour, more = "") =>
  openBlocks(
    browser,
    `${new URL(server.url).origin}/play/blocks?room=${room}&name=${colour}-${room}&set.level=${level}&pick.colour=${colour}&pick.build=square${more}`,
  );
const spread = (values) => Math.max(...values) - Math.min(...values);
const steps = (frames, read) => frames.slice(1).map((frame, index) => read(frame) - read(frames[index]));

test("two pages ride one platform in a stack at 150 ms round trip, and neither draws any jitter", async ({
  annotate,
}) => {
  const red = await play("ride", "dev/yard", "red", "&rtt=150");
  const blue = await play("ride", "dev/yard", "blue", "&rtt=150");
  const pages = [red, blue];
  await untilDrawn(blue, (frame) => Boolean(frame.red && frame.blue));
  // Blocks pass through each other sideways, so the map's edge lines them up.
  for (const page of pages) await page.keyboard.down("ArrowLeft");
  await untilDrawn(blue, ({ red, blue }) => Math.max(red.x, blue.x) < 0.6);
  for (const page of pages) await page.keyboard.up("ArrowLeft");
  await blue.keyboard.down("Space");
  for (const page of pages) await untilDrawn(page, ({ lift }) => lift.top > FLOOR + 3);
  const seen = await framesDuring(pages, async () => {
    await untilDrawn(red, ({ lift }) => lift.top > FLOOR + 7.5);
    await untilDrawn(red, ({ lift }) => lift.top < FLOOR + 4);
  });

  for (const frames of seen) {
    const offsets = {
      lowerAcross: frames.map(({ red, lift }) => red.x - lift.x),
      lowerUp: frames.map(({ red, lift }) => red.y - lift.top),
      upperAcross: frames.map(({ red, blue }) => blue.x - red.x),
      upperUp: frames.map(({ red, blue }) => blue.y - red.top),
    };
    const spreads = Object.entries(offsets).map(([name, values]) => [name, spread(values)]);
    await annotate(
      `${frames.length} frames: ${spreads.map(([name, units]) => `${name} ${units.toFixed(4)}`).join(", ")}`,
    );
    expect(frames.length).toBeGreaterThan(30);
    expect(spread(frames.map(({ lift }) => lift.x))).toBeGreaterThan(6);
    // A fiftieth of a block is one pixel at 720p.
    expect(spreads.filter(([, units]) => units > 0.02)).toEqual([]);
    expect(Math.max(...[...offsets.lowerUp, ...offsets.upperUp].map(Math.abs))).toBeLessThan(0.02);
  }
});

test("a level is played to its results, with a fall on the way, and the next one is a press away", async () => {
  const page = await play("solo", "dev/yard", "red");
  await untilDrawn(page, (frame) => Boolean(frame.red));
  await page.keyboard.down("ArrowRight");
  await eventually(() =>
    page.evaluate(() => drawn.some(({ red }, index) => !red && drawn[index - 1]?.red?.x > 20)),
  ).toBe(true);
  // The up arrow jumps too. A page on a busy machine may mistime the jump, and then tries again.
  await page.evaluate(() =>
    setInterval(() => {
      const x = drawn.at(-1).red?.x;
      dispatchEvent(new KeyboardEvent(x > 19.5 && x < 26 ? "keydown" : "keyup", { code: "ArrowUp" }));
    }, 10),
  );
  const results = page.locator(".tf-results");
  await results.waitFor({ timeout: 60_000 });
  await page.keyboard.up("ArrowRight");
  await results.getByText("Your best time alone!").waitFor();
  const time = await page.getByRole("timer").textContent();
  await results.getByText(new RegExp(`^${time}, \\d+ falls?$`)).waitFor();

  await results.getByRole("button", { name: "Next: First Steps" }).click();
  await page.getByRole("heading", { name: "First Steps" }).waitFor();
  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByRole("button", { name: "Back to set-up" }).click();
  await page.getByRole("button", { name: `Best ${time} Record ${time}` }).waitFor();
});

soakTest(
  "a page walks across a border of the hub with no panel and no jump, and a second page sees it",
  async ({ annotate }) => {
    const red = await play("hub", "commons", "red");
    const blue = await play("hub", "commons", "blue");
    const pages = [red, blue];
    await untilDrawn(blue, (frame) => Boolean(frame.red && frame.blue));
    await Promise.all([runTo(red, 82), runTo(blue, 93)]);
    await untilDrawn(blue, ({ red }) => red?.x > 82);
    await red.evaluate(() => {
      globalThis.shown = [];
      new MutationObserver((changes) => {
        for (const { className } of changes.flatMap(({ addedNodes }) => [...addedNodes]))
          if (/tf-|blocks-hud/.test(className)) shown.push(className);
      }).observe(document.body, { childList: true, subtree: true });
    });
    const seen = await framesDuring(pages, async () => {
      await runTo(red, 102);
      await untilDrawn(red, ({ zone }) => zone === "Towers");
      await untilDrawn(blue, ({ red }) => red?.x > 101.5);
    });

    expect(seen.map((frames) => [...new Set(frames.map(({ zone }) => zone))])).toEqual([
      ["Meadow", "Towers"],
      ["Meadow"],
    ]);
    expect(await red.evaluate(() => shown)).toEqual([]);
    for (const frames of seen) {
      expect(frames.filter((frame) => !frame.red || !frame.blue)).toEqual([]);
      // How much further than a run each step went, in blocks. The camera also swings ahead, so it may be faster.
      const excess = (read, speed = RUN_SPEED) => {
        const seconds = steps(frames, ({ atMs }) => atMs / 1000);
        return Math.max(...steps(frames, read).map((step, index) => Math.abs(step) - speed * seconds[index]));
      };
      const figures = [
        excess(({ red }) => red.x),
        excess(({ blue }) => blue.x),
        excess(({ camera }) => camera.x, 1.5 * RUN_SPEED),
      ];
      await annotate(
        `${frames.length} frames: walker, watcher, camera ${figures.map((units) => units.toFixed(3))}`,
      );
      expect(Math.max(...figures)).toBeLessThan(0.5);
    }
  },
);

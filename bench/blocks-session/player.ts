/** One player of Blocks: a Chromium of their own, and hands that press keys at random. */
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { Browser, Page } from "playwright-core";
import { findChromium } from "../../scripts/chromium.js";
import { Random } from "../../src/sim/random.ts";
import {
  CHROMIUM_FLAGS,
  launchBrowser,
  limitFrames,
  linkOn,
  reachTick,
} from "../../test/live/browser.fixture.ts";

export const VIEWPORT = { width: 640, height: 360 };
const KEYS = ["ArrowLeft", "ArrowRight", "ArrowRight", "Space", "Space"];
/** Linux counts a process's time in hundredths of a second, whatever the kernel's own rate. */
const JIFFY_MS = 10;

export function launchIn(namespace: string): Promise<Browser> {
  return findChromium().then((path: string) =>
    launchBrowser({
      executablePath: fileURLToPath(new URL("chromium.sh", import.meta.url)),
      env: { ...process.env, NAMESPACE: namespace, BROWSER: path },
      args: [...CHROMIUM_FLAGS, "--disable-gpu", "--enable-precise-memory-info"],
    }),
  );
}

export class Player {
  private readonly page: Page;
  /** Every process of the browser, with its time when last seen. */
  private readonly cpuMsOf: Map<number, number>;

  private constructor(page: Page, pids: readonly number[]) {
    this.page = page;
    this.cpuMsOf = new Map(pids.map((pid) => [pid, 0]));
  }

  static async join(browser: Browser, url: string, framesPerSecond: number): Promise<Player> {
    const page = await browser.newPage({ viewport: VIEWPORT });
    // The compiler that runs this file names its functions through a helper, which a page lacks.
    await page.addInitScript("globalThis.__name = (it) => it");
    if (framesPerSecond < 60) await page.addInitScript(limitFrames, 1000 / framesPerSecond);
    await page.goto(url, { timeout: 120_000 });
    await reachTick(page, 0);
    const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
    return new Player(
      page,
      processInfo.map(({ id }) => id),
    );
  }

  /** Of all of the browser's processes, so far. */
  cpuMs(): number {
    let total = 0;
    for (const [pid, last] of this.cpuMsOf) {
      try {
        const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1)?.split(" ") ?? [];
        this.cpuMsOf.set(pid, (Number(fields[11]) + Number(fields[12])) * JIFFY_MS);
      } catch {
        // A helper process has ended, and keeps the time that it had.
      }
      total += this.cpuMsOf.get(pid) ?? last;
    }
    return total;
  }

  /** Resolves to `count` readings of the page's JavaScript heap with its buffers, in bytes. */
  watchHeap(count: number, everyMs: number): Promise<number[]> {
    return this.page.evaluate(`new Promise((resolve) => {
      const [readings, startMs] = [[], performance.now()];
      const timer = setInterval(() => {
        const due = Math.min(${count}, Math.round((performance.now() - startMs) / ${everyMs}));
        while (readings.length < due) readings.push(performance.memory.usedJSHeapSize);
        if (due === ${count}) resolve(readings, clearInterval(timer));
      }, ${everyMs});
    })`);
  }

  /** The same, once the garbage is gone. */
  async keptBytes(): Promise<number> {
    await this.page.requestGC();
    return this.page.evaluate("performance.memory.usedJSHeapSize");
  }

  /** The kind of link that it plays on. It throws if the player is no longer playing. */
  async link(): Promise<string> {
    const trouble = await this.page.evaluate(`trifulca.guest.session.ending?.reason ??
      (trifulca.guest.counts.inputChanges === 0 ? "No key reached the game." : trifulca.guest.room.phase)`);
    if (trouble !== "playing") throw new Error(`A player did not play to the end: ${trouble}`);
    return linkOn(this.page);
  }

  /** Presses or lets go of a key about four times a second, until `over` aborts. */
  async play(seed: number, over: AbortSignal): Promise<void> {
    const random = new Random(seed);
    const held = new Set<string>();
    while (!over.aborted) {
      const key = KEYS[random.int(0, KEYS.length - 1)] ?? "";
      if (!held.delete(key)) held.add(key);
      await this.page.keyboard[held.has(key) ? "down" : "up"](key);
      await sleep(random.between(100, 400));
    }
  }
}

/** What a 12-tick rollback of Brawl costs in Chromium. Run with `npm run bench -- rollback`. */
import { cpus } from "node:os";
import { chromium } from "playwright-core";
import { findChromium } from "../scripts/chromium.js";
import { openRulesPage, recordMatch } from "../test/live/rules-page.fixture.ts";

interface Stretch {
  readonly firstMs: number;
  readonly againMs: number;
  readonly fighters: number;
  readonly scripted: number;
  readonly carves: number;
}

const TICKS = 12;
const STAGES = ["skyruin", "foundry", "harbour"];
const FIGHTERS = ["ember", "basalt", "pip", "vela"];
const picks = [...FIGHTERS, ...FIGHTERS].map((fighter) => ({ fighter, level: "hard" }));

function spread(values: number[]): Record<string, number> {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share: number): number => Number(sorted[Math.floor(share * (sorted.length - 1))]?.toFixed(2));
  return { count: sorted.length, medianMs: at(0.5), p90Ms: at(0.9), p99Ms: at(0.99) };
}

const browser = await chromium.launch({
  executablePath: await findChromium(),
  args: ["--disable-background-networking"],
});
const page = await openRulesPage(browser);
const stretches: Stretch[] = [];
for (let seed = 0; seed <= 2 * STAGES.length; seed++) {
  const { recording } = await recordMatch(
    seed,
    { stage: STAGES[seed % STAGES.length], mode: "timed", minutes: 1 },
    picks,
  );
  const timed: Stretch[] = await page.evaluate(
    `bundle.timeRollbacks(${JSON.stringify(recording)}, ${TICKS})`,
  );
  // The first match warms the compiler up.
  if (seed > 0)
    stretches.push(...timed.filter(({ fighters, scripted }) => fighters === picks.length && scripted > 0));
}
const carved = stretches.filter(({ carves }) => carves > 0);
console.log(`Chromium ${browser.version()} on ${cpus()[0]?.model}`);
console.table({
  "a carve that is new": spread(carved.map(({ firstMs }) => firstMs)),
  "a carve that was predicted": spread(carved.map(({ againMs }) => againMs)),
  "no carve": spread(stretches.filter(({ carves }) => carves === 0).map(({ firstMs }) => firstMs)),
});
await browser.close();

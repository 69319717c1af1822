/**
 * The time from a save under `trifulca dev` until the server plays it, and until a page has drawn the match with it.
 * Run with `npm run bench -- live-edit [WORD...] [--saves N] [--offline] [--blank] [--json]`. Words pick among the cases.
 * With `--blank` WebGL fills no triangle, which on a machine with no graphics card is otherwise most of what is timed.
 */
import { appendFileSync, cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { WebSocket } from "ws";
import { temporaryFolder } from "../src/tools/temporary-folder.ts";
import { launchBrowser, limitFrames, withoutDrawing } from "../test/live/browser.fixture.ts";
import { listening, ROOT } from "../test/live/product.fixture.ts";
import { median } from "./harness/statistics.ts";

/** With no GPU, a page that draws every frame leaves the server no processor. */
const FRAME_MS = 100;
const REST_MS = 1000;
const GAMES = [
  {
    folder: "games/brawl",
    query: "bots=1&pick.fighter=ember&botpick.level=still&set.mode=training&set.stage=skyruin",
    files: {
      script: "content/fighters/ember/ember.lua",
      "fighter's JSON": "content/fighters/ember/fighter.json",
      "stage's JSON": "content/stages/skyruin/stage.json",
      model: "content/fighters/ember/model.glb",
      material: "content/fighters/ember/materials.json",
      texture: "content/stages/skyruin/rock.png",
      rules: "rules/index.ts",
    },
  },
  {
    folder: "games/blocks",
    query: "set.level=1-first-steps",
    files: { map: "content/levels/1-first-steps.tmx", rules: "rules/index.ts" },
  },
  { folder: "examples/sumo", query: "seats=2", files: { rules: "rules.ts", view: "view.ts" } },
];

const { values: flags, positionals: words } = parseArgs({
  allowPositionals: true,
  options: {
    saves: { type: "string", default: "5" },
    offline: { type: "boolean" },
    blank: { type: "boolean" },
    json: { type: "boolean" },
  },
});

/** Any change to a file's bytes has all of it read again, so one that means nothing costs as much as any other. */
function save(file: string, count: number): void {
  appendFileSync(file, file.endsWith(".ts") ? `export const save${count} = ${count};\n` : "    ");
}

async function serverCpuMs(url: string): Promise<number> {
  const metrics = await (await fetch(new URL("/metrics", url))).text();
  return 1000 * Number(/^process_cpu_seconds_total (\S+)/m.exec(metrics)[1]);
}

/** Resolves to the time of the first frame of a match on another connection than at the last call. */
async function drawnAtMs(page): Promise<number> {
  const isDrawn = () => globalThis.trifulca?.guest.match?.started && !trifulca.isOld && Date.now();
  // The poll runs in each frame, after the page's own drawing.
  const atMs = await (
    await page.waitForFunction(isDrawn, undefined, { timeout: 120_000, polling: "raf" })
  ).jsonValue();
  await page.evaluate(() => void Object.assign(trifulca, { isOld: true }));
  return atMs;
}

async function measure(page, url: string, edits: WebSocket, file: string) {
  const rounds = [];
  for (let count = 0; count < Number(flags.saves); count++) {
    await sleep(REST_MS);
    const [cpuMs, origin] = [await serverCpuMs(url), await page.evaluate(() => performance.timeOrigin)];
    const told = new Promise<number>((resolve, reject) =>
      edits.once("message", (data) => {
        const { problem } = JSON.parse(String(data));
        return problem ? reject(new Error(problem)) : resolve(Date.now());
      }),
    );
    const savedAtMs = Date.now();
    save(file, count);
    const serverMs = (await told) - savedAtMs;
    const [spentMs, pageAtMs] = await Promise.all([serverCpuMs(url), drawnAtMs(page)]);
    const reloads = origin !== (await page.evaluate(() => performance.timeOrigin));
    rounds.push({ serverMs, serverCpuMs: spentMs - cpuMs, pageMs: pageAtMs - savedAtMs, reloads });
  }
  const of = (key: string): number => Math.round(median(rounds.map((round) => round[key])));
  return {
    serverMs: of("serverMs"),
    serverCpuMs: of("serverCpuMs"),
    pageMs: of("pageMs"),
    reloads: rounds[0].reloads,
  };
}

const results = [];
const browser = await launchBrowser();
try {
  for (const { folder, query, files } of GAMES) {
    const game = folder.split("/")[1];
    const cases = Object.entries(files).filter(([what]) =>
      words.every((word) => `${game} ${what}`.includes(word)),
    );
    if (cases.length === 0) continue;
    const copy = temporaryFolder();
    cpSync(join(ROOT, folder), copy, { recursive: true });
    symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"), "junction");
    const dev = await listening(["dev", copy, "--port", 0]);
    const page = await browser.newPage({ viewport: { width: 480, height: 270 } });
    const edits = new WebSocket(new URL("/edits", dev.url));
    try {
      // The TypeScript runner wraps named functions in a helper, which a page lacks.
      await page.addInitScript(`globalThis.__name = (named) => named; (${limitFrames})(${FRAME_MS})`);
      if (flags.blank) await page.addInitScript(withoutDrawing);
      await page.goto(`${dev.url}&name=Ana&quality=basic&${query}${flags.offline ? "&offline=1" : ""}`);
      await drawnAtMs(page);
      await sleep(3 * REST_MS);
      for (const [what, path] of cases)
        results.push({ game, what, ...(await measure(page, dev.url, edits, join(copy, path))) });
    } finally {
      edits.terminate();
      await Promise.all([page.close(), dev.stop()]);
    }
  }
} finally {
  await browser.close();
}
if (flags.json) console.log(JSON.stringify({ saves: Number(flags.saves), results }));
else {
  console.log(
    `Medians of ${flags.saves} saves, in Chromium ${browser.version()} at ${1000 / FRAME_MS} frames a second`,
  );
  console.table(results);
}

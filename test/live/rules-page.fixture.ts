// Brawl's rules and content in a page with no view, for comparing and timing them.
import { join } from "node:path";
import { build } from "vite";
import brawl from "../../games/brawl/rules/index.ts";
import manifest from "../../package.json" with { type: "json" };
import { folderAssets } from "../../src/server/folder-assets.ts";
import { withContent } from "../../src/testing/content.ts";
import { TestWorld } from "../../src/testing/test-world.ts";
import { ROOT } from "./product.fixture.ts";

const CONTENT = join(ROOT, "games/brawl/content");
/** These give the page a clock that is good to 5 µs. */
const ISOLATED = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};

/** Plays a match of bots in Node, and returns what replays it, with the hash after each tick. */
export async function recordMatch(seed, options, picks) {
  const match = new TestWorld(await withContent(brawl, CONTENT), seed, options);
  for (const [seat, each] of picks.entries()) match.join(`Bot ${seat}`, true, each);
  const [log, hashes] = [[], []];
  while (!match.result) {
    log.push(match.step());
    hashes.push(match.simulation.state.hash("all"));
  }
  match.close();
  return { recording: JSON.stringify({ seed: [seed, 0], options, log }), hashes };
}

/** Resolves to a function that gives the headers and the body for an address. */
export async function rulesSite() {
  const alias = Object.entries(manifest.exports).map(([entry, built]) => ({
    find: new RegExp(`^trifulca${entry.slice(1)}$`),
    replacement: join(ROOT, built.replace("dist/engine", "src").replace(/js$/, "ts")),
  }));
  const lib = {
    entry: join(ROOT, "test/live/replay.fixture.ts"),
    formats: ["es"],
    fileName: () => "bundle.js",
  };
  const [{ output }] = await build({
    configFile: false,
    logLevel: "silent",
    resolve: { alias },
    build: { write: false, lib },
  });
  const assets = await folderAssets(CONTENT);
  return async (url) => {
    const path = new URL(url, "http://localhost").pathname.slice(1);
    const typed = (type, body) => ({ headers: { ...ISOLATED, "content-type": type }, body });
    const chunk = output.find(({ fileName }) => fileName === path);
    if (chunk) return typed("text/javascript", chunk.code);
    if (path === "paths") return typed("application/json", JSON.stringify(assets.paths));
    if (assets.paths.includes(path))
      return typed("application/octet-stream", Buffer.from(await assets.bytes(path)));
    return typed("text/html", "");
  };
}

/** Run in a page of that site, it makes the exports of `replay.fixture.ts` its `bundle`. */
export const LOAD_BUNDLE =
  'import("/bundle.js").then((bundle) => Object.assign(globalThis, { bundle }) && 0)';

/** Such a page in Chromium. All its requests are answered from here. */
export async function openRulesPage(browser) {
  const answer = await rulesSite();
  const page = await browser.newPage();
  await page.route("**/*", async (route) => route.fulfill(await answer(route.request().url())));
  await page.goto("http://localhost/");
  await page.evaluate(LOAD_BUNDLE);
  return page;
}

// The package as its users get it, outside the checkout.
import { execFile } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { launchBrowser, openPage, reachTick } from "./browser.fixture.ts";
import { program, ROOT, soakTest } from "./product.fixture.ts";

const BIN = "node_modules/trifulca/bin/trifulca.js";
const SHIPPED = ["blocks", "brawl", "quarks"];

const run = async (cwd, command, ...args) => (await promisify(execFile)(command, args, { cwd })).stdout;

function emptyProject() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "trifulca-user-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  return folder;
}

async function packInto(folder) {
  await run(ROOT, "npm", "pack", "--silent", "--pack-destination", folder);
  return join(folder, `${manifest.name}-${manifest.version}.tgz`);
}

async function started(folder, ...args) {
  const server = await program([BIN, ...args, "--port", "0"], {}, folder);
  onTestFinished(() => server.stop());
  const { origin } = new URL(server.url);
  const games = await (await fetch(`${origin}/api/games`)).json();
  return { origin, playable: games.flatMap(({ name, playable }) => (playable ? name : [])) };
}

soakTest("what is packed is enough, beside only the packages that it depends on", async () => {
  const folder = emptyProject();
  const home = join(folder, "node_modules/trifulca");
  mkdirSync(home, { recursive: true });
  await run(home, "tar", "-xzf", await packInto(folder), "--strip-components=1");
  for (const name of Object.keys(manifest.dependencies)) {
    mkdirSync(dirname(join(folder, "node_modules", name)), { recursive: true });
    symlinkSync(join(ROOT, "node_modules", name), join(folder, "node_modules", name));
  }
  const imports = Object.keys(manifest.exports).map((entry) => `import "trifulca${entry.slice(1)}";`);
  await run(folder, process.execPath, "--input-type=module", "--eval", imports.join(""));
  await run(folder, process.execPath, BIN, "create", "mine");
  expect((await started(folder, "serve", "--game", "mine")).playable).toEqual(["mine", ...SHIPPED]);
});

// These two fetch packages from npm's registry. The second installs what is committed.
soakTest.for([
  ["npm pack", packInto],
  ["git", () => `git+${pathToFileURL(ROOT)}`],
])(
  "installed from %s, it serves the games, and a new one is made, tested and played",
  { timeout: 1_200_000, retry: 0 },
  async ([, source]) => {
    const folder = emptyProject();
    await run(folder, "npm", "install", "--no-audit", "--no-fund", await source(folder));
    await run(folder, "npx", "--no", "trifulca", "create", "mine");
    const mine = join(folder, "mine");
    await run(mine, "npm", "install", "--no-audit", "--no-fund");
    expect(await run(mine, "npm", "test")).toContain("passed");

    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const play = async ({ origin }, game, tick) => {
      const page = await openPage(browser, `${origin}/play/${game}?room=A&name=Ana&bots=1&quality=basic`);
      await reachTick(page, tick);
      return page;
    };
    const served = await started(folder, "serve", "--game", "mine");
    expect(served.playable).toEqual(["mine", ...SHIPPED]);
    for (const game of served.playable) await (await play(served, game, game === "quarks" ? 0 : 30)).close();

    const page = await play(await started(mine, "dev"), "mine", 30);
    const rules = join(mine, "rules.ts");
    writeFileSync(rules, readFileSync(rules, "utf8").replace('"Mine"', '"Renamed"'));
    await expect.poll(() => page.title().catch(() => ""), { timeout: 60_000 }).toContain("Renamed");
  },
);

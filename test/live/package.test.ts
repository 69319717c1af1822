// The package as its users get it, outside the checkout.
import { execFile } from "node:child_process";
import {
  cpSync,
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
import { bodyOn, launchBrowser, openPage, reachTick } from "./browser.fixture.ts";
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

soakTest(
  "a copy of the installed package's Arena is played with keys and a mouse, whose buttons can be rebound",
  { timeout: 1_200_000, retry: 0 },
  async () => {
    const folder = emptyProject();
    await run(folder, "npm", "install", "--no-audit", "--no-fund", await packInto(folder));
    cpSync(join(folder, "node_modules/trifulca/examples/arena"), join(folder, "arena"), { recursive: true });
    const { origin } = await started(folder, "serve", "--game", "arena");
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const enter = (name) =>
      openPage(browser, `${origin}/play/arena?room=A&name=${name}&quality=basic`, undefined, {
        viewport: { width: 640, height: 480 },
      });
    const waiting = await enter("Ana");
    await waiting.getByText("Play the computer").waitFor();
    const page = await enter("Bo");
    await reachTick(page, 30);
    expect(await page.locator(".tf-hint").textContent()).toContain("Mouse aimLeft click fire");

    const all = (name) =>
      page.evaluate((name) => {
        const { world } = trifulca.guest.match;
        const component = world.schema.components.find((each) => each.name === name);
        return [...world.query(component)].map(([, values]) => values.toJSON());
      }, name);
    const until = (read) => expect.poll(read, { timeout: 30_000 });
    expect(await all("soldier"), "the enemy is in the fog").toHaveLength(1);

    // Bo stands near the right edge, so this is to his left, though it is right of the window's middle.
    await page.mouse.move(340, 240);
    await until(async () => Math.cos((await bodyOn(page, 1)).facing)).toBeLessThan(-0.9);
    await page.mouse.move(639, 240);
    await until(async () => Math.cos((await bodyOn(page, 1)).facing)).toBeGreaterThan(0.5);
    await page.mouse.click(340, 240);
    await until(async () => (await all("gun"))[0].readyTick).toBeGreaterThan(0);
    await page.keyboard.down("KeyW");
    await until(async () => (await bodyOn(page, 1)).y).toBe(10.5);
    await page.keyboard.up("KeyW");

    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: "Controls" }).click();
    const row = page.getByRole("button", { name: /^railgun/i });
    await row.click();
    await row.click({ button: "middle" });
    await until(() => row.textContent()).toContain("Middle click");
    await page.keyboard.press("Escape");
    await page.keyboard.press("Escape");
    await until(() => page.locator(".tf-view").evaluate(({ inert }) => inert)).toBe(false);
    expect(await all("gun")).toMatchObject([{ rails: 1 }]);
    await page.mouse.click(340, 240, { button: "middle" });
    await until(() => all("gun")).toMatchObject([{ rails: 0 }]);
  },
);

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { mapOf, objects, SHEET, tiles } from "../../src/assets/tiled/saving.fixture.ts";
import { launchBrowser, openPage, reachTick } from "./browser.fixture.ts";
import { listening, soakTest, trifulca } from "./product.fixture.ts";

const folder = mkdtempSync(join(tmpdir(), "trifulca-dev-"));
mkdirSync(join(folder, "my maps"));
afterAll(() => rmSync(folder, { recursive: true }));

function written(name, json) {
  writeFileSync(join(folder, name), JSON.stringify(json));
  return join(folder, name);
}

const empty = Array(12).fill(0);
const exit = { type: "exit", x: 176, y: 0, width: 16, height: 48 };
const corridor = (rest = {}) =>
  mapOf([tiles([empty, empty, empty, Array(12).fill(1)]), objects([exit])], { width: 12, ...rest });

soakTest(
  "dev prints the address at which a map from any folder is played to its exit, online and offline",
  async () => {
    written("set.tsj", SHEET);
    written("diary.json", { private: true });
    const map = written(
      "my maps/Zoë #1.tmj",
      corridor({ tilesets: [{ firstgid: 1, source: "../set.tsj" }] }),
    );
    const [dev, browser] = await Promise.all([listening(["dev", map, "--port", 0]), launchBrowser()]);
    onTestFinished(() => Promise.all([dev.stop(), browser.close()]));
    expect(dev.output.stderr).toBe('Warning: ../set.tsj: its image "sheet.png" is missing\n');
    const { content } = await (await fetch(new URL("/api/games/blocks", dev.url))).json();
    expect(content.filter((path) => path.startsWith("dev/"))).toEqual([
      "dev/my maps/Zoë #1.tmj",
      "dev/set.tsj",
    ]);
    expect((await fetch(new URL("/games/blocks/content/dev/diary.json", dev.url))).status).toBe(404);

    const page = await openPage(browser, new URL("/healthz", dev.url).href);
    for (const more of ["", "&offline=1"]) {
      await page.goto(`${dev.url}&quality=basic${more}`);
      await reachTick(page, 5);
      await page.keyboard.down("ArrowRight");
      await page.getByRole("heading", { name: /^Finished in 0:0/ }).waitFor();
      await page.keyboard.up("ArrowRight");
      expect(await page.evaluate(() => globalThis.trifulca.guest.room.time.board)).toBe("dev/my maps/Zoë #1");
    }
  },
);

test("dev hosts a shipped game that has nothing to watch", async () => {
  const dev = await listening(["dev", "quarks", "--port", 0]);
  expect([(await fetch(dev.url)).status, await dev.stop()]).toEqual([200, 0]);
});

test.each([
  ["a.tmj", corridor({ orientation: "isometric" }), 'its orientation is "isometric"'],
  [
    "b.json",
    corridor({ properties: [{ name: "blockHeight", value: "tall" }] }),
    '"blockHeight" must be a number',
  ],
  ["c.txt", corridor(), "or a Tiled map"],
])("dev refuses %s in one line, with the file and the cause", async (name, map, cause) => {
  const { code, stdout, stderr } = await trifulca(["dev", written(name, map), "--port", 0]);
  expect([code, stdout, stderr.trim().split("\n")]).toEqual([1, "", [expect.stringContaining(cause)]]);
  expect(stderr).toContain(name);
});

test("content lists each game's pieces, with those of a folder that is laid over them", async () => {
  const listed = async (...args) => JSON.parse((await trifulca(["content", ...args, "--json"])).stdout);
  mkdirSync(join(folder, "pack/levels"), { recursive: true });
  written("pack/levels/extra.tmj", corridor());
  const { levels } = await listed("blocks", "--content", join(folder, "pack"));
  expect(levels).toEqual(expect.arrayContaining(["1-first-steps", "extra"]));
  expect(await listed("brawl")).toEqual({
    fighters: expect.arrayContaining(["ember"]),
    stages: expect.arrayContaining(["harbour"]),
  });
});

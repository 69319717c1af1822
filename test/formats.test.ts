// Opens what the first release wrote. A file in formats/ is never made anew: if this fails, users' data has broken.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { unzipSync, zipSync } from "fflate";
import { testWorld } from "trifulca/testing";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import blocks from "../games/blocks/rules/index.ts";
import brawl, { Score } from "../games/brawl/rules/index.ts";
import { checkContent } from "../games/brawl/tools/index.ts";
import { bestTimes } from "../src/client/best-times.ts";
import { testBindings } from "../src/client/input/controls.fixture.ts";
import { SettingsStore } from "../src/client/settings.ts";
import { kept, rememberedName } from "../src/client/storage.ts";
import { Guest } from "../src/room/guest.ts";
import { hostGame } from "../src/server/hosted-game.ts";
import { openMount } from "../src/server/mounts.ts";
import browserStorage from "./formats/browser-1.json" with { type: "json" };
import { Every, game, valuesAt } from "./formats/wire-1.fixture.ts";
import packets from "./formats/wire-1.json" with { type: "json" };

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const PACK = pathOf("formats/content-1.zip");
const files = unzipSync(readFileSync(PACK));
const scratch = mkdtempSync(join(tmpdir(), "trifulca-formats-"));
afterAll(() => rmSync(scratch, { recursive: true }));
afterEach(() => vi.unstubAllGlobals());

function saved(name, contents) {
  const path = join(scratch, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
  return path;
}

async function hosted(rules, path) {
  const contentFolder = pathOf(`../games/${rules.name}/content`);
  return hostGame({ rules, contentFolder, mounts: [await openMount(path)] });
}

describe("content of format 1", () => {
  test("a pack's fighter fights on its stage, with their scripts and their art", async () => {
    const { loaded, assets } = await hosted(brawl, PACK);
    await checkContent(assets, loaded.content);
    const picks = Array(3).fill({ fighter: "relic" });
    const scene = testWorld(loaded, { players: 0, bots: 3, options: { stage: "relic" }, picks });
    scene.run(1200);
    scene.close();
    expect(scene.warnings).toEqual([]);
    expect([...scene.world.query(Score)].some(([, { damageDealt }]) => damageDealt > 0)).toBe(true);
  });

  test("a folder's level plays", async () => {
    for (const [path, bytes] of Object.entries(files)) saved(`folder/${path}`, bytes);
    const { loaded } = await hosted(blocks, join(scratch, "folder"));
    const level = loaded.content.levels.find(({ name }) => name === "relic");
    expect([level.title, level.mode, level.walls.length, level.things.length]).toEqual([
      "Relic",
      "race",
      14,
      19,
    ]);
  });

  test.each([
    [brawl, ".trifulca-pack", "1", "2", "it is in format 2, and this release reads up to 1"],
    [brawl, ".trifulca-pack", "1", "one", ".trifulca-pack is damaged"],
    [brawl, "stages/relic/stage.json", '"format": 1', '"format": 2', "format must be 1"],
    [blocks, "levels/relic.tmx", "<properties>", '$&<property name="blocksFormat" value="2"/>', "is not 1"],
  ])("a later format is refused by name (%#)", async (rules, path, old, changed, words) => {
    const bytes = Buffer.from(Buffer.from(files[path]).toString().replace(old, changed));
    const pack = saved("later.zip", zipSync({ ...files, [path]: bytes }, { level: 0 }));
    await expect(hosted(rules, pack)).rejects.toThrow(words);
  });
});

test("what a host of protocol 1 sent a spectator still reads the same", () => {
  const guest = new Guest({ game, content: undefined }, { random: () => 1, input: () => ({}) }, 0);
  const port = guest.session.attach({ kind: "ws", reliable: true, send() {}, close() {} }, 0);
  for (const [atMs, packet] of packets) {
    guest.update(atMs);
    port.receive(new Uint8Array(Buffer.from(packet, "base64")), atMs);
    const world = guest.match?.receiver.newest && guest.match.world;
    if (world) expect(world.get(world.root, Every).toJSON()).toEqual(valuesAt(world.tick));
  }
  expect(guest.room).toMatchObject({ phase: "playing", seats: [{ name: "Computer", bot: true }] });
  expect([guest.counts.snapshots, guest.counts.desyncs, guest.session.ending]).toEqual([11, 0, undefined]);
});

test("what a browser kept in format 1 is still found", async () => {
  const listener = { addEventListener() {} };
  vi.stubGlobal("localStorage", { getItem: (key) => browserStorage[key] ?? null });
  vi.stubGlobal("document", { ...listener, documentElement: { classList: { toggle() {} } } });
  vi.stubGlobal("matchMedia", () => listener);
  vi.stubGlobal("addEventListener", listener.addEventListener);
  vi.stubGlobal("location", { origin: "http://localhost" });
  vi.stubGlobal("fetch", () => Promise.reject(new Error("offline")));
  const { quality, reducedMotion, effectsVolume, musicVolume, deadZone } = new SettingsStore();
  expect([quality, reducedMotion, effectsVolume, musicVolume, deadZone]).toEqual([
    "full",
    true,
    0.3,
    0,
    0.35,
  ]);
  expect(testBindings(kept("localStorage", "controls/test")).codes("alone", "jump")).toEqual(["KeyQ"]);
  expect([rememberedName(), (await bestTimes("blocks", "relic")).alone.ownTicks]).toEqual(["Ana", 1234]);
});

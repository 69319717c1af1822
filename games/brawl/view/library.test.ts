import { Box3 } from "three";
import { expect, test, vi } from "vitest";
import { brawl } from "../rules/brawl.fixture.ts";
import { loadStage } from "../rules/content/stage.ts";
import { contentWith } from "./content.fixture.ts";
import { Library } from "./library.ts";

const { content } = brawl;

// The sky is painted on a canvas, which needs a page.
vi.mock("./painting.ts", () => ({ paint: () => ({}) }));

test("every thing that a fighter can make finds its model", async () => {
  const library = await Library.load({ assets: contentWith(), content, settings: { quality: "basic" } });
  const things = [...content.fighters.values()].flatMap(({ things }) => [...things.values()]);
  expect(things.length).toBeGreaterThan(0);
  for (const { kit, name } of things) {
    await expect
      .poll(() => library.things(kit)?.model.scene.getObjectByName(name)?.name, { timeout: 10_000 })
      .toBe(name);
  }
  expect(library.problems).toEqual([]);
});

test("a stage without a model has scenery, with platforms that show and move", async () => {
  const rules = await contentWith().json("stages/skyruin/stage.json");
  const platforms = [{ left: 20, right: 24, y: 3 }];
  const assets = contentWith({ "stages/plain/stage.json": { ...rules, platforms } });
  const stage = await loadStage(assets, "stages/plain");
  const library = await Library.load({ assets, content, settings: { quality: "basic" } });
  await expect.poll(() => library.scenery(stage) ?? library.problems[0]).toBeDefined();
  expect(library.problems).toEqual([]);

  library.scenery(stage).movePlatform(0, 1, 2);
  const slabs = library
    .scenery(stage)
    .root.getObjectsByProperty("isMesh", true)
    .filter(({ material }) => material.name === "platform");
  const { min, max } = new Box3().setFromObject(slabs[0]);
  expect([slabs.length, min.x, max.x, max.y]).toEqual([1, 21, 25, 5]);
});

test("a misspelt terrain material is reported", async () => {
  const assets = contentWith({
    "stages/plain/stage.json": await contentWith().json("stages/skyruin/stage.json"),
    "stages/plain/materials.json": { format: 1, materials: { turff: { effect: "triplanar" } } },
  });
  const library = await Library.load({ assets, content, settings: { quality: "basic" } });
  library.scenery(await loadStage(assets, "stages/plain"));
  await expect
    .poll(() => library.problems[0])
    .toMatch(/terrain\[0\].material "turf" is not in materials.json.*turff/);
});

test("until its art comes a stage stands in under its own sky, and for good if the art never does", async () => {
  const shipped = contentWith();
  const stage = content.stages.get("foundry");
  let fail: (error: Error) => void;
  const art = new Promise((_, reject) => {
    fail = reject;
  });
  const bytes = (path) => (path.startsWith("stages/") ? art : shipped.bytes(path));
  const library = await Library.load({
    assets: { ...shipped, bytes },
    content,
    settings: { quality: "basic" },
  });
  const { sky } = await shipped.json("stages/foundry/look.json");
  const zenith = () => `#${library.standIn(stage).materials.air.uniforms.skyZenith.value.getHexString()}`;
  library.scenery(stage);
  expect(zenith()).not.toBe(sky.zenith);
  await expect.poll(zenith).toBe(sky.zenith);
  expect(library.isComing(stage)).toBe(true);

  fail(new Error("no answer"));
  await expect.poll(() => library.problems[0]).toMatch(/no answer/);
  expect([library.isComing(stage), library.scenery(stage), zenith()]).toEqual([false, undefined, sky.zenith]);
  const plain = library.standIn(stage);
  const meshes = () => plain.root.getObjectsByProperty("isMesh", true).length;
  const bare = meshes();
  plain.showTerrain(stage.terrain.uncut);
  expect(meshes() - bare).toBe(stage.pieces.length);
});

test("a refresh brings a folder's new art and a stage's new shape, and keeps the last art that could be read", async () => {
  const files = {};
  const library = await Library.load({ assets: contentWith(files), content, settings: { quality: "basic" } });
  const [ember, vela] = ["ember", "vela"].map((name) => content.fighters.get(name));
  const velaArt = library.fighter(vela);
  await expect.poll(() => library.things(ember), { timeout: 10_000 }).toBeDefined();
  const names = () => [library.fighter(ember), library.things(ember)].map(({ materials }) => materials.names);

  files["fighters/ember/materials.json"] = { format: 1, materials: { fur: { effect: "glow" } } };
  await library.refresh([ember.folder], content);
  expect([names(), library.problems, library.fighter(vela) === velaArt]).toEqual([
    [["fur"], ["fur"]],
    [],
    true,
  ]);
  files["fighters/ember/materials.json"] = { format: 1, materials: { fur: { effect: "glwo" } } };
  await library.refresh([ember.folder], content);
  expect([names(), library.problems]).toEqual([
    [["fur"], ["fur"]],
    [expect.stringContaining("materials.fur.effect")],
  ]);

  const withPlatform = async (left) => {
    const rules = await contentWith().json("stages/skyruin/stage.json");
    const platforms = [{ left, right: 24, y: 3 }];
    return loadStage(contentWith({ "stages/plain/stage.json": { ...rules, platforms } }), "stages/plain");
  };
  const [before, after] = [await withPlatform(20), await withPlatform(15)];
  await expect.poll(() => library.scenery(before)).toBeDefined();
  await library.refresh([after.folder], { ...content, stages: new Map([["plain", after]]) });
  const meshes = library.scenery(after).root.getObjectsByProperty("isMesh", true);
  const slab = meshes.find(({ material }) => material.name === "platform");
  expect([new Box3().setFromObject(slab).min.x, library.problems]).toEqual([15, []]);
});

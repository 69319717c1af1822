// Imports fighters and fights with them. Those from ../shared/samples skip without it; the soak adds the fox and more matches.
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Matrix4 } from "three";
import { readModel, writeModel } from "trifulca/importing";
import { testWorld } from "trifulca/testing";
import { describe, expect, test } from "vitest";
import { playBots } from "../games/brawl/rules/bot/bouts.fixture.ts";
import { actorIn, place } from "../games/brawl/rules/brawl.fixture.ts";
import rules, { Match } from "../games/brawl/rules/index.ts";
import { importFighter } from "../games/brawl/tools/import/fighter/import-fighter.ts";
import { beast, bone, person, rigged } from "../games/brawl/tools/import/fighter/models.fixture.ts";
import { ISLAND, modelOf } from "../games/brawl/tools/import/stage/models.fixture.ts";
import { contentWith } from "../games/brawl/view/content.fixture.ts";
import { readRecipes } from "../games/brawl/view/materials/materials-file.ts";
import { readRig } from "../src/assets/models/rig.ts";
import { openContent } from "../src/server/content.ts";
import { folderAssets } from "../src/server/folder-assets.ts";
import { loadHostedGame } from "../src/sim/game.ts";
import { importModel } from "../src/tools/importing/import-model.ts";
import { temporaryFolder } from "../src/tools/temporary-folder.ts";
import { hasSamples, SAMPLES } from "./samples.fixture.ts";

const SOAK = Boolean(process.env.SOAK);
const BRAWL = { rules, contentFolder: fileURLToPath(new URL("../games/brawl/content", import.meta.url)) };

const ROOT = temporaryFolder();
const newFolder = () => mkdtempSync(join(ROOT, "in-"));

async function saved(document, change = (bytes) => bytes) {
  const file = join(newFolder(), "made.glb");
  writeFileSync(file, change(await writeModel(document)));
  return file;
}

async function imported(file, option) {
  const out = newFolder();
  const report = await importModel(file, BRAWL, importFighter, { as: "fighter", out, name: "made", option });
  const assets = await openContent({ ...BRAWL, mounts: [await folderAssets(out)] });
  return { ...report, assets, loaded: await loadHostedGame(rules, assets) };
}

/** Whether a move touches an Ember who stands `ahead` of the fighter. */
function lands(loaded, move, ahead) {
  const picks = [{ fighter: "made" }, { fighter: "ember" }];
  const scene = testWorld(loaded, { players: 2, options: { stage: "skyruin", crates: false }, picks });
  scene.run(scene.world.get(scene.world.root, Match).startTick - scene.world.tick);
  const actor = place(scene, 0, 0, move.endsWith("Air") ? 0.4 : 0);
  actor.face(1);
  actor.body.vy = move.endsWith("Air") ? 4 : 0;
  place(scene, 1, ahead);
  actor.enter(actor.kind.statesByName.get(move));
  scene.run(24);
  const victim = actorIn(scene, 1);
  const isTouched = victim.fighter.damage > 0 || victim.is("held");
  scene.close();
  return isTouched;
}

const AHEAD = ["jab", "jab2", "jab3", "dashAttack", "sideTilt", "downTilt", "sideSmash", "downSmash"];
const BLOWS = [...AHEAD, "neutralAir", "forwardAir", "backAir", "grab", "neutralSpecial", "sideSpecial"];

async function expectFighter({ assets, loaded }, matches = 0) {
  const { clips } = await readRig(assets, "fighters/made/model.glb");
  const { body, hurtboxes } = await assets.json("fighters/made/fighter.json");
  const bones = hurtboxes.flatMap(({ at, to = at }) => [at, to]);
  expect(clips.get("idle").positions(["eyes"], 0)[1]).toBeGreaterThan(0.45 * body.height);
  const isStill = (clip) => {
    const [start, ...later] = [0, 0.25, 0.5].map((share) => clip.positions(bones, share * clip.seconds));
    return later.every((places) => places.every((value, at) => Math.abs(value - start[at]) < 0.003));
  };
  expect(["idle", "walk", "run", "jump", ...BLOWS].filter((name) => isStill(clips.get(name)))).toEqual([]);
  expect(BLOWS.filter((move) => !lands(loaded, move, move === "backAir" ? -0.9 : 0.9))).toEqual([]);
  for (let seed = 0; seed < (SOAK ? 6 : matches); seed++) {
    const picks = ["made", "ember"].map((fighter) => ({ fighter, level: "hard" }));
    const { ended, faults } = playBots(picks, { lives: SOAK ? 3 : 1 }, seed, loaded.content);
    expect({ ended, faults }).toEqual({ ended: true, faults: [] });
  }
}

test("a person in centimetres with z up and no clips fights, in the player's colour", async () => {
  const place = new Matrix4().makeRotationX(Math.PI / 2).multiply(new Matrix4().makeScale(100, 100, 100));
  const made = await imported(await saved(rigged(person(), { place })), { team: "cloth" });
  expect(made.guesses.join("\n")).toMatch(/180 m tall.*\+z up and faces -y.*two legs.*Stand-ins .* idle/s);
  await expectFighter(made);
  const model = (await readModel(join(made.folder, "model.glb"))).getRoot();
  expect(model.listMaterials().map((material) => material.getName())).toEqual(["team"]);
  const materials = JSON.parse(readFileSync(join(made.folder, "materials.json"), "utf8"));
  const recipes = await readRecipes(contentWith({ "made/materials.json": materials }), "made");
  const [flame] = (await readModel(join(made.folder, "things.glb"))).getRoot().listMaterials();
  expect(recipes.get(flame.getName()).effect).toBe("glow");
});

test.each([
  ["a beast", beast()],
  ["a post of one bone", bone("post", [0, 0, 0], [0, 2, 0], 0.4)],
])("%s fights", async (_, skeleton) => {
  await expectFighter(await imported(await saved(rigged(skeleton))));
});

test.each([
  [
    "has no skeleton",
    modelOf({ name: "Rock", geometry: ISLAND }),
    undefined,
    /: the mesh "Rock" has no skin/,
  ],
  ["has no skeleton or names", modelOf(ISLAND), undefined, /: meshes\[0\] has no skin.*--as stage/],
  ["is cut short", rigged(person()), (bytes) => bytes.subarray(0, 900), / is cut short: it ends at byte 900/],
])("a model that %s is refused, and nothing is written", async (_, document, change, cause) => {
  const [file, out] = [await saved(document, change), join(newFolder(), "out")];
  const { message } = await importModel(file, BRAWL, importFighter, { as: "fighter", out }).catch((e) => e);
  expect([message.startsWith(file), message, existsSync(out)]).toEqual([
    true,
    expect.stringMatching(cause),
    false,
  ]);
});

describe.skipIf(!hasSamples)("a sample fights, upright and with its textures", () => {
  const samples = [
    ["gltf/kaykit/Knight.glb", 1, /two legs.*idle plays "Idle".*jab plays "1H_Melee_Attack_Stab"/s],
    ["gltf/robot/RobotExpressive.glb", 0, /two legs.*run plays "Running".*jab plays "Punch"/s],
    ["collada/gazebo/walk.dae", 0, /faces \+x.*two legs.*walk plays "walk"/s],
    ...(SOAK ? [["gltf/fox/Fox.gltf", 1, /all fours.*idle plays "Survey"/s]] : []),
  ];
  test.each(samples)("%s", { timeout: 300_000 }, async (file, textures, guesses) => {
    const made = await imported(SAMPLES + file);
    expect(made.guesses.join("\n")).toMatch(guesses);
    const model = Buffer.from(await made.assets.bytes("fighters/made/model.glb"));
    const { images = [] } = JSON.parse(model.toString("utf8", 20, 20 + model.readUInt32LE(12)));
    expect(images).toHaveLength(textures);
    await expectFighter(made, 1);
  });
});

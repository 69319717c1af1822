import { readFileSync } from "node:fs";
import type { Assets } from "trifulca";
import { expect, test } from "vitest";
import { loadContent } from "./content.ts";

const FIGHTER = "fighters/ember/fighter.json";
const STAGE = "stages/skyruin/stage.json";

const read = (path: string) =>
  JSON.parse(readFileSync(new URL(`../../content/${path}`, import.meta.url), "utf8"));

function load(files: Record<string, unknown>) {
  const unused = () => Promise.reject(new Error("the rules read only JSON"));
  const assets: Assets = {
    paths: Object.keys(files).sort(),
    json: async (path) => files[path],
    text: unused,
    bytes: unused,
  };
  return loadContent(assets);
}

test("a new folder is a new fighter", async () => {
  const { fighters } = await load({
    [FIGHTER]: read(FIGHTER),
    "fighters/ash/fighter.json": { ...read(FIGHTER), name: "Ash" },
    [STAGE]: read(STAGE),
  });
  expect([...fighters].map(([id, { name }]) => `${id} ${name}`)).toEqual(["ash Ash", "ember Ember"]);
});

test("content with no stage says where to put one", async () => {
  await expect(load({ [FIGHTER]: read(FIGHTER) })).rejects.toThrow("add stages/NAME/stage.json");
});

test.each([
  [FIGHTER, "format", 2, "format must be 1, the only format that this version of Brawl reads, not 2"],
  [FIGHTER, "weight", "heavy", 'weight must be a number from 20 to 300, not "heavy"'],
  [FIGHTER, "moves.upAir", undefined, "moves.upAir is missing; it must be an object"],
  [FIGHTER, "moves.jab.hitboxes.0.raduis", 1, 'moves.jab.hitboxes[0] has the unknown key "raduis"; it takes'],
  [FIGHTER, "moves.jab.hitboxes.0.damage", 1.5, "moves.jab.hitboxes[0].damage must be a whole number"],
  [FIGHTER, "moves.jab.hitboxes.0.toTick", 18, "moves.jab.hitboxes[0].toTick must be from fromTick (3) to"],
  [FIGHTER, "body.height", 0.5, "body must be at least as tall as it is wide"],
  [STAGE, "music", "loud", 'the file has the unknown key "music"'],
  [STAGE, "spawns.length", 2, "spawns must be a list of at least 8"],
  [STAGE, "respawn", [0, 20], "respawn must lie inside blastLines"],
  [STAGE, "respawn", [0], "respawn must be a point, [x, y]"],
  [STAGE, "platforms.1.right", 0, "platforms[1] must have left less than right"],
  [STAGE, "solids.0.points.3", [0, -0.5], "solids[0].points: polygonShape: the outline is concave"],
])("%s with %s set to %j is refused by name", async (file, path, value, message) => {
  const files = { [FIGHTER]: read(FIGHTER), [STAGE]: read(STAGE) };
  const keys = path.split(".");
  const last = keys.pop();
  keys.reduce((object, key) => object[key], files[file])[last] = value;
  await expect(load(files)).rejects.toThrow(`${file}: ${message}`);
});

import { expect, test } from "vitest";
import { contentWith, foldersWith } from "../content.fixture.ts";
import { readRecipes } from "./materials-file.ts";

const FILE = "stages/foundry/materials.json";
const read = (file) => readRecipes(contentWith({ [FILE]: file }), "stages/foundry");

test.each(foldersWith("materials.json"))("%s has recipes that can be read", async (folder) => {
  expect((await readRecipes(contentWith(), folder)).size).toBeGreaterThan(0);
});

test("a folder may do without the file, and a recipe with its effect alone", async () => {
  expect((await readRecipes(contentWith(), "stages/new")).size).toBe(0);
  const recipes = await read({ format: 1, materials: { lamp: { effect: "glow" } } });
  expect(recipes.get("lamp")).toEqual({ effect: "glow", colour: "#ffffff", strength: 2, pulse: 0 });
});

test.each([
  [{ effect: "glwo" }, /effect must be one of lit, triplanar, .*plume/],
  [{ effect: "glow", colour: "red" }, /colour must be a colour such as "#ff8800"/],
  [{ effect: "glow", color: "#ff0000" }, /color.*colour/],
  [{ effect: "glow", strength: 21 }, /strength must .*20/],
  [{ effect: "lava" }, /map /],
  [{ effect: "lit", map: "../harbour/rock.png" }, /map must be the name of a PNG file in this folder/],
  [{ effect: "triplanar", top: { map: "moss.png" } }, /top.map names "moss.png", which is not in stages/],
  [{ effect: "triplanar", cut: "rubble" }, /cut names "rubble", which is not a material/],
])("%j is refused with its file and place", async (wall, why) => {
  const reading = read({ format: 1, materials: { wall } });
  await expect(reading).rejects.toThrow(`${FILE}: materials.wall`);
  await expect(reading).rejects.toThrow(why);
});

test("a later format is refused", async () => {
  await expect(read({ format: 2, materials: {} })).rejects.toThrow(`${FILE}: format must be 1`);
});

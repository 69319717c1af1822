import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { tag } from "../../../test/tag.fixture.ts";
import { importModel } from "./import-model.ts";
import { collada, PNG, saved } from "./models.fixture.ts";

const rules = {
  ...tag,
  async load(assets) {
    for (const path of assets.paths) await assets.json(path);
  },
};
const importer = {
  folder: "flags",
  options: ["text"],
  run: async ({ title, options }) => ({ "flag.json": options.text ?? JSON.stringify(title) }),
};

function workshop(files = { "skin.png": PNG }) {
  const file = saved({ "Señal_roja.dae": collada(), ...files });
  const out = join(dirname(file), "out");
  return {
    out,
    run: (settings) => importModel(file, { rules }, importer, { as: "flag", out, ...settings }),
    text: (folder) => readFileSync(join(out, "flags", folder, "flag.json"), "utf8"),
  };
}

test("an import is named after its file, and replaces another only on request, keeping it", async () => {
  const { out, run, text } = workshop();
  expect(await run()).toMatchObject({ name: "senal_roja", files: ["flag.json"] });
  await run();
  await expect(run({ option: { text: "2" } })).rejects.toThrow("it is there already, and differs");
  expect(text("senal_roja")).toBe('"Señal roja"');
  await run({ option: { text: "2" }, replace: true });
  expect(readdirSync(join(out, "flags")).sort().map(text)).toEqual(['"Señal roja"', "2"]);
});

test.each([
  ["a texture is missing", {}, {}, 'names "skin.png", which is missing'],
  ["an option is misspelt", undefined, { test: "1" }, 'unknown key "test" for a flag; did you mean "text"?'],
  ["the game cannot load the result", undefined, { text: "{" }, /makes a flag that .* cannot load: flags\//],
])("nothing is written when %s", async (_, files, option, message) => {
  const { out, run } = workshop(files);
  await expect(run({ option })).rejects.toThrow(message);
  expect(existsSync(out)).toBe(false);
});

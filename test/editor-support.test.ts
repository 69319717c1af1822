import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { editor as blocks } from "../games/blocks/tools/index.ts";
import { FIGHTER_HOOKS, THING_HOOKS } from "../games/brawl/rules/content/content.ts";
import { binding } from "../games/brawl/rules/scripting/binding.ts";
import { editor as brawl } from "../games/brawl/tools/editor/index.ts";
import { parseJson } from "../src/assets/assets.ts";
import { engineMethods, engineProperties } from "../src/script/entity-members.ts";
import { show } from "../src/script/turrets.fixture.ts";
import { tempFolder } from "../src/server/accounts/visitor.fixture.ts";
import { folderAssets } from "../src/server/folder-assets.ts";
import { editorFiles, formatAt, setUpEditor, withSchemaKey } from "../src/tools/editor/editor-support.ts";
import { jsonSchemaOf } from "../src/tools/editor/json-schema.ts";

const shipped = [];
for (const [game, support] of Object.entries({ brawl, blocks })) {
  const assets = await folderAssets(join(import.meta.dirname, "../games", game, "content"));
  for (const path of assets.paths.filter((path) => path.endsWith(".json")))
    shipped.push([`${game}/${path}`, support, path, await assets.text(path)]);
}

const checks = new Map();
/** Whether the published schema and the game's own reader each take some JSON. */
function verdicts(format, json) {
  if (!checks.has(format)) checks.set(format, new Ajv({ strict: false }).compile(jsonSchemaOf(format)));
  return [checks.get(format)(json), format.reader.safeParse(json).success];
}

test.each(shipped)(
  "%s fits its schema, with a $schema key too, but not with a key misspelt",
  (_, support, path, text) => {
    const format = support.formats[formatAt(support, path)];
    const keyed = parseJson(withSchemaKey(support, path, text), path);
    expect([verdicts(format, parseJson(text, path)), verdicts(format, keyed)].flat()).not.toContain(false);
    expect(join("content", path, "..", keyed.$schema)).toBe(
      join("content/.trifulca", `${formatAt(support, path)}.schema.json`),
    );
    const misspelt = text.replace(/"(growth|points|effect|zenith|gain|tempo)":/, '"$1x":');
    expect(verdicts(format, parseJson(misspelt, path))).toEqual([false, false]);
  },
);

test.each([
  ['"damage": 2,', '"damage": 2.5,'],
  ['"damage": 2,', '"damage": 64,'],
  ['"element": "fire"', '"element": "ice"'],
  ['"at": [0.45, 0.7]', '"at": [0.45]'],
  ['"upTilt"', '"uptilt"'],
])("a fighter with %s changed to %s does not fit", (from, to) => {
  const [, , path, text] = shipped.find(([name]) => name.endsWith("ember/fighter.json"));
  expect(verdicts(brawl.formats.fighter, parseJson(text.replace(from, to), path))).toEqual([false, false]);
});

test.each(Object.entries(brawl.formats))(
  "every key of a %s is described, and every description is used",
  (_, format) => {
    const [bare, used] = [[], new Set()];
    JSON.stringify(jsonSchemaOf(format), (key, value) => {
      for (const [name, { description }] of key === "properties" ? Object.entries(value) : [])
        description ? used.add(description) : bare.push(name);
      return value;
    });
    expect([bare, Object.values(format.about).filter((text) => !used.has(text))]).toEqual([[], []]);
  },
);

/** The members that annotations give a class or table, or with none the globals. */
function declared(lua, owner) {
  const all = (pattern, text = lua) => [...text.matchAll(pattern)].map(([, name]) => name);
  if (!owner) return all(/^(?:function )?(\w+)(?: = \{\}|\()/gm).sort();
  const [block] = new RegExp(`^---@class .*?\\b(?<!: )${owner}(lib)?\\b.*(\n---@field.*)*`, "m").exec(lua);
  return [...all(/@field (\w+)/g, block), ...all(new RegExp(`^function ${owner}[.:](\\w+)`, "gm"))].sort();
}

test("the annotations have just the names that a script has", async () => {
  const [engine, game] = ["engine.lua", "game.lua"].map((name) => editorFiles(brawl).get(name));
  const before = `local function keys(t) for key in pairs(t) do self:show(key) end end`;
  const keysOf = async (table) => (await show("", { before: `${before} keys(${table})` })).split(" ").sort();
  const namesIn = (...records) => records.flatMap(Object.keys).sort();
  expect(declared(engine)).toEqual(await keysOf("_ENV"));
  for (const name of ["math", "string", "table"]) expect(declared(engine, name)).toEqual(await keysOf(name));
  expect(declared(engine, "world")).toEqual([...(await keysOf("world")), "tick"]);
  const touch = (name) =>
    [...declared(engine, "Contact"), ...declared(engine, name)].filter((key) => key !== "other").sort();
  expect(touch("Sweep")).toEqual(await keysOf("self:sweep(0, -30)"));
  expect(declared(engine, "Entity")).toEqual(namesIn(engineProperties({}), engineMethods({})));
  expect(declared(game, "Entity")).toEqual(namesIn(binding.properties, binding.methods));
  for (const [name, hooks] of Object.entries({ FighterScript: FIGHTER_HOOKS, ThingScript: THING_HOOKS }))
    expect([...declared(engine, "Script"), ...declared(game, name)].sort()).toEqual(
      ["vars", ...hooks.map((hook) => hook.split(".")[0])].sort(),
    );
});

test("setting a folder up keeps the maker's own settings, and a second time changes nothing", async () => {
  const folder = await tempFolder();
  const file = join(folder, ".vscode/settings.json");
  mkdirSync(join(file, ".."));
  writeFileSync(file, '{\n  // mine\n  "json.schemas": [{ "url": "own.json" }],\n}\n');
  const paths = await setUpEditor(brawl, folder);
  const once = readFileSync(file, "utf8");
  await setUpEditor(brawl, folder);
  expect([readFileSync(file, "utf8"), once]).toEqual([once, expect.stringContaining("// mine")]);
  expect(parseJson(once, file)["json.schemas"].map(({ url }) => url)).toEqual([
    "own.json",
    ...paths.filter((path) => path.endsWith(".schema.json")).map((path) => `./${path}`),
  ]);
  expect((await folderAssets(folder)).paths).toEqual([]);
  writeFileSync(file, "{ oops");
  await expect(setUpEditor(brawl, folder)).rejects.toThrow(/settings\.json is not valid JSON.*line 1/);
});

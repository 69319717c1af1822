// Checks every fenced block of README.md and docs/. "Code in the docs" in docs/testing.md says how to add one.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { testWorld } from "trifulca/testing";
import { afterAll, beforeAll, expect, test } from "vitest";
import { loadHostedGame } from "../src/sim/game.ts";
import { BLOCKS, blocksIn, entryFor, moduleOf, ROOT, read } from "./docs/blocks.fixture.ts";
import { FRAMES } from "./docs/frames.fixture.ts";
import { READERS, runAsTurret } from "./docs/readers.fixture.ts";
import { assets, defined } from "./docs/surroundings.fixture.ts";

const PROSE = ["sh", "text"];
/** The tutorial is these files, cut up. They are compiled and played as the example that they are. */
const EXAMPLE = ["rules.ts", "view.ts"].map((file) => read(`examples/sumo/${file}`)).join("");

const inLanguage = (name) => BLOCKS.filter(({ language }) => language === name);
const modules = inLanguage("ts")
  .filter(({ page, code }) => page !== "docs/tutorial.md" || !EXAMPLE.includes(code))
  .map((block) => {
    const entry = entryFor(FRAMES, block);
    const source = moduleOf(block, entry?.frame ?? entry);
    return { place: block.place, file: `${block.place.replace(/\W/g, "-")}.ts`, source, needs: entry?.needs };
  });
const WRONG = { file: "wrong.ts", source: moduleOf({ code: "testWorld(game).world.spwan();" }) };

let folder;
beforeAll(() => {
  mkdirSync(join(ROOT, ".cache"), { recursive: true });
  folder = mkdtempSync(join(ROOT, ".cache/docs-"));
  for (const { file, source } of [...modules, WRONG]) writeFileSync(join(folder, file), source);
  const config = {
    extends: "../../tsconfig.json",
    compilerOptions: { verbatimModuleSyntax: false },
    include: ["*.ts"],
    exclude: [],
  };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));
});
afterAll(() => rmSync(folder, { recursive: true }));

test("every block is in a language that is checked, or is a command or plain text", () => {
  const known = ["ts", "lua", "json", ...PROSE];
  expect(BLOCKS.filter(({ language }) => !known.includes(language)).map(({ place }) => place)).toEqual([]);
  const awkward = "- one\n\n  ```ts title\n  a;\n  ```\n\n> ~~~lua\n> b\n> ~~~\n\n````\n```\n````\n";
  expect(blocksIn("page", awkward).map(({ place, language, code }) => [place, language, code])).toEqual([
    ["page:3", "ts", "a;\n"],
    ["page:7", "lua", "b\n"],
    ["page:11", "", "```\n"],
  ]);
});

test("every frame and reader is for just one block", () => {
  const strays = [FRAMES, READERS]
    .flatMap(Object.entries)
    .flatMap(([page, entries]) =>
      Object.keys(entries).filter(
        (phrase) => BLOCKS.filter((block) => block.page === page && block.code.includes(phrase)).length !== 1,
      ),
    );
  expect(strays).toEqual([]);
});

test("the TypeScript compiles against the public entry points", () => {
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  const { stdout } = spawnSync(process.execPath, [tsc, "--pretty", "false"], {
    cwd: folder,
    encoding: "utf8",
  });
  const errors = stdout.split(/\n(?=\S)/).map((error) => {
    const [, file, line] = /^(.*?)\((\d+),/.exec(error) ?? [];
    const module = modules.find((each) => each.file === file);
    return module ? `${module.place}, at "${module.source.split("\n")[line - 1].trim()}": ${error}` : error;
  });
  // The one that is wrong on purpose shows that the compiler ran, and knew the types.
  expect(errors).toEqual([expect.stringMatching(/^wrong\.ts.*spwan/)]);
});

test.each(modules.filter(({ needs }) => !needs))(
  "$place runs, and any game in it plays",
  async ({ file }) => {
    defined.length = 0;
    await import(join(folder, file));
    for (const game of [...defined]) {
      const scene = testWorld(await loadHostedGame(game, assets), { players: 0, bots: game.players.min });
      scene.run(60);
      scene.close();
      expect(scene.warnings).toEqual([]);
    }
  },
);

for (const { place, needs } of modules) if (needs) test.skip(`${place} is only compiled: it needs ${needs}`);

test.each(inLanguage("lua"))("$place runs in the sandbox", (block) =>
  (entryFor(READERS, block) ?? runAsTurret)(block.code),
);

test.each(inLanguage("json"))("$place is taken by its reader", async (block) => {
  const reader = entryFor(READERS, block);
  expect(reader, "say in test/docs/readers.fixture.ts what reads this block").toBeDefined();
  await reader(block.code);
});

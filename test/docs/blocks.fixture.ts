// Finds the fenced blocks of the docs, and makes a module of each one that is TypeScript.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../package.json" with { type: "json" };

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const read = (path) => readFileSync(join(ROOT, path), "utf8").replaceAll("\r\n", "\n");

export function blocksIn(page, text) {
  return [...text.matchAll(/^([ >]*)(`{3,}|~{3,}) *(\S*).*\n([\s\S]*?)^\1\2/gm)].map((found) => {
    const [, indent, , language, code] = found;
    const place = `${page}:${text.slice(0, found.index).split("\n").length}`;
    return { page, place, language, code: code.replace(new RegExp(`^${indent}`, "gm"), "") };
  });
}

const pages = readdirSync(join(ROOT, "docs"), { recursive: true }).filter((name) => name.endsWith(".md"));
export const BLOCKS = ["README.md", ...pages.map((name) => `docs/${name}`)].flatMap((page) =>
  blocksIn(page, read(page)),
);

/** What a table has for a block. It is by page, and then by a phrase of the block. */
export function entryFor(table, { page, code }) {
  return Object.entries(table[page] ?? {}).find(([phrase]) => code.includes(phrase))?.[1];
}

function exportsOf(path) {
  const source = read(path);
  const all = (pattern) => [...source.matchAll(pattern)].map(([, found]) => found);
  return [
    ...all(/export (?:type )?\{([^}]*)\}/g).flatMap((list) => list.match(/\w+(?=\s*(,|$))/g)),
    ...all(/export (?:\* as|const|function|type) (\w+)/g),
    ...all(/export \* from "(.*)"/g).flatMap((other) => exportsOf(join(dirname(path), other))),
  ];
}

const SURROUNDINGS = "test/docs/surroundings.fixture.ts";
/** Where each name comes from that a block may use without importing it. The first to have a name keeps it. */
const HOMES = new Map(
  [
    ...Object.entries(manifest.exports).flatMap(([entry, built]) =>
      exportsOf(built.replace("dist/engine", "src").replace(/js$/, "ts")).map((name) => [
        name,
        `trifulca${entry.slice(1)}`,
      ]),
    ),
    ...exportsOf(SURROUNDINGS).map((name) => [name, `../../${SURROUNDINGS}`]),
    ["expect", "vitest"],
  ].reverse(),
);
const IMPORT = /^import [^;]*;.*\n/gm;

/** A module for a folder two below the root. It has the block in the place of the frame's `BLOCK`. */
export function moduleOf({ code }, frame = "BLOCK") {
  const imports = code.match(IMPORT)?.join("") ?? "";
  let block = code.replace(IMPORT, "").replace(/^export (default )?/gm, "");
  if (block.includes("…")) {
    block = block
      .replace("defineGame({", "$& ...restOfGame(),")
      .replace("defineView(game, {", "$& ...restOfView(),");
  }
  const body = frame.replace("BLOCK", () => `\n${block}`).replaceAll("defineGame(", "noting(defineGame)(");
  const [used, imported] = [body, imports].map((text) => new Set(text.match(/\w+/g)));
  const assumed = [...used].filter((name) => HOMES.has(name) && !imported.has(name));
  // In braces, so that the block's own names hide those that are assumed.
  return `${imports}${assumed.map((name) => `import { ${name} } from "${HOMES.get(name)}";\n`).join("")}{\n${body}\n}\nexport {};\n`;
}

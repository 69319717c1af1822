// What the built package declares: each entry point's exports, and the types that those lead to.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseSync, Visitor } from "vite";
import manifest from "../../../package.json" with { type: "json" };
import { ROOT } from "../product.fixture.ts";

const modules = new Map();
const pathOf = (from, source) =>
  source.startsWith(".") ? join(dirname(from), source.replace(/\.[jt]s$/, ".d.ts")) : undefined;

function readModule(path) {
  const text = readFileSync(path, "utf8");
  const { program, comments } = parseSync(path, text);
  const module = { path, text, comments, declared: new Map(), borrowed: new Map(), exported: [], stars: [] };
  for (const statement of program.body) {
    const from = statement.source && pathOf(path, statement.source.value);
    const isExport = statement.type.startsWith("Export");
    if (statement.type === "ExportAllDeclaration") module.stars.push({ from, as: statement.exported?.name });
    for (const { local, imported = local, exported = local } of statement.specifiers ?? []) {
      if (statement.source) module.borrowed.set(exported.name, { from, name: imported.name });
      if (isExport) module.exported.push(exported.name);
    }
    const node = statement.declaration ?? statement;
    const name = (node.id ?? node.declarations?.[0].id)?.name;
    if (!name) continue;
    if (isExport && !module.declared.has(name)) module.exported.push(name);
    const declaration = module.declared.get(name) ?? { name, module, start: statement.start, nodes: [] };
    declaration.nodes.push(node);
    module.declared.set(name, declaration);
  }
  return module;
}

function moduleAt(path) {
  if (!modules.has(path)) modules.set(path, readModule(path));
  return modules.get(path);
}

/** Undefined for a name that is built in, or another package's. */
function resolve(module, name) {
  const { from, name: original } = module.borrowed.get(name) ?? {};
  if (from) return resolve(moduleAt(from), original);
  return (
    module.declared.get(name) ?? module.stars.map(({ from }) => resolve(moduleAt(from), name)).find(Boolean)
  );
}

function exportsOf(module, prefix = "") {
  return [
    ...module.exported.map((name) => ({ label: prefix + name, declaration: resolve(module, name) })),
    ...module.stars.flatMap(({ from, as }) => exportsOf(moduleAt(from), as ? `${as}.` : prefix)),
  ];
}

function mentionedBy({ module, nodes }) {
  const names = [];
  const note = (node) => names.push((node.left ?? node).name);
  const visitor = new Visitor({
    TSTypeReference: ({ typeName }) => note(typeName),
    TSTypeQuery: ({ exprName }) => note(exprName),
    TSInterfaceHeritage: ({ expression }) => note(expression),
    ClassDeclaration: ({ superClass }) => superClass && note(superClass),
  });
  visitor.visit({ type: "Program", body: nodes });
  return names.flatMap((name) => resolve(module, name) ?? []);
}

function textOf({ module: { text, comments }, nodes }) {
  const bare = ({ start, end }) =>
    comments
      .filter((comment) => comment.start > start && comment.end < end)
      .reduceRight(
        (rest, cut) => rest.slice(0, cut.start - start) + rest.slice(cut.end - start),
        text.slice(start, end),
      );
  return nodes
    .flatMap((node) => bare(node).split("\n"))
    .filter((line) => line.trim() !== "" && !/^\s*private /.test(line))
    .join("\n")
    .replace(/^declare /gm, "")
    .replace(/import\("[^"]*"\)\./g, "");
}

const isDocumented = ({ module: { text, comments }, start }) =>
  comments.some(({ value, end }) => value.startsWith("*") && /^\r?\n$/.test(text.slice(end, start)));
const sorted = (list, key) => list.toSorted((a, b) => (key(a) < key(b) ? -1 : Number(key(a) > key(b))));

/** `sections` are pairs of a heading and its lines. `undocumented` names the exports that have no doc comment. */
export function declaredSurface() {
  const entries = Object.entries(manifest.exports).map(([entry, built]) => [
    `trifulca${entry.slice(1)}`,
    sorted(exportsOf(moduleAt(join(ROOT, built.replace(/\.js$/, ".d.ts")))), ({ label }) => label),
  ]);
  const all = entries.flatMap(([, exports]) => exports);
  const exported = new Set(all.map(({ declaration }) => declaration));
  const reached = new Set(exported);
  for (const declaration of reached) for (const other of mentionedBy(declaration)) reached.add(other);
  const describe = ({ label, declaration }) =>
    textOf(declaration).replace(` ${declaration.name}`, ` ${label}`);
  const unnamed = [...reached].filter((declaration) => !exported.has(declaration));
  return {
    sections: [
      ...entries.map(([entry, exports]) => [entry, exports.map(describe)]),
      ["Types that those lead to, which cannot be imported", sorted(unnamed, ({ name }) => name).map(textOf)],
    ],
    undocumented: all.filter(({ declaration }) => !isDocumented(declaration)).map(({ label }) => label),
  };
}

// Compares the Lua reference with what a script really has, both ways.
import { expect, test } from "vitest";
import { FIGHTER_HOOKS, THING_HOOKS } from "../games/brawl/rules/content/content.ts";
import { COMMON_STATES } from "../games/brawl/rules/content/states.ts";
import { binding } from "../games/brawl/rules/scripting/binding.ts";
import { engineMethods, engineProperties } from "../src/script/entity-members.ts";
import { show } from "../src/script/turrets.fixture.ts";
import { read } from "./docs/blocks.fixture.ts";

const [ENGINE, BRAWL] = ["docs/scripting.md", "docs/brawl-content.md"].map(read);

/** The names that begin each piece of code in some text. */
const namesIn = (text) => [...text.matchAll(/`(?:e[.:])?([\w.]+)[^`]*`/g)].map(([, name]) => name);
const sorted = (...lists) => [...new Set(lists.flat())].sort();

/** The rows of the table with this first heading, each as its cells. */
function rowsOf(page, heading) {
  const [, rows] = new RegExp(`^\\| ${heading} .*\n.*\n((?:\\|.*\n)+)`, "m").exec(page);
  return rows
    .trim()
    .split("\n")
    .map((row) => row.split("|").slice(1, -1));
}
const firstColumn = (page, heading) => rowsOf(page, heading).flatMap(([cell]) => namesIn(cell));

async function keysOf(table) {
  const before = `local function keys(t) for key in pairs(t) do self:show(key) end end keys(${table})`;
  return (await show("", { before })).split(" ");
}

test("the reference has just the globals and the libraries that a script has", async () => {
  const libraries = ["math", "string", "table", "world"];
  // `world.tick` is worked out when it is read, so it is no key.
  const real = (await keysOf("_ENV")).filter((name) => !libraries.includes(name)).concat("world.tick");
  for (const library of libraries) real.push(...(await keysOf(library)).map((name) => `${library}.${name}`));
  const documented = rowsOf(ENGINE, "Name").flatMap(([first, second]) => {
    const [name] = namesIn(first);
    if (!name) return namesIn(second);
    return libraries.includes(name) ? namesIn(second).map((member) => `${name}.${member}`) : namesIn(first);
  });
  expect(sorted(documented, firstColumn(ENGINE, "Type"))).toEqual(sorted(real));
});

test("the reference has just the members that an entity has", () => {
  const keys = (...records) => sorted(...records.map(Object.keys));
  expect(sorted(firstColumn(ENGINE, "Member"))).toEqual(keys(engineProperties({}), engineMethods({})));
  expect(sorted(firstColumn(BRAWL, "Member"))).toEqual(keys(binding.properties, binding.methods));
});

test("Brawl's reference has just the hooks and the states that it has", () => {
  expect(sorted(firstColumn(BRAWL, "Hook"))).toEqual(sorted(FIGHTER_HOOKS, THING_HOOKS));
  // No script runs while a fighter is out.
  const states = Object.keys(COMMON_STATES).filter((name) => name !== "out");
  expect(sorted(namesIn(/The common states are[^.]*/.exec(BRAWL)[0]))).toEqual(sorted(states));
});

// Holds docs/techniques.md to the tree: what it names must exist.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, read } from "./docs/blocks.fixture.ts";

const page = read("docs/techniques.md");
const links = [...page.matchAll(/\[([^\]]+)\]\(([^)#]*)#?([^)]*)\)/g)].map(([, text, path, anchor]) => ({
  text,
  path: join("docs", path || "techniques.md"),
  anchor,
}));
const found = links.filter(({ path }) => existsSync(join(ROOT, path)));

/** The strings of a test file: its titles, and the rows of `test.each` that become titles. */
const stringsOf = (path) => [...read(path).matchAll(/"(.*?)"/g)].map(([, text]) => text);
const anchorsOf = (path) =>
  [...read(path).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every file and heading that the page links to exists", () => {
  expect(links.filter((link) => !found.includes(link))).toEqual([]);
  expect(found.filter(({ path, anchor }) => anchor && !anchorsOf(path).includes(anchor))).toEqual([]);
});

test("every technique names a test that its file has", () => {
  const tests = found.filter(({ path }) => path.endsWith(".test.ts"));
  expect(tests).toHaveLength(
    page.match(/^\|([^|\n]*\|){5}$/gm).length - 2 * page.match(/^\| Technique /gm).length,
  );
  expect(tests.filter(({ path, text }) => !stringsOf(path).some((each) => each.includes(text)))).toEqual([]);
});

test("every flag is one of serve's", () => {
  const flags = page.match(/(?<=`)--[a-z-]+/g);
  const known = read("src/cli/serve-flags.ts").match(/(?<=")--[a-z-]+/g);
  expect(flags.filter((flag) => !known.includes(flag))).toEqual([]);
});

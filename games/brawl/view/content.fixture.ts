// Assets for the tests of the files that only the view reads.
import { readdirSync, readFileSync } from "node:fs";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";

const CONTENT = fileURLToPath(new URL("../content/", import.meta.url));

/** Brawl's content, with these JSON files added or replaced. */
export function contentWith(files = {}) {
  const shipped = readdirSync(CONTENT, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => `${relative(CONTENT, parentPath).replaceAll("\\", "/")}/${name}`);
  return {
    paths: [...new Set([...shipped, ...Object.keys(files)])],
    bytes: async (path) => new Uint8Array(readFileSync(CONTENT + path)),
    json: async (path) => files[path] ?? JSON.parse(readFileSync(CONTENT + path, "utf8")),
  };
}

/** The shipped folders that have a file of this name. */
export function foldersWith(file) {
  return contentWith().paths.flatMap((path) =>
    path.endsWith(`/${file}`) ? path.slice(0, -file.length - 1) : [],
  );
}

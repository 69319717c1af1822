import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, join, relative, resolve, sep } from "node:path";
import { ENGINE_FOLDER } from "./built-game.ts";

const PACKAGE_FOLDER = join(ENGINE_FOLDER, "../..");
const TEMPLATE_FOLDER = join(PACKAGE_FOLDER, "examples/sumo");

const TSCONFIG = {
  compilerOptions: {
    strict: true,
    noEmit: true,
    target: "es2023",
    module: "nodenext",
    lib: ["es2023", "dom"],
    allowImportingTsExtensions: true,
    skipLibCheck: true,
  },
};

/** A game's name for addresses, from what its folder is called. */
function gameNameFor(folderName: string): string {
  const plain = folderName.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return (
    plain
      .replace(/[^a-z0-9]+/g, "-")
      .replace(/^[^a-z]+/, "")
      .slice(0, 32)
      .replace(/-$/, "") || "game"
  );
}

async function manifestFor(name: string, folder: string): Promise<object> {
  const { devDependencies: versions } = JSON.parse(
    await readFile(join(PACKAGE_FOLDER, "package.json"), "utf8"),
  );
  return {
    name,
    private: true,
    type: "module",
    scripts: { dev: "trifulca dev", start: "trifulca serve --game .", test: "tsc && vitest run" },
    // The engine that made the game is the one that it is sure to work with.
    dependencies: { trifulca: `file:${relative(folder, PACKAGE_FOLDER).split(sep).join("/")}` },
    devDependencies: { typescript: versions.typescript, vitest: versions.vitest },
  };
}

/** Writes a small game into a folder that is new or empty, and returns the game's name. */
export async function createGame(path: string): Promise<string> {
  const folder = resolve(path);
  const present = existsSync(folder) ? await readdir(folder).catch(() => [path]) : [];
  if (present.some((entry) => !/^\.(git|DS_Store)$/.test(entry)))
    throw new Error(`${path} is there already, and is not an empty folder. Choose another.`);
  const name = gameNameFor(basename(folder));
  const title = basename(folder)
    .replace(/[-_]+/g, " ")
    .replace(/^./u, (first) => first.toUpperCase());
  const files: Record<string, string> = {
    "package.json": `${JSON.stringify(await manifestFor(name, folder), undefined, 2)}\n`,
    "tsconfig.json": `${JSON.stringify(TSCONFIG, undefined, 2)}\n`,
    ".gitignore": "node_modules\ndata\n",
  };
  for (const file of await readdir(TEMPLATE_FOLDER)) {
    const text = await readFile(join(TEMPLATE_FOLDER, file), "utf8");
    files[file] = text
      .replace('"sumo"', () => JSON.stringify(name))
      .replace('"Sumo"', () => JSON.stringify(title));
  }
  await mkdir(folder, { recursive: true });
  for (const [file, text] of Object.entries(files)) await writeFile(join(folder, file), text, { flag: "wx" });
  return name;
}

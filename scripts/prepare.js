// Installs and builds, each only when what it was made from has changed. It imports no package until then.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run, runTool } from "./run.js";

const BUILD_INPUTS = [
  "src",
  "games",
  "web",
  "scripts",
  "package-lock.json",
  "tsconfig.json",
  "tsconfig.build.json",
];

function fingerprint(paths) {
  const hash = createHash("sha256");
  const add = (path) => {
    if (statSync(join(ROOT, path)).isDirectory()) {
      for (const name of readdirSync(join(ROOT, path)).sort()) add(`${path}/${name}`);
    } else if (!/\.(test|fixture)\.ts$/.test(path)) hash.update(path).update(readFileSync(join(ROOT, path)));
  };
  for (const path of paths) add(path);
  return hash.digest("hex");
}

async function whenChanged(paths, stampPath, work) {
  const stamp = join(ROOT, stampPath);
  const now = fingerprint(paths);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === now) return;
  await work();
  writeFileSync(stamp, now);
}

/** Installs the packages of the project, or of a package in one of its folders. */
export function install(folder = ".", flags = []) {
  return whenChanged([join(folder, "package-lock.json")], `${folder}/node_modules/.trifulca-install`, () => {
    console.error("Installing packages…");
    // On Windows npm is a batch file, which only a shell can start.
    run("npm", ["ci", "--include=dev", "--no-audit", "--no-fund", ...flags], {
      cwd: join(ROOT, folder),
      env: { ...process.env, SKIP_PREPARE: "1" },
      shell: process.platform === "win32",
    });
  });
}

export async function build() {
  await install();
  await buildInstalled();
}

export async function buildInstalled() {
  await whenChanged(BUILD_INPUTS, "dist/.build", async () => {
    console.error("Building…");
    rmSync(join(ROOT, "dist"), { recursive: true, force: true });
    runTool("typescript", "tsc", ["--project", "tsconfig.build.json"]);
    // The bundler stays out of this process, which may go on to be the server.
    run(process.execPath, ["scripts/bundle.js"]);
  });
}

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { run, runTool } from "./run.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

export function onPath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

/** Chromium from CHROME_PATH or PATH. Failing that it installs Debian's when run as root, or else Playwright's. */
export async function findChromium() {
  const chosen = process.env.CHROME_PATH;
  if (chosen && !existsSync(chosen)) {
    console.error(`CHROME_PATH is ${chosen}, but there is no such file.`);
    process.exit(1);
  }
  const found = chosen || onPath(NAMES);
  if (found) return found;

  console.error("Installing Chromium…");
  // Ubuntu has apt too, but its chromium package only points to a snap.
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version") && !existsSync("/etc/lsb-release")) {
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    run("apt-get", ["update", "-qq"], { env });
    run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", "chromium", "fonts-dejavu-core"], {
      env,
    });
    return "/usr/bin/chromium";
  }
  const { chromium } = await import("playwright-core");
  if (!existsSync(chromium.executablePath())) {
    runTool("playwright-core", "playwright-core", ["install", "--no-shell", "chromium"]);
  }
  return chromium.executablePath();
}

// npm runs this before it packs, and so when the package is installed from git. It also runs it wherever a game
// links to a copy of the package, and in our own install, where there is nothing to build or no means to yet.
import { existsSync } from "node:fs";

const has = (path) => existsSync(new URL(`../${path}`, import.meta.url));

if (has("src") && has("node_modules/typescript") && !process.env.SKIP_PREPARE)
  await (await import("./prepare.js")).buildInstalled();

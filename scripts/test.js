// Lints, checks types, builds, and runs every test. Arguments go to Vitest.
import { findChromium } from "./chromium.js";
import { build, install } from "./prepare.js";
import { runTool } from "./run.js";

await install();
runTool("@biomejs/biome", "biome", ["check", "--error-on-warnings"]);
runTool("typescript", "tsc", []);
await build();
const env = { ...process.env, CHROME_PATH: await findChromium() };
runTool("vitest", "vitest", ["run", ...process.argv.slice(2)], { env, stdio: "inherit" });

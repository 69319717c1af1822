// Lints, checks types, builds, and runs every test. Arguments go to Vitest.
import { findChromium } from "./chromium.js";
import { build, install } from "./prepare.js";
import { runTool } from "./run.js";
import { provideServices } from "./services.js";

await install();
runTool("@biomejs/biome", "biome", ["check", "--error-on-warnings"]);
runTool("typescript", "tsc", []);
await build();
const env = { ...process.env, BUILT: "1", CHROME_PATH: await findChromium() };
const lacking = provideServices();
if (lacking.length > 0 && process.env.CI === "true") {
  console.error(
    `${lacking.join(" and ")} could not be found or installed, and with CI=true nothing is skipped.`,
  );
  process.exit(1);
}
const reporters = lacking.length > 0 ? ["--reporter=default", "--reporter=./scripts/skipped-suites.js"] : [];
runTool("vitest", "vitest", ["run", ...reporters, ...process.argv.slice(2)], { env, stdio: "inherit" });

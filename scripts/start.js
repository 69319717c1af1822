import { build } from "./prepare.js";

await build();
// npm starts scripts in the project's folder, but paths in flags are from where the command was typed.
process.chdir(process.env.INIT_CWD ?? ".");
const { main } = await import("../dist/engine/cli/main.js");
await main(["serve", ...process.argv.slice(2)]);

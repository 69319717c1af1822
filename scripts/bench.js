// Runs bench/NAME.ts on the built product, passing on the other arguments. With no name it is `replication`.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { build } from "./prepare.js";
import { ROOT, run } from "./run.js";

const given = process.argv.slice(2);
const [name, ...flags] = /^\w/.test(given[0] ?? "") ? given : ["replication", ...given];
const names = readdirSync(join(ROOT, "bench")).flatMap((file) => /^(.*)\.ts$/.exec(file)?.[1] ?? []);
if (!names.includes(name)) {
  console.error(`Name a benchmark: npm run bench -- ${names.join("|")}`);
  process.exit(1);
}
await build();
run(process.execPath, ["--import", "tsx", `bench/${name}.ts`, ...flags], { stdio: "inherit" });

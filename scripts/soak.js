// The long versions of the tests that have one. Arguments, if any, pick among the files.
import { build } from "./prepare.js";
import { runTool } from "./run.js";

const LONG = [
  "endurance",
  "games/blocks/rules/levels",
  "games/brawl/rules/fighting/blows",
  "games/brawl/rules/match/match",
  "games/brawl/tools/import/stage/section",
  "interleavings",
  "src/client/split/",
  "src/physics/props/prop-host",
  "src/physics/terrain/terrain-properties",
  "src/script/sandbox",
  "src/server/accounts/accounts",
  "src/server/archive.test",
  "src/server/cluster/wings",
  "src/sync/replay",
  "test/blocks-online",
  "test/fighter-import",
  "test/fuzz",
  "test/outage",
  "test/replication",
  "test/stage-samples",
  "test/interest",
  "test/zones",
  "test/live/",
  "tournament",
];

await build();
const chosen = process.argv.length > 2 ? process.argv.slice(2) : LONG;
runTool("vitest", "vitest", ["run", "--no-file-parallelism", ...chosen], {
  env: { ...process.env, BUILT: "1", SOAK: "1" },
  stdio: "inherit",
});

import { Command } from "commander";
import { hostGame } from "../server/hosted-game.ts";
import { picksBySeat } from "../sim/choice-form.ts";
import { type SyncTestOptions, syncTest } from "../testing/sync-test.ts";
import { openGame } from "../tools/open-game.ts";
import { type Assignments, assignment } from "./assignments.ts";
import { wholeFrom } from "./numbers.ts";

interface SynctestFlags extends SyncTestOptions {
  readonly option?: Assignments;
  readonly pick?: Assignments;
  readonly json?: boolean;
}

async function synctest(game: string, flags: SynctestFlags): Promise<void> {
  const { loaded } = await hostGame(await openGame(game, { page: false }));
  const picks = picksBySeat(flags.pick, loaded.game.players.max);
  const report = syncTest(loaded, { ...flags, options: flags.option, picks });
  const { ticks, matches, mismatches, hash, firstMismatch } = report;
  if (flags.json) console.log(JSON.stringify(report));
  else console.log(`${ticks} ticks in ${matches} matches, ${mismatches} mismatches, hash ${hash}`);

  for (const [field, value] of Object.entries(report.misfits)) {
    console.error(`Warning: ${field} was given ${value}, which it cannot hold.`);
  }
  for (const warning of report.warnings) console.error(`Warning: ${warning}`);
  if (!firstMismatch) return;
  const { match, tick, entity, field, expected, actual } = firstMismatch;
  throw new Error(
    `Tick ${tick} of match ${match} came out differently when it was run again: entity ${entity}, ${field} ` +
      `was ${JSON.stringify(expected)} and then ${JSON.stringify(actual)}. ` +
      "Look for state kept outside the world, Math.random or a clock in the rules.",
  );
}

export const synctestCommand = new Command("synctest")
  .description("check that a game's rules give the same result when every tick is rolled back and run again")
  .argument("<game>", "a shipped game's name, or a game's folder")
  .option("--ticks <number>", "ticks to play", wholeFrom(1, 100_000_000), 3600)
  .option("--seed <number>", "seeds the matches and the inputs", wholeFrom(0, 0xffffffff), 1)
  .option("--players <number>", "seats to fill, as far as the game allows", wholeFrom(1, 4096), 4)
  .option("--rollback-ticks <number>", "how far each rollback goes", wholeFrom(1, 120), 8)
  .option("--option <key=value>", "fix one of the game's options; repeatable (default: random)", assignment)
  .option(
    "--pick <key=value>",
    "fix a pick, or deal a,b round the seats; repeatable (default: random)",
    assignment,
  )
  .option("--json", "print the report as one JSON object")
  .action(synctest);

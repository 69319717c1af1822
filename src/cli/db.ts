import { constants } from "node:os";
import { Command } from "commander";
import { withoutSecrets } from "../server/log.ts";
import { FORMAT } from "../server/store/migrate.ts";
import type { Place, Transfer } from "../server/store/transfers.ts";
import { messageOf } from "../wire/message-of.ts";
import { readEnvironment, strayVariables } from "./environment.ts";
import { serveCommand } from "./serve.ts";
import { pathNotUrl } from "./serve-flags.ts";

interface Flags {
  readonly data: string;
  readonly database?: string;
  readonly replace?: boolean;
  readonly json?: boolean;
}

/** Loaded late, so that other commands start without PostgreSQL's driver. */
const loadTransfers = () => import("../server/store/transfers.ts");
type Job = (
  transfers: Awaited<ReturnType<typeof loadTransfers>>,
  place: Place,
  flags: Flags,
) => Promise<Transfer>;

/** The database is found as `serve` finds it. No variable stands for `--replace`. */
function placeOf(command: Command): Place {
  strayVariables(serveCommand, process.env);
  const { TRIFULCA_DATA, TRIFULCA_DATABASE } = process.env;
  readEnvironment(command, { TRIFULCA_DATA, TRIFULCA_DATABASE });
  const sources = ["data", "database"].map((flag) => command.getOptionValueSource(flag));
  if (command.name() !== "copy" && sources.join() === "cli,env") {
    throw new Error(
      "--data names one database and TRIFULCA_DATABASE another. For SQLite, unset the variable; " +
        "for PostgreSQL, leave out --data, or give it as TRIFULCA_DATA.",
    );
  }
  const { data, database } = command.opts<Flags>();
  for (const path of [data, ...command.args]) pathNotUrl(path);
  return { dataFolder: data, database };
}

async function run(command: Command, verb: string, job: Job): Promise<void> {
  const flags = command.opts<Flags>();
  // An exit, unlike death by a signal, removes the scratch files.
  for (const signal of ["SIGINT", "SIGTERM"] as const)
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  try {
    const transfers = await loadTransfers();
    const done = await job(transfers, placeOf(command), flags);
    const kept = done.replaced ? ` What it held before is in ${done.replaced}.` : "";
    const message = `${verb} ${transfers.describeRows(done.rows)} from ${done.from} to ${done.to}.${kept}`;
    console.log(flags.json ? JSON.stringify({ ok: true, message, format: FORMAT, ...done }) : message);
  } catch (error) {
    if (flags.json) console.log(JSON.stringify({ ok: false, message: withoutSecrets(messageOf(error)) }));
    throw error;
  }
}

function subcommand(name: string, description: string, replace: string): Command {
  return new Command(name)
    .description(description)
    .option("--data <dir>", "the server's data folder (or TRIFULCA_DATA)", "./data")
    .option("--database <url>", "the server's PostgreSQL database (or TRIFULCA_DATABASE)")
    .option("--replace", replace)
    .option("--json", "print the report as one JSON object");
}

const REPLACE_ROWS = "replace what the database holds, after backing that up into the data folder";

export const dbCommand = new Command("db")
  .description("back up, restore or move the accounts, results, replays and bans")
  .addCommand(
    subcommand(
      "backup",
      "write the whole database to one file, even while it is served",
      "replace an earlier backup",
    )
      .argument("<file>", "the file to make, such as monday.db.gz")
      .action((file: string, _, command: Command) =>
        run(command, "Backed up", ({ backUp }, place, { replace }) => backUp(place, file, replace)),
      ),
  )
  .addCommand(
    subcommand("restore", "fill a database of either kind from a backup", REPLACE_ROWS)
      .argument("<file>", "a backup")
      .action((file: string, _, command: Command) =>
        run(command, "Restored", ({ restore }, place, { replace }) => restore(file, place, replace)),
      ),
  )
  .addCommand(
    subcommand("copy", "copy the data folder's SQLite database into PostgreSQL", REPLACE_ROWS).action(
      (_, command: Command) =>
        run(command, "Copied", ({ copyToPostgres }, { dataFolder, database }, { replace }) => {
          if (database === undefined) throw new Error("Name the PostgreSQL database with --database.");
          return copyToPostgres({ dataFolder, database }, replace);
        }),
    ),
  );

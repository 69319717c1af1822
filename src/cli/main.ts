import { createRequire } from "node:module";
import { Command } from "commander";
import { Declined } from "../client/api.ts";
import { withoutSecrets } from "../server/log.ts";
import { RefusedChoice } from "../sim/choice-form.ts";
import { botsCommand } from "./bots.ts";
import { contentCommand } from "./content.ts";
import { createCommand } from "./create.ts";
import { dbCommand } from "./db.ts";
import { devCommand } from "./dev.ts";
import { editorCommand } from "./editor.ts";
import { findCommand } from "./find.ts";
import { importCommand } from "./import.ts";
import { inspectCommand } from "./inspect.ts";
import { packCommand } from "./pack.ts";
import { replayCommand } from "./replay.ts";
import { serveCommand } from "./serve.ts";
import { synctestCommand } from "./synctest.ts";

/** Errors that JavaScript itself raises are bugs, and need their stack. The rest are written for the user. */
function describe(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const isForUser =
    error.constructor === Error || error instanceof RefusedChoice || error instanceof Declined;
  return isForUser ? error.message : (error.stack ?? error.message);
}

/** Commander quotes what it does not understand, which may be `--databse=` and a URL with a password. */
function hideSecrets(command: Command): void {
  command.configureOutput({ outputError: (text, write) => write(withoutSecrets(text)) });
  for (const each of command.commands) hideSecrets(each);
}

export function program(): Command {
  return new Command("trifulca")
    .description("An engine for real-time multiplayer browser games")
    .version(createRequire(import.meta.url)("../../../package.json").version)
    .addCommand(serveCommand)
    .addCommand(dbCommand)
    .addCommand(devCommand)
    .addCommand(createCommand)
    .addCommand(importCommand)
    .addCommand(editorCommand)
    .addCommand(packCommand)
    .addCommand(findCommand)
    .addCommand(botsCommand)
    .addCommand(inspectCommand)
    .addCommand(contentCommand)
    .addCommand(replayCommand)
    .addCommand(synctestCommand);
}

/** Runs the `trifulca` command. A failure prints one message and sets the exit code. */
export async function main(commandLine: readonly string[]): Promise<void> {
  // A game's stack traces then name its own files, not its bundle.
  process.setSourceMapsEnabled(true);
  const command = program();
  hideSecrets(command);
  try {
    await command.parseAsync(commandLine, { from: "user" });
  } catch (error) {
    console.error(withoutSecrets(describe(error)));
    process.exitCode = 1;
  }
}

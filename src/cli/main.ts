import { createRequire } from "node:module";
import { Command } from "commander";
import { Declined } from "../client/api.ts";
import { withoutSecrets } from "../server/log.ts";
import { RefusedChoice } from "../sim/choice-form.ts";

const COMMANDS: Readonly<Record<string, () => Promise<Command>>> = {
  serve: async () => (await import("./serve.ts")).serveCommand,
  db: async () => (await import("./db.ts")).dbCommand,
  dev: async () => (await import("./dev.ts")).devCommand,
  create: async () => (await import("./create.ts")).createCommand,
  import: async () => (await import("./import.ts")).importCommand,
  editor: async () => (await import("./editor.ts")).editorCommand,
  pack: async () => (await import("./pack.ts")).packCommand,
  find: async () => (await import("./find.ts")).findCommand,
  bots: async () => (await import("./bots.ts")).botsCommand,
  inspect: async () => (await import("./inspect.ts")).inspectCommand,
  content: async () => (await import("./content.ts")).contentCommand,
  replay: async () => (await import("./replay.ts")).replayCommand,
  synctest: async () => (await import("./synctest.ts")).synctestCommand,
};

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

/** The `trifulca` command. Given the name of one of its commands, it has only that one, which loads far sooner. */
export async function program(only = ""): Promise<Command> {
  const root = new Command("trifulca")
    .description("An engine for real-time multiplayer browser games")
    .version(createRequire(import.meta.url)("../../../package.json").version);
  for (const [name, load] of Object.entries(COMMANDS))
    if (name === only || !Object.hasOwn(COMMANDS, only)) root.addCommand(await load());
  return root;
}

/** Runs the `trifulca` command. A failure prints one message and sets the exit code. */
export async function main(commandLine: readonly string[]): Promise<void> {
  // A game's stack traces then name its own files, not its bundle.
  process.setSourceMapsEnabled(true);
  const command = await program(commandLine[0]);
  hideSecrets(command);
  try {
    await command.parseAsync(commandLine, { from: "user" });
  } catch (error) {
    console.error(withoutSecrets(describe(error)));
    process.exitCode = 1;
  }
}

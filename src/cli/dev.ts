import { randomUUID } from "node:crypto";
import { resolve, sep } from "node:path";
import { Command } from "commander";
import type { ServedGame } from "../server/hosted-game.ts";
import { watchSaves } from "../tools/dev/watch.ts";
import { parseContentArgument, withMounts } from "./content-argument.ts";
import { subjectAt } from "./dev-subject.ts";
import { plain, plainLines } from "./plain-text.ts";
import { runServer } from "./serve.ts";
import { type ServeFlags, withServeFlags } from "./serve-flags.ts";

async function dev(path: string, flags: ServeFlags): Promise<void> {
  const subject = await subjectAt(path, flags);
  const open = async (saved?: readonly string[]): Promise<ServedGame> => {
    const game = { build: "", ...(await subject.open(saved)) };
    const [mounted = game] = await withMounts([game], flags.content);
    return mounted;
  };
  const first = await open();
  const { name, title } = first.rules;
  const query = new URLSearchParams({ room: "DEV" });
  for (const [key, value] of Object.entries((await subject.options?.(first)) ?? {}))
    query.set(`set.${key}`, String(value));
  subject.publish?.();

  const mounts = (flags.content ?? []).map((argument) => resolve(parseContentArgument(argument).path));
  const isMounted = (file: string): boolean =>
    mounts.some((mount) => `${file}${sep}`.startsWith(mount + sep));
  // Saves are watched for before the address is printed, so that none is missed.
  const watcher = await watchSaves([...subject.roots, ...mounts], async (files) => {
    const saved = files.filter((file) => isMounted(file) || subject.uses(file));
    if (saved.length === 0) return;
    const startMs = performance.now();
    const { edits } = await starting;
    const problem = await edits.replace(
      name,
      () => open(saved),
      () => subject.publish?.(),
    );
    watcher.add(subject.roots);
    if (problem) console.error(`${plainLines(problem)}\nThe last good version is still running.`);
    else console.log(`Reloaded in ${Math.round(performance.now() - startMs)} ms.`);
  });
  const lead = subject.options ? `Play ${plain(path)} in ${title} at` : `Play ${title} at`;
  const workbenchToken = first.workbench && randomUUID();
  const starting = runServer(
    [first],
    { ...flags, openConsole: !flags.lan && !flags.host, workbenchToken },
    `/play/${name}?${query}`,
    lead,
  );
  const { url } = await starting.catch(async (error: unknown) => {
    await watcher.close();
    throw error;
  });
  if (workbenchToken) console.log(`Its workbench is at ${url}/workbench/${name}#token=${workbenchToken}`);
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => void watcher.close());
}

export const devCommand = withServeFlags(
  new Command("dev")
    .description("host one game, and bring each save into its running matches")
    .argument("[path]", "a game's folder, a shipped game's name, or a Tiled map (.tmx, .tmj, .json)", "."),
  { logLevel: "warn", drainSeconds: 0 },
).action(dev);

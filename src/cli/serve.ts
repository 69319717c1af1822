import { Command } from "commander";
import { renderUnicodeCompact } from "uqr";
import { DEFAULT_DRAIN_SECONDS } from "../server/cluster/drain.ts";
import type { ServedGame } from "../server/hosted-game.ts";
import { lanAddresses } from "../server/lan.ts";
import { type Server, startServer } from "../server/server.ts";
import { shippedGames } from "../tools/built-game.ts";
import { openGame } from "../tools/open-game.ts";
import { withMounts } from "./content-argument.ts";
import { type ServeFlags, withServeFlags } from "./serve-flags.ts";

function printLanAddresses(host: string | undefined, { url, port }: Server, path: string): void {
  const addresses = lanAddresses().filter((address) => [undefined, "0.0.0.0", "::", address].includes(host));
  const urls = addresses.map((address) => `${new URL(url).protocol}//${address}:${port}${path}`);
  for (const url of urls) console.log(`On this network: ${url}`);
  // White on black, whatever the terminal's own colours: a camera needs the contrast that way round.
  const paint = (line: string): string => (process.stdout.isTTY ? `\x1b[97;40m${line}\x1b[0m` : line);
  if (urls[0]) console.log(renderUnicodeCompact(urls[0], { border: 2 }).split("\n").map(paint).join("\n"));
  else console.log("This machine is on no local network.");
}

/** Those that `--game` names, and then the shipped ones. */
export async function gamesToServe({ game: paths = [] }: ServeFlags): Promise<ServedGame[]> {
  const own: ServedGame[] = [];
  for (const path of paths) own.push(await openGame(path));
  const shipped = [...(await shippedGames()).keys()].filter(
    (name) => !own.some(({ rules }) => rules.name === name),
  );
  return [...own, ...(await Promise.all(shipped.map((name) => openGame(name))))];
}

/** Starts the server, to run until a signal comes, and prints `lead` with the address of `path` on it. */
export async function runServer(
  games: readonly ServedGame[],
  flags: ServeFlags,
  path: string,
  lead: string,
): Promise<Server> {
  const { host, lan } = flags;
  const server = await startServer({
    ...flags,
    games,
    host: host ?? (lan ? "0.0.0.0" : undefined),
    announce: lan,
    dataFolder: flags.data,
    keepReplaysDays: flags.keepReplays,
    maxReplaysMegabytes: flags.maxReplays,
    maxDownBytesPerSecond: flags.maxDown,
    maxUpBytesPerSecond: flags.maxUp,
    site: true,
  });
  process.once("SIGINT", () => void server.close());
  process.once("SIGTERM", () => {
    process.once("SIGTERM", () => void server.close());
    void server.drain();
  });
  if (flags.tlsCert) process.on("SIGHUP", () => void server.renewCertificate());

  console.log(`${lead} ${server.url}${path}`);
  if (lan) printLanAddresses(host, server, path);
  else if (!host && !flags.trustProxy)
    console.log("Only this machine can reach it. Add --lan to let in others on your network.");
  if (flags.operatorToken) console.log(`The operator's page is at ${server.url}/operator/`);
  return server;
}

export const serveCommand = withServeFlags(new Command("serve").description("host the lobby and the games"), {
  data: "./data",
  logLevel: "info",
  drainSeconds: DEFAULT_DRAIN_SECONDS,
}).action(async (flags: ServeFlags) => {
  await runServer(
    await withMounts(await gamesToServe(flags), flags.content),
    flags,
    "",
    "Trifulca is running at",
  );
});

import { Command, Option } from "commander";
import { renderUnicodeCompact } from "uqr";
import { LEAST_CAP } from "../protocol/join.ts";
import type { ServedGame } from "../server/hosted-game.ts";
import { lanAddresses } from "../server/lan.ts";
import { DEFAULT_PORT, type Server, type ServerOptions, startServer } from "../server/server.ts";
import { DEFAULT_KEEP_REPLAYS_DAYS, DEFAULT_REPLAY_MEGABYTES } from "../server/stored-data.ts";
import { LOBBY_FOLDER, shippedGames } from "../tools/built-game.ts";
import { withMounts } from "./content-argument.ts";
import { openGame } from "./game-argument.ts";
import { numberFrom, wholeFrom } from "./numbers.ts";

export interface ServeFlags
  extends Pick<
    ServerOptions,
    | "host"
    | "port"
    | "logLevel"
    | "udpPort"
    | "publicAddress"
    | "stun"
    | "trustProxy"
    | "operatorToken"
    | "openConsole"
    | "workbenchToken"
  > {
  readonly data?: string;
  readonly keepReplays: number;
  readonly maxReplays: number;
  readonly maxDown?: number;
  readonly maxUp?: number;
  readonly lan?: boolean;
  readonly game?: readonly string[];
  readonly content?: readonly string[];
}

function printLanAddresses(host: string | undefined, port: number, path: string): void {
  const addresses = lanAddresses().filter((address) => [undefined, "0.0.0.0", "::", address].includes(host));
  const urls = addresses.map((address) => `http://${address}:${port}${path}`);
  for (const url of urls) console.log(`On this network: ${url}`);
  // White on black, whatever the terminal's own colours: a camera needs the contrast that way round.
  const paint = (line: string): string => (process.stdout.isTTY ? `\x1b[97;40m${line}\x1b[0m` : line);
  if (urls[0]) console.log(renderUnicodeCompact(urls[0], { border: 2 }).split("\n").map(paint).join("\n"));
  else console.log("This machine is on no local network.");
}

/** Those that `--game` names, and then the shipped ones. */
export async function gamesToServe({ game: paths = [] }: ServeFlags): Promise<ServedGame[]> {
  const own: ServedGame[] = [];
  for (const path of paths) own.push(await openGame(path, { page: true }));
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
    replayMegabytes: flags.maxReplays,
    downBytesPerSecond: flags.maxDown,
    upBytesPerSecond: flags.maxUp,
    lobbyFolder: LOBBY_FOLDER,
  });
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => void server.close());

  console.log(`${lead} ${server.url}${path}`);
  if (lan) printLanAddresses(host, server.port, path);
  else if (!host) console.log("Only this machine can reach it. Add --lan to let in others on your network.");
  return server;
}

/** Adds the flags that say how to host, with these defaults. */
export function withServeFlags(
  command: Command,
  { data, logLevel }: Pick<ServeFlags, "data" | "logLevel">,
): Command {
  return command
    .option(
      "--port <number>",
      "for HTTP over TCP and WebRTC over UDP; 0 picks a free one",
      wholeFrom(0, 65535),
      DEFAULT_PORT,
    )
    .option("--host <address>", "the address to listen on (default: 127.0.0.1)")
    .option("--lan", "let others on the local network in, and announce the server there")
    .option(
      "--public-address <host[:port]>",
      "where players reach the WebRTC port, behind NAT or in a container",
    )
    .option("--stun <host[:port]>", "a STUN server from which to learn the public address (default: none)")
    .option(
      "--udp-port <number>",
      "the port for raw UDP, which only Node clients use (default: any)",
      wholeFrom(0, 65535),
    )
    .option(
      "--trust-proxy <address...>",
      "believe X-Forwarded-For from this address, range, loopback or private",
    )
    .option("--max-down <bytes>", "the most that each client is sent a second", wholeFrom(LEAST_CAP, 1e9))
    .option("--max-up <bytes>", "the most that each client sends a second", wholeFrom(LEAST_CAP, 1e9))
    .addOption(
      new Option(
        "--operator-token <secret>",
        "lets whoever gives it change matches from a game's console",
      ).env("TRIFULCA_OPERATOR_TOKEN"),
    )
    .option("--game <path...>", "also host the game in this folder")
    .option("--content <path...>", "lay this folder or pack over a game's content; GAME=PATH names the game")
    .option("--data <dir>", "the folder for accounts, results and replays", data)
    .option(
      "--keep-replays <days>",
      "how long replays are kept; with 0, none at all",
      numberFrom(0, 36500),
      DEFAULT_KEEP_REPLAYS_DAYS,
    )
    .option(
      "--max-replays <megabytes>",
      "the most that all replays take up; the oldest make way",
      numberFrom(0, 1e9),
      DEFAULT_REPLAY_MEGABYTES,
    )
    .addOption(
      new Option("--log-level <level>", "what to log on standard error")
        .choices(["debug", "info", "warn", "error", "silent"])
        .default(logLevel),
    );
}

export const serveCommand = withServeFlags(new Command("serve").description("host the lobby and the games"), {
  data: "./data",
  logLevel: "info",
}).action(async (flags: ServeFlags) => {
  await runServer(
    await withMounts(await gamesToServe(flags), flags.content),
    flags,
    "",
    "Trifulca is running at",
  );
});

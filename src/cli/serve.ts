import { networkInterfaces } from "node:os";
import { Command, Option } from "commander";
import type { ServedGame } from "../server/hosted-game.ts";
import { DEFAULT_PORT, type ServerOptions, startServer } from "../server/server.ts";
import { LOBBY_FOLDER, shippedGames } from "../tools/built-game.ts";
import { openGame } from "./game-argument.ts";
import { wholeFrom } from "./numbers.ts";

interface ServeFlags extends Pick<ServerOptions, "host" | "port" | "logLevel"> {
  readonly lan?: boolean;
  readonly game?: readonly string[];
}

function lanAddresses(): string[] {
  const all = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  return all.filter(({ family, internal }) => family === "IPv4" && !internal).map(({ address }) => address);
}

async function serve({ port, host, lan, logLevel, game: paths = [] }: ServeFlags): Promise<void> {
  const own: ServedGame[] = [];
  for (const path of paths) own.push(await openGame(path, { page: true }));
  const shipped = [...(await shippedGames()).keys()].filter(
    (name) => !own.some(({ rules }) => rules.name === name),
  );
  const games = [...own, ...(await Promise.all(shipped.map((name) => openGame(name))))];
  const server = await startServer({
    games,
    port,
    host: host ?? (lan ? "0.0.0.0" : undefined),
    logLevel,
    lobbyFolder: LOBBY_FOLDER,
  });
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => void server.close());

  console.log(`Trifulca is running at ${server.url}`);
  if (lan)
    for (const address of lanAddresses()) console.log(`On this network: http://${address}:${server.port}`);
  else if (!host) console.log("Only this machine can reach it. Add --lan to let in others on your network.");
}

export const serveCommand = new Command("serve")
  .description("host the lobby and the games")
  .option("--port <number>", "the port to listen on; 0 picks a free one", wholeFrom(0, 65535), DEFAULT_PORT)
  .option("--host <address>", "the address to listen on (default: 127.0.0.1)")
  .option("--lan", "listen on every address, so that others on the network can play")
  .option("--game <path...>", "also host the game in this folder")
  .option("--data <dir>", "the folder for stored data; rooms live in memory, and nothing is written to it")
  .addOption(
    new Option("--log-level <level>", "what to log on standard error")
      .choices(["debug", "info", "warn", "error", "silent"])
      .default("info"),
  )
  .action(serve);

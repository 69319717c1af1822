import { isIP } from "node:net";
import { type Command, InvalidArgumentError, Option } from "commander";
import { LEAST_CAP } from "../protocol/join.ts";
import { DEFAULT_LIMITS } from "../server/limits/limits.ts";
import { DEFAULT_PORT, type ServerOptions } from "../server/server-options.ts";
import { DEFAULT_KEEP_REPLAYS_DAYS, DEFAULT_MAX_REPLAYS_MEGABYTES } from "../server/stored-data.ts";
import { withEnvironment } from "./environment.ts";
import { numberFrom, wholeFrom } from "./numbers.ts";

/** A flag that is named as an option of the server is passed on as that option, and needs no line here. */
export interface ServeFlags extends Omit<ServerOptions, "games"> {
  readonly data?: string;
  readonly keepReplays: number;
  readonly maxReplays: number;
  readonly maxDown?: number;
  readonly maxUp?: number;
  readonly lan?: boolean;
  readonly game?: readonly string[];
  readonly content?: readonly string[];
}

/** One slip from `--database` would otherwise make a folder with a password in its name. */
export function pathNotUrl(path: string): string {
  if (/^postgres(ql)?:/i.test(path))
    throw new Error("A URL was given in place of a path. It goes after --database.");
  return path;
}

function ipAddress(text: string): string {
  if (!isIP(text)) throw new InvalidArgumentError("It must be an IP address, such as 0.0.0.0 for all.");
  return text;
}

/** Adds the flags that say how to host, with these defaults. Each is also an environment variable. */
export function withServeFlags(
  command: Command,
  { data, logLevel, drainSeconds }: Pick<ServeFlags, "data" | "logLevel" | "drainSeconds">,
): Command {
  return withEnvironment(command)
    .option(
      "--port <number>",
      "for HTTP over TCP and WebRTC over UDP; 0 picks a free one",
      wholeFrom(0, 65535),
      DEFAULT_PORT,
    )
    .option("--host <address>", "the address to listen on (default: 127.0.0.1)")
    .option("--udp-host <address>", "the IP address to listen on for UDP, if not that one", ipAddress)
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
    .option("--tls-cert <file>", "speak HTTPS with this PEM certificate chain; SIGHUP reads it again")
    .option("--tls-key <file>", "that certificate's private key")
    .option(
      "--trust-proxy <address...>",
      "believe X-Forwarded-For from this address, range, loopback or private",
    )
    .option("--allow-origin <origin...>", "let pages from this origin play here, or with * from any")
    .option(
      "--connections-per-address <number>",
      "the most that one address may have open; its rates of requests follow",
      wholeFrom(8, 1e6),
      DEFAULT_LIMITS.connectionsPerAddress,
    )
    .option(
      "--rooms-per-address <number>",
      "the most rooms that one address may have players in",
      wholeFrom(1, 1e6),
      DEFAULT_LIMITS.roomsPerAddress,
    )
    .option(
      "--max-load <number>",
      "the load at which no more rooms open; at 1, ticks are about to be late",
      numberFrom(0.01, 1000),
      DEFAULT_LIMITS.maxLoad,
    )
    .option("--max-down <bytes>", "the most that each client is sent a second", wholeFrom(LEAST_CAP, 1e9))
    .option("--max-up <bytes>", "the most that each client sends a second", wholeFrom(LEAST_CAP, 1e9))
    .option("--operator-token <secret>", "opens the operator's page, and changing matches from a console")
    .option("--game <path...>", "also host the game in this folder")
    .option("--content <path...>", "lay this folder or pack over a game's content; GAME=PATH names the game")
    .option("--data <dir>", "the folder for accounts, results and replays", pathNotUrl, data)
    .option("--database <url>", "keep those in PostgreSQL instead: postgres://USER:PASSWORD@HOST:PORT/NAME")
    .option(
      "--redis <url>",
      "work as one with the servers that have this Redis and database: redis://HOST:PORT",
    )
    .option(
      "--node-url <url>",
      "with --redis, where players reach this server and no other (default: its own address)",
    )
    .option(
      "--zone-nodes <number>",
      "with --redis, the most servers among which one room's zones are divided",
      wholeFrom(1, 64),
      1,
    )
    .option(
      "--drain-seconds <seconds>",
      "how long matches may go on after SIGTERM",
      numberFrom(0, 86_400),
      drainSeconds,
    )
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
      DEFAULT_MAX_REPLAYS_MEGABYTES,
    )
    .addOption(
      new Option("--log-level <level>", "what to log on standard error")
        .choices(["debug", "info", "warn", "error", "silent"])
        .default(logLevel),
    );
}

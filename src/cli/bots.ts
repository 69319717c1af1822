import { Command, InvalidArgumentError, Option } from "commander";
import { MOST_LOCAL_SEATS } from "../protocol/join.ts";
import { DEFAULT_PORT } from "../server/server-options.ts";
import { picksBySeat } from "../sim/choice-form.ts";
import { runBots } from "../tools/bots.ts";
import { openGame } from "../tools/open-game.ts";
import { type Assignments, assignment } from "./assignments.ts";
import { numberFrom, wholeFrom } from "./numbers.ts";

interface BotsFlags
  extends Record<"rooms" | "seats" | "seconds" | "rtt" | "jitter" | "loss" | "seed", number> {
  readonly url: string;
  readonly link: "ws" | "rtc" | "udp";
  readonly game: string;
  readonly players?: number;
  readonly snapshotRate?: number;
  readonly option?: Assignments;
  readonly pick?: Assignments;
  readonly json?: boolean;
}

function serverUrl(text: string): string {
  const url = /^\w+:\/\//.test(text) ? text.replace(/^ws/, "http") : `http://${text}`;
  if (/^https?:/.test(url) && URL.canParse(url)) return new URL(url).origin;
  throw new InvalidArgumentError(`It must be an address such as http://localhost:${DEFAULT_PORT}.`);
}

async function bots(flags: BotsFlags): Promise<void> {
  const { rules, version } = await openGame(flags.game, { page: false });
  const { min, max } = rules.players;
  const { players = min, snapshotRate } = flags;
  if (players < min || players > max)
    throw new Error(`${rules.title} takes ${min} to ${max} players, not ${players}.`);
  const conditions = { rttMs: flags.rtt, jitterMs: flags.jitter, loss: flags.loss / 100 };
  const chosen = { options: flags.option, picks: picksBySeat(flags.pick, players) };
  const report = await runBots({ ...flags, ...chosen, rules, version, players, snapshotRate, conditions });

  if (flags.json) console.log(JSON.stringify(report));
  else {
    console.log(
      `Clients: ${report.connected} connected, ${report.dropped} dropped, ${report.desyncs} desyncs`,
    );
    console.log(`Matches finished: ${report.matchesFinished}`);
    console.log(
      `Each second, a client: ${report.downBytesPerSecond} bytes down, ${report.upBytesPerSecond} up,`,
    );
    console.log(`  ${report.snapshotsPerSecond} snapshots, ${report.inputChangesPerSecond} input changes`);
  }
  if (report.dropped > 0)
    throw new Error(`${report.dropped} clients were dropped. ${report.dropReasons.join(" ")}`);
  if (report.upgraded < report.connected && flags.link !== "ws") {
    throw new Error(
      `${report.connected - report.upgraded} clients never got a link over ${flags.link}. Is UDP blocked?`,
    );
  }
  if (report.desyncs > 0) throw new Error(`${report.desyncs} snapshots did not match the host's hash.`);
}

export const botsCommand = new Command("bots")
  .description("play matches against a running server, with real clients that have no screen")
  .option("--url <url>", "the server", serverUrl, `http://localhost:${DEFAULT_PORT}`)
  .requiredOption("--game <game>", "a shipped game's name, or the folder of one that the server hosts")
  .option("--rooms <number>", "rooms to fill", wholeFrom(1, 2000), 1)
  .option("--players <number>", "players in each room (default: the game's fewest)", wholeFrom(1, 4096))
  .option("--seats <number>", "players who share one connection", wholeFrom(1, MOST_LOCAL_SEATS), 1)
  .option("--seconds <number>", "how long to play", numberFrom(0.1, 86_400), 30)
  .addOption(new Option("--link <kind>", "the link to play over").choices(["ws", "rtc", "udp"]).default("ws"))
  .option("--rtt <ms>", "round trip to add", numberFrom(0, 5000), 0)
  .option("--jitter <ms>", "most by which a packet is early or late", numberFrom(0, 1000), 0)
  .option("--loss <percent>", "packets to lose each way", numberFrom(0, 100), 0)
  .option("--snapshot-rate <hz>", "snapshots a second (default: the game's)", wholeFrom(1, 60))
  .option("--seed <number>", "seeds the bots and the imitated network", wholeFrom(0, 0xffffffff), 1)
  .option("--option <key=value>", "set one of the game's options; repeatable", assignment)
  .option("--pick <key=value>", "set a pick, or deal a,b round the players; repeatable", assignment)
  .option("--json", "print the report as one JSON object")
  .action(bots);

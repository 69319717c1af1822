/** Fills one `trifulca serve`, held to one core, with real matches of Brawl, and plays them from another core. */
import { setTimeout as sleep } from "node:timers/promises";
import { TICKS_PER_SECOND } from "trifulca";
import type { BotsReport } from "../../src/tools/bots.ts";
import type { Child } from "../harness/child.ts";
import { profiled } from "../harness/profile.ts";
import { metricsOf, trifulca, withServer } from "../harness/served.ts";
import { onCore } from "./cores.ts";

export interface Load extends Record<"matches" | "seconds" | "warmUp" | "seed", number> {
  readonly link: string;
  readonly cpuProf?: string;
}

export const PLAYERS = 4;
/** The bots stay this much longer, for the memory to be read while they play. */
const SPARE_SECONDS = 6;
const MB = 1e6;

function startBots(url: string, { link, seed }: Load, rooms: number, seconds: number): Child {
  const flags = { url, game: "brawl", players: PLAYERS, rooms, seconds, link, seed };
  const args = Object.entries(flags).flatMap(([name, value]) => [`--${name}`, value]);
  return trifulca(["bots", "--json", ...args], onCore(1));
}

async function reportOf(bots: Child): Promise<BotsReport> {
  if ((await bots.exited) !== 0) throw new Error("The bots failed, so the run does not count.");
  return JSON.parse(bots.stdout);
}

async function untilSeated(url: string, bots: Child, clients: number): Promise<void> {
  do {
    await sleep(250);
    // This fails if they have gone.
    await bots.ask("usage");
  } while ((await metricsOf(url))("trifulca_clients") < clients);
}

async function measure(server: Child, url: string, load: Load) {
  const { matches, seconds, warmUp, link } = load;
  // One short match first, so that what a server loads only once is not put down to the matches.
  await reportOf(startBots(url, load, 1, 3));
  const empty = await server.ask("memory");

  const bots = startBots(url, load, matches, warmUp + seconds + SPARE_SECONDS);
  try {
    await untilSeated(url, bots, matches * PLAYERS);
    await sleep(warmUp * 1000);
    const mark = () => Promise.all([metricsOf(url), server.ask("usage"), bots.ask("usage")]);
    const sides = { [`matches-${link}-server`]: server, [`matches-${link}-bots`]: bots };
    const { from, to, full } = await profiled(load.cpuProf, sides, async () => {
      const from = await mark();
      await sleep(seconds * 1000);
      return { from, to: await mark(), full: await server.ask("memory") };
    });
    const played = await reportOf(bots);

    const counted = (name: string): number =>
      to[0](`trifulca_${name}_total`) - from[0](`trifulca_${name}_total`);
    if (counted("room_failures") > 0) throw new Error("A room failed, so the run does not count.");
    const cpuPercent = (side: 1 | 2): number =>
      (100 * (to[side].cpuMs - from[side].cpuMs)) / (to[side].atMs - from[side].atMs);
    const perMatchMB = (key: keyof typeof full): number => (full[key] - empty[key]) / matches / MB;
    const ticksDue = (matches * TICKS_PER_SECOND * (to[1].atMs - from[1].atMs)) / 1000;
    return {
      lateTicksPercent: (100 * counted("late_ticks")) / counted("ticks"),
      ticksRunPercent: (100 * counted("ticks")) / ticksDue,
      serverCpuPercent: cpuPercent(1),
      microsecondsPerTick: (1000 * (to[1].cpuMs - from[1].cpuMs)) / counted("ticks"),
      systemMicrosecondsPerTick: (1000 * (to[1].systemMs - from[1].systemMs)) / counted("ticks"),
      megabytesPerMatch: perMatchMB("heapUsed") + perMatchMB("external"),
      heapMegabytesPerMatch: perMatchMB("heapUsed"),
      externalMegabytesPerMatch: perMatchMB("external"),
      residentMegabytesPerMatch: perMatchMB("rss"),
      residentMegabytes: full.rss / MB,
      botsCpuPercent: cpuPercent(2),
      inputChangesPerSecond: played.inputChangesPerSecond,
      snapshotsPerSecond: played.snapshotsPerSecond,
      downBytesPerSecond: played.downBytesPerSecond,
      matchesFinished: played.matchesFinished,
    };
  } finally {
    await bots.stop();
  }
}

export type HouseFigures = Awaited<ReturnType<typeof measure>>;

export function fullHouse(load: Load): Promise<HouseFigures> {
  // A server that refused rooms would hide what too many of them do.
  return withServer(["--max-load", "1000"], onCore(0), (server, url) => measure(server, url, load));
}

/** One session of Blocks: a server, its players' browsers and the network between them, all sampled together. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser } from "playwright-core";
import { beats } from "../harness/beats.js";
import type { Child } from "../harness/child.ts";
import { withServer } from "../harness/served.ts";
import { mean } from "../harness/statistics.ts";
import { launchIn, Player } from "./player.ts";
import { type LinkName, Wire } from "./wire.ts";

export interface Case {
  readonly link: LinkName;
  readonly players: number;
}

export interface Settings extends Record<"seconds" | "warmUp" | "frames" | "seed", number> {
  readonly level?: string;
}

export type Measure =
  "serverCpu" | "serverHeap" | "serverResident" | "browserCpu" | "browserHeap" | "packets";

export interface Recording {
  /** One every `SAMPLE_MS`, in percent of a core, megabytes and packets a second. A browser's are the mean of the players'. */
  readonly samples: Record<Measure, number[]>;
  /** Megabytes of heap that survive a collection, before the first sample and after the last. */
  readonly kept: Record<"serverBefore" | "serverAfter" | "browserBefore" | "browserAfter", number>;
  readonly sizes: ReturnType<Wire["sizes"]>;
  /** What the pages played over. */
  readonly carriers: readonly string[];
}

export const SAMPLE_MS = 100;
const MB = 1e6;

/** The mean of several series, sample by sample. */
export function meanSeries(all: readonly (readonly number[])[]): number[] {
  return (all[0] ?? []).map((_, index) => mean(all.map((series) => series[index] ?? Number.NaN)));
}

/** How much a total rose in each sample, as a rate for `perMs`. Going by the plan and not the clock keeps their mean exact. */
function rates(totals: readonly number[], perMs: number): number[] {
  return totals.slice(1).map((total, before) => ((total - (totals[before] ?? 0)) * perMs) / SAMPLE_MS);
}

async function record(
  server: Child,
  players: readonly Player[],
  wire: Wire,
  seconds: number,
): Promise<Recording> {
  const count = Math.round((seconds * 1000) / SAMPLE_MS);
  const kept = async (): Promise<[number, number]> => {
    const { heapUsed, external } = await server.ask("memory");
    return [
      (heapUsed + external) / MB,
      mean(await Promise.all(players.map((each) => each.keptBytes()))) / MB,
    ];
  };
  const outside: Record<"browserCpuMs" | "packets", number[]> = { browserCpuMs: [], packets: [] };
  async function watchFromOutside(): Promise<void> {
    for await (const _ of beats(count, SAMPLE_MS)) {
      outside.browserCpuMs.push(mean(players.map((each) => each.cpuMs())));
      outside.packets.push(wire.packets(server.pid));
    }
  }

  const [serverBefore, browserBefore] = await kept();
  wire.countSizes();
  const [readings, heaps] = await Promise.all([
    server.ask("watch", count, SAMPLE_MS),
    Promise.all(players.map((each) => each.watchHeap(count, SAMPLE_MS))),
    watchFromOutside(),
  ]);
  const sizes = wire.sizes();
  const [serverAfter, browserAfter] = await kept();
  return {
    samples: {
      serverCpu: rates(
        readings.map(({ cpuMs }) => cpuMs),
        100,
      ),
      serverHeap: readings.slice(1).map(({ heapUsed, external }) => (heapUsed + external) / MB),
      serverResident: readings.slice(1).map(({ rss }) => rss / MB),
      browserCpu: rates(outside.browserCpuMs, 100),
      browserHeap: meanSeries(heaps).map((bytes) => bytes / MB),
      packets: rates(outside.packets, 1000),
    },
    kept: { serverBefore, serverAfter, browserBefore, browserAfter },
    sizes,
    carriers: await Promise.all(players.map((each) => each.link())),
  };
}

/** `othersReady` is called once the players are in, so that no session is measured while another is starting. */
export async function runSession(
  { link, players }: Case,
  settings: Settings,
  othersReady: () => Promise<void>,
): Promise<Recording> {
  const wire = new Wire(link);
  const browsers: Browser[] = [];
  const over = new AbortController();
  try {
    return await withServer(["--host", wire.serverIp], { prefix: wire.serverPrefix }, async (server, url) => {
      const joined: Player[] = [];
      for (let index = 0; index < players; index++) {
        const browser = await launchIn(wire.browserNamespace);
        browsers.push(browser);
        const query = new URLSearchParams({
          room: "bench",
          name: `Player${index}`,
          quality: "basic",
          ...(settings.level && { "set.level": settings.level }),
        });
        joined.push(await Player.join(browser, `${url}/play/blocks?${query}`, settings.frames));
      }
      await othersReady();
      const recording = sleep(settings.warmUp * 1000)
        .then(() => record(server, joined, wire, settings.seconds))
        .finally(() => over.abort());
      await Promise.all([
        recording,
        ...joined.map((each, index) => each.play(settings.seed * 2 + index, over.signal)),
      ]);
      return recording;
    });
  } finally {
    over.abort();
    await Promise.all(browsers.map((browser) => browser.close()));
    wire.close();
  }
}

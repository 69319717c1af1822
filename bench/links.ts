/**
 * Brawl over each link on a real network of 50 ms round trip: with loss, under a cap, and through a blackout.
 * `npm run bench -- links [--seconds N] [--only loss|cap|blackout]`. It needs root, iproute2, nftables and socat.
 */
import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { NO_NETWORKS, privateNetwork } from "../test/live/network.fixture.ts";
import { healedAfterMs, startProbe, wallMs } from "../test/live/probe.fixture.ts";
import { serve } from "../test/live/product.fixture.ts";
import { slowTunnel, TUNNEL } from "./slow-network/tunnel.ts";

interface Arrival {
  readonly atMs: number;
  readonly lateMs: number;
  readonly match: number;
}

const RTT_MS = 50;
const LINKS = ["ws", "rtc", "udp"];
const SETTLE_SECONDS = 10;
/** Until its code is compiled, a slow server drops ticks, and the time lost would count as the age of every later snapshot. */
const WARM_UP_SECONDS = 30;
const { values } = parseArgs({
  options: { seconds: { type: "string", default: "60" }, only: { type: "string" } },
});
const seconds = Number(values.seconds);
if (NO_NETWORKS || spawnSync("socat", ["-V"]).status !== 0) {
  console.error("This benchmark needs root, iproute2, nftables and socat.");
  process.exit(1);
}

function percentile(samples: readonly number[], share: number): number {
  return Math.round(
    samples.toSorted((a, b) => a - b)[Math.floor((samples.length - 1) * share)] ?? Number.NaN,
  );
}

/** The age of the newest snapshot at every millisecond, leaving out the breaks between matches. */
function ages(arrivals: readonly Arrival[]): number[] {
  return arrivals.flatMap(({ atMs, lateMs, match }, index) => {
    const next = arrivals[index + 1];
    if (next?.match !== match) return [];
    return Array.from({ length: Math.round(next.atMs - atMs) }, (_, waited) => RTT_MS / 2 + lateMs + waited);
  });
}

const network = privateNetwork();
const closeTunnel = await slowTunnel(network, RTT_MS);
const server = await serve(["--host", TUNNEL.serverIp], network.server.prefix);
const probe = (link: string, join = {}): ReturnType<typeof startProbe> =>
  startProbe(network.client.prefix, { server: server.url, link, join });
const { device } = TUNNEL;

async function underLoss(): Promise<object[]> {
  const cases = [60, 20].flatMap((snapshotRate) => LINKS.map((link) => ({ link, snapshotRate })));
  const probes = await Promise.all(cases.map(({ link, snapshotRate }) => probe(link, { snapshotRate })));
  await sleep(WARM_UP_SECONDS * 1000);
  network.drop(5, { device });
  const fromMs = wallMs();
  await sleep(seconds * 1000);
  network.drop(0);
  const reports = await Promise.all(probes.map(({ finish }) => finish(fromMs - 1000)));
  return reports.map(({ arrivals, desyncs }, index) => {
    const samples = ages(arrivals.filter(({ atMs }: Arrival) => atMs > fromMs));
    return {
      ...cases[index],
      medianAgeMs: percentile(samples, 0.5),
      p99AgeMs: percentile(samples, 0.99),
      desyncs,
    };
  });
}

async function underCap(link: string): Promise<object> {
  const sentBytes = (): number =>
    JSON.parse(network.server.run(["ip", "-j", "-s", "link", "show", device]))[0].stats64.tx.bytes;
  const player = await probe(link, { bots: 7 });
  await sleep(3000);
  const before = sentBytes();
  await sleep(4000);
  const demand = Math.round((sentBytes() - before) / 4);
  const cap = Math.round(demand / 2);
  network.server.run([
    "tc",
    "qdisc",
    "add",
    "dev",
    device,
    "root",
    "tbf",
    "rate",
    `${cap}bps`,
    "burst",
    "1500",
    "latency",
    "5s",
  ]);
  const fromMs = wallMs();
  await sleep((SETTLE_SECONDS + seconds) * 1000);
  network.server.run(["tc", "qdisc", "del", "dev", device, "root"]);
  const { arrivals } = await player.finish(fromMs - 3000);
  const queued = (afterMs: number): number[] =>
    arrivals.filter(({ atMs }: Arrival) => atMs > afterMs).map(({ lateMs }: Arrival) => lateMs);
  const settled = queued(fromMs + SETTLE_SECONDS * 1000);
  return {
    link,
    demand,
    cap,
    snapshotsPerSecond: Number((settled.length / seconds).toFixed(1)),
    medianQueueMs: percentile(settled, 0.5),
    p99QueueMs: percentile(settled, 0.99),
    firstPeakMs: percentile(queued(fromMs), 1),
  };
}

async function throughBlackouts(): Promise<object[]> {
  const probes = await Promise.all(LINKS.map((link) => probe(link)));
  const ends: number[] = [];
  for (let round = 0; round < 5; round++) {
    await sleep(4000);
    network.drop(100, { device });
    // Each blackout is a little longer, so that it ends at another point in the retry timers.
    await sleep(5000 + round * 90);
    network.drop(0);
    ends.push(wallMs());
  }
  await sleep(4000);
  const reports = await Promise.all(probes.map(({ finish }) => finish((ends[0] ?? 0) - 7000)));
  return reports.map((report, index) => ({
    link: LINKS[index],
    healedAfterMs: ends.map((endMs) => Math.round(healedAfterMs(report, endMs))).join(" "),
  }));
}

try {
  const wanted = (name: string): boolean => (values.only ?? name) === name;
  if (wanted("loss")) console.table(await underLoss());
  if (wanted("cap")) {
    const rows: object[] = [];
    for (const link of LINKS) rows.push(await underCap(link));
    console.table(rows);
  }
  if (wanted("blackout")) console.table(await throughBlackouts());
} finally {
  await server.stop();
  closeTunnel();
  network.close();
}

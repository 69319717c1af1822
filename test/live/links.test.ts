// `npm run soak` sets SOAK, which makes these runs long.
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { NO_NETWORKS, privateNetwork, SERVER_IP } from "./network.fixture.ts";
import { healedAfterMs, startProbe, wallMs } from "./probe.fixture.ts";
import { serve, soakTest, trifulca } from "./product.fixture.ts";

const LINKS = ["ws", "rtc", "udp"];
const SECONDS = process.env.SOAK ? 240 : 12;
const ROOMS = process.env.SOAK ? 2 : 1;
const TIME_OUT = { timeout: (SECONDS + 90) * 1000 };

async function expectCleanPlay(url, link, flags, prefix = []) {
  const common = [
    "--url",
    url,
    "--game",
    "brawl",
    "--rooms",
    ROOMS,
    "--players",
    4,
    "--seconds",
    SECONDS,
    "--link",
    link,
  ];
  const { code, stdout, stderr } = await trifulca(
    ["bots", ...common, "--rtt", 200, "--jitter", 30, ...flags, "--json"],
    prefix,
  );
  if (process.env.SOAK) console.log(link, stdout);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  const report = JSON.parse(stdout);
  expect(report).toMatchObject({
    connected: 4 * ROOMS,
    dropped: 0,
    desyncs: 0,
    upgraded: link === "ws" ? 0 : 4 * ROOMS,
  });
  expect(report.snapshotsPerSecond).toBeGreaterThan(8);
  if (process.env.SOAK) expect(report.matchesFinished).toBeGreaterThan(0);
}

test("bots play Brawl over a slow link, two to a connection, at the rates that they ask for", async () => {
  const server = await serve();
  onTestFinished(() => server.stop());
  const flags = [
    "--rooms",
    2,
    "--players",
    4,
    "--seats",
    2,
    "--seconds",
    8,
    "--rtt",
    150,
    "--jitter",
    20,
    "--snapshot-rate",
    30,
  ];
  const { code, stdout } = await trifulca([
    "bots",
    "--url",
    server.url,
    "--game",
    "brawl",
    ...flags,
    "--json",
  ]);
  const report = JSON.parse(stdout);
  expect({ code, ...report }).toMatchObject({ code: 0, connected: 4, dropped: 0, desyncs: 0 });
  expect(report.snapshotsPerSecond).toBeGreaterThan(20);
  expect(report.inputChangesPerSecond).toBeGreaterThan(8);
});

// Where real loss can be had, that stands in for this outside the soak.
describe.runIf(NO_NETWORKS || process.env.SOAK)("at 200 ms, 30 ms of jitter and 10% imitated loss", () => {
  let server;
  beforeAll(async () => {
    server = await serve();
  });
  afterAll(async () => expect(await server.stop()).toBe(0));

  test.concurrent.each(LINKS)("bots play over %s with no drop and no desync", TIME_OUT, (link) =>
    expectCleanPlay(server.url, link, ["--loss", 10]),
  );
});

describe.skipIf(NO_NETWORKS)("on a network of its own (needs root, iproute2 and nftables)", () => {
  let network;
  let server;
  beforeAll(async () => {
    network = privateNetwork();
    server = await serve(["--host", SERVER_IP], network.server.prefix);
  });
  afterEach(() => network.drop(0));
  afterAll(async () => {
    await server?.stop();
    network.close();
  });

  test("bots play over every link through 10% real loss", TIME_OUT, async () => {
    network.drop(10);
    await Promise.all(LINKS.map((link) => expectCleanPlay(server.url, link, [], network.client.prefix)));
    expect(network.dropped()).toBeGreaterThan(100);
  });

  soakTest("every link heals after a blackout of five seconds", async () => {
    const conditions = { rttMs: 200, jitterMs: 30 };
    const probes = await Promise.all(
      LINKS.map((link) => startProbe(network.client.prefix, { server: server.url, link, conditions })),
    );
    await sleep(2000);
    network.drop(100);
    await sleep(5000);
    network.drop(0);
    const endedAtMs = wallMs();
    await sleep(6000);
    for (const [index, report] of (
      await Promise.all(probes.map((probe) => probe.finish(endedAtMs - 6000)))
    ).entries()) {
      expect([report.link, report.desyncs, report.endReason]).toEqual([LINKS[index], 0, undefined]);
      expect(report.arrivals.filter(({ atMs }) => atMs > endedAtMs - 4000 && atMs < endedAtMs - 100)).toEqual(
        [],
      );
      // How soon is measured by the benchmark, and held to a second in virtual time.
      expect(healedAfterMs(report, endedAtMs)).toBeLessThan(6000);
    }
  });

  test("bots say so when UDP is blocked and they had to stay on WebSocket", async () => {
    network.drop(100, { match: "meta l4proto udp" });
    const flags = ["--url", server.url, "--game", "brawl", "--seconds", 2, "--link", "rtc", "--json"];
    const { code, stdout, stderr } = await trifulca(["bots", ...flags], network.client.prefix);
    expect([code, stderr]).toEqual([1, "2 clients never got a link over rtc. Is UDP blocked?\n"]);
    expect(JSON.parse(stdout)).toMatchObject({ connected: 2, dropped: 0, upgraded: 0 });
  });

  test("behind NAT, WebRTC goes by the public address", async () => {
    const [inside, outside] = ["10.99.0.1", `${SERVER_IP}:5000`];
    network.server.run(["ip", "address", "add", `${inside}/32`, "dev", "lo"]);
    network.client.run(["ip", "route", "add", "blackhole", inside]);
    const hidden = await serve(["--host", inside, "--public-address", outside], network.server.prefix);
    const rule = `meta l4proto { tcp, udp } th dport 5000 dnat to ${inside}:${hidden.port};`;
    network.server.run(
      ["nft", "-f", "-"],
      `table ip nat { chain in { type nat hook prerouting priority -100; ${rule} }; }`,
    );
    const flags = ["--url", outside, "--game", "brawl", "--seconds", 3, "--link", "rtc", "--json"];
    const { stdout } = await trifulca(["bots", ...flags], network.client.prefix).finally(() => hidden.stop());
    expect(JSON.parse(stdout)).toMatchObject({ connected: 2, dropped: 0, upgraded: 2 });
  });
});

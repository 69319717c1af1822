// Three people play Brawl, one on each kind of link, while another process abuses the built server on every port.
import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import brawl from "../../games/brawl/rules/index.ts";
import { visitor } from "../../src/server/accounts/visitor.fixture.ts";
import { nodeRtc, nodeUdp } from "../../src/tools/dialers.ts";
import { nodeClient } from "./node-client.fixture.ts";
import { eventually, requestSeats, serve, soakTest } from "./product.fixture.ts";
import { ATTACKS } from "./siege/attacks.fixture.js";

const DIALERS = { ws: undefined, rtc: nodeRtc, udp: nodeUdp };
const ROOM = "besieged";
const fixture = (name) => new URL(`siege/${name}.fixture.js`, import.meta.url);

/** Resolves to a function that sets which attacks run. That resolves to what the ones before them wrote. */
async function startAttacker(server) {
  const { version, content, contentBytes } = await visitor(server).get("/api/games/brawl");
  const { token } = await requestSeats(server.url, { room: ROOM, names: [], watch: true });
  const { port: udpPort } = await visitor(server).call("POST", "/api/udp", { token });
  const largestFile = content[contentBytes.indexOf(Math.max(...contentBytes))];
  const target = { port: server.port, udpPort, version, room: ROOM, largestFile };
  const child = fork(fixture("attacker-process"), [JSON.stringify(target)], { execArgv: [] });
  onTestFinished(() => void child.kill());
  return async (names) => {
    child.send(names);
    return (await once(child, "message", { signal: AbortSignal.timeout(90_000) }))[0];
  };
}

async function runningMatch() {
  const preload = `NODE_OPTIONS=--import=${fixture("holds-process")}`;
  const server = await serve(["--trust-proxy", "loopback"], ["env", preload]);
  onTestFinished(() => server.stop("SIGKILL"));
  const join = { room: ROOM, bots: 2, predicts: false, options: { mode: "timed", minutes: 9 } };
  const guests = [];
  for (const dialer of Object.values(DIALERS))
    guests.push((await nodeClient(server.url, brawl, join, { dialer })).guest);
  const state = () =>
    guests.map(({ session, counts, room }) => [
      session.active?.link.kind,
      session.ending,
      counts.desyncs,
      room?.phase,
    ]);
  const allPlay = () =>
    eventually(state, 90_000).toEqual(Object.keys(DIALERS).map((link) => [link, undefined, 0, "playing"]));
  await allPlay();
  const attack = await startAttacker(server);
  const printed = () => server.output.stdout.match(/(?<=^holds ).*\n/gm) ?? [];

  async function holdsMs() {
    const { length } = printed();
    server.signal("SIGUSR2");
    await eventually(() => printed().length).toBe(length + 1);
    return JSON.parse(printed()[length]);
  }
  async function totals() {
    const text = await (await fetch(`${server.url}/metrics`)).text();
    const metric = (name) => Number(new RegExp(`${name}(?:"})? (\\d+)`).exec(text)[1]);
    return { metric, atMs: performance.now(), snapshots: guests.map(({ counts }) => counts.snapshots) };
  }

  /**
   * Runs attacks together, each from an address of its own. They go on for at least so long, until every player has had
   * snapshots, and until these limits have been met.
   */
  return async function besiege(names, seconds, limits = []) {
    await holdsMs();
    await attack([]);
    const before = await totals();
    await attack(names);
    await sleep(seconds * 1000);
    let after;
    await eventually(async () => {
      after = await totals();
      return {
        unmet: limits.filter((limit) => after.metric(`"${limit}`) === before.metric(`"${limit}`)),
        starved: after.snapshots.filter((count, index) => count < before.snapshots[index] + 30),
      };
    }, 90_000).toEqual({ unmet: [], starved: [] });
    const [holds, sent] = [await holdsMs(), await attack([])];
    await allPlay();
    expect(server.output.stderr).not.toMatch(/"level":("error"|"fatal"|50|60)/);
    const snapshots = Math.min(...after.snapshots.map((count, index) => count - before.snapshots[index]));
    const more = (name) => after.metric(name) - before.metric(name);
    return {
      connections: sent.reduce((sum, { connections }) => sum + connections, 0),
      megabytes: Math.round(sent.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6),
      perSecond: Math.round((snapshots * 1000) / (after.atMs - before.atMs)),
      latePercent: Math.round((100 * more("trifulca_late_ticks_total")) / more("trifulca_ticks_total")),
      longestHoldMs: holds[0],
      holdsOverATick: holds.filter((ms) => ms > 17).length,
    };
  };
}

test("a match goes on through junk, floods and stalled readers on every port at once", async () => {
  const besiege = await runningMatch();
  // These two are costly, and reach no port that the others do not.
  const names = Object.keys(ATTACKS).filter((name) => !/passwords|nobody enters/.test(name));
  await besiege(names, 2, ["malformed_request", "udp_junk"]);
});

soakTest(
  "no kind of abuse holds up the tick, or costs the players snapshots",
  async () => {
    const besiege = await runningMatch();
    await besiege([], 10);
    const names = Object.keys(ATTACKS).filter((name) => name.match(process.env.ONLY ?? ""));
    const rounds = { none: await besiege([], 10) };
    try {
      for (const name of names) rounds[name] = await besiege([name], 10, ATTACKS[name].refusals);
      rounds["all at once"] = await besiege(names, 10);
    } finally {
      console.table(rounds);
    }
    const isQuiet = rounds.none.latePercent < 2;
    if (!isQuiet) console.warn("Ticks are late with no attack, so the machine is too busy to compare rates.");
    for (const [name, { longestHoldMs, perSecond }] of Object.entries(rounds)) {
      // After a longer hold than six ticks, the match would lose time.
      expect.soft(longestHoldMs, name).toBeLessThan(100);
      if (isQuiet) expect.soft(perSecond, name).toBeGreaterThan(rounds.none.perSecond * 0.8);
    }
  },
  600_000,
);

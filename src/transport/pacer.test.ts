import { describe, expect, test } from "vitest";
import { sessionPair } from "./pair.fixture.ts";

const STEP_MS = 1000 / 60;

/** The server offers 20 payloads a second, each as soon as it may, and the client answers ten times a second. */
function stream(pair, seconds, bytes) {
  const delays = [];
  let [step, owed] = [0, false];
  pair.run(
    seconds * 1000,
    () => {
      delays.push(...pair.client.payloads.splice(0).map((sentMs) => pair.nowMs - sentMs));
      owed ||= step % 3 === 0;
      if (owed) owed = !pair.post(pair.server, Math.round(pair.nowMs), { bytes });
      if (step++ % 6 === 0) pair.post(pair.client, 0);
    },
    STEP_MS,
  );
  delays.sort((a, b) => a - b);
  return { perSecond: delays.length / seconds, p99Ms: delays[Math.floor(delays.length * 0.99)] };
}

function opened(kind, conditions, options = {}) {
  const pair = sessionPair({ kinds: [kind], conditions, options });
  pair.run(2500);
  return pair;
}

describe.each(["udp", "ws"])("over %s", (kind) => {
  test.each([
    [50, 6000, 600],
    [200, 6000, 600],
    [50, 2000, 200],
    [100, 15_000, 1000],
  ])(
    "at %i ms, a link of %i bytes a second gets fewer payloads of %i rather than a queue",
    (rttMs, bytesPerSecond, bytes) => {
      const pair = opened(kind, { rttMs, bytesPerSecond });
      stream(pair, 5, bytes);
      const { perSecond, p99Ms } = stream(pair, 60, bytes);
      const unqueuedMs = rttMs / 2 + (bytes * 1000) / bytesPerSecond;
      expect(p99Ms - unqueuedMs).toBeLessThan(100);
      expect(perSecond * bytes).toBeGreaterThan(0.7 * bytesPerSecond);
    },
  );

  test("the rate comes back when the link does", () => {
    const pair = opened(kind, { rttMs: 50, bytesPerSecond: 3000 });
    expect(stream(pair, 20, 600).perSecond).toBeLessThan(6);
    pair.links[kind].setConditions({ rttMs: 50 });
    stream(pair, 22, 600);
    expect(stream(pair, 5, 600).perSecond).toBeCloseTo(20, 0);
  });

  test.each([10, 15, 20, 25])("the rate comes back on a link whose delay wavers by %i ms", (jitterMs) => {
    const pair = opened(kind, { rttMs: 100, jitterMs, bytesPerSecond: 5000 });
    expect(stream(pair, 40, 400).perSecond).toBeLessThan(13);
    pair.links[kind].setConditions({ rttMs: 100, jitterMs });
    stream(pair, 40, 400);
    expect(stream(pair, 60, 400).perSecond).toBeGreaterThan(19);
  });

  test("a longer route is not taken for a queue", () => {
    const pair = opened(kind, { rttMs: 40 });
    stream(pair, 5, 300);
    pair.links[kind].setConditions({ rttMs: 300 });
    stream(pair, 4, 300);
    expect(stream(pair, 5, 300).perSecond).toBeCloseTo(20, 0);
  });

  test("jitter and loss are not taken for a queue", () => {
    const pair = opened(kind, { rttMs: 200, jitterMs: 30, loss: 0.1 });
    expect(stream(pair, 120, 100).perSecond).toBeGreaterThan(kind === "udp" ? 17 : 15);
  });

  test("a cap holds, each way", () => {
    const pair = opened(kind, { rttMs: 50 }, { capBytesPerSecond: 2000 });
    pair.client.sendMessage(
      Uint8Array.from({ length: 100_000 }, (_, index) => ((index * index) % 251) ^ (index >> 7)),
    );
    const before = [pair.server.traffic.sentBytes, pair.client.traffic.sentBytes];
    stream(pair, 10, 500);
    for (const [index, { traffic }] of [pair.server, pair.client].entries()) {
      expect(Math.abs(traffic.sentBytes - before[index] - 20_000)).toBeLessThan(2200);
    }
  });
});

test("a reader that has stopped is sent under two seconds' worth, and the rest is skipped", () => {
  const pair = opened("ws", { rttMs: 50 });
  stream(pair, 2, 1000);
  const before = pair.server.traffic.sentBytes;
  pair.links.ws.blocked = true;
  stream(pair, 8, 1000);
  expect(pair.server.traffic.sentBytes - before).toBeLessThan(32_000);
  pair.links.ws.blocked = false;
  stream(pair, 1, 1000);
  expect(stream(pair, 2, 1000).perSecond).toBeGreaterThan(19);
});

import { describe, expect, test } from "vitest";
import { Random } from "../sim/random.ts";
import { sessionPair } from "./pair.fixture.ts";

const noise = (length, random = new Random(length)) => Uint8Array.from({ length }, () => random.int(0, 255));
const numbered = (number) => Uint8Array.of(number & 255, number >> 8);

function opened(options) {
  const pair = sessionPair(options);
  pair.run(1000);
  return pair;
}

describe.each(["udp", "ws"])("over %s", (kind) => {
  test("messages of every size arrive whole through loss", () => {
    const pair = opened({
      kinds: [kind],
      conditions: { rttMs: 80, loss: 0.2, duplicates: 0.2, reordering: 0.2 },
    });
    const messages = [0, 1, 1023, 1024, 1025, 2048, 400_000].map((length) => noise(length));
    for (const message of messages) pair.server.sendMessage(message);
    pair.run(120_000);
    expect(pair.client.messages.map((bytes) => Buffer.from(bytes).toString("hex"))).toEqual(
      messages.map((bytes) => Buffer.from(bytes).toString("hex")),
    );
  });

  test("a close waits for messages, and gives its reason", () => {
    const pair = opened({ kinds: [kind], conditions: { rttMs: 80, loss: 0.1 } });
    pair.client.sendMessage(noise(5000));
    pair.client.close("Goodbye.", pair.nowMs);
    pair.run(3000);
    expect(pair.server.messages).toHaveLength(1);
    expect([pair.client.ending, pair.server.ending]).toEqual(
      Array(2).fill({ cause: "closed", reason: "Goodbye." }),
    );
  });
});

test("a large message is compressed", () => {
  const pair = opened();
  const before = pair.server.traffic.sentBytes;
  pair.server.sendMessage(new TextEncoder().encode("over and over ".repeat(10_000)));
  pair.run(100);
  expect(pair.client.messages[0]).toHaveLength(140_000);
  expect(pair.server.traffic.sentBytes - before).toBeLessThan(1000);
});

test.each([
  ["as sent", noise(20_000)],
  ["once inflated", new Uint8Array(5_000_000)],
])("a message that is past the limit %s is refused", (_, message) => {
  const pair = opened({ options: { messageLimitBytes: 10_000 } });
  pair.client.sendMessage(message);
  pair.run(500);
  expect(pair.server.ending).toEqual({
    cause: "refused",
    reason: expect.stringContaining("longer than 10000 bytes"),
  });
  expect(pair.client.ending.reason).toBe(pair.server.ending.reason);
});

test.each([
  ["the time limit", 3, 60],
  ["the count", 8, 10],
])("small messages leave in one packet at %s", (_, count, afterMs) => {
  const pair = opened({ kinds: ["ws"], options: { gathering: { ms: 50, count: 8 } } });
  pair.run(300);
  const before = pair.client.traffic.sentPackets;
  for (let number = 0; number < count; number++)
    pair.client[number % 2 ? "sendNewest" : "sendMessage"](numbered(number));
  pair.run(afterMs - 10);
  expect(pair.client.traffic.sentPackets).toBe(before);
  pair.run(20);
  expect([pair.client.traffic.sentPackets - before, pair.server.messages.length]).toEqual([1, count]);
});

test("a session moves to datagrams and back as they come and go, and loses no message on the way", () => {
  const pair = opened({ kinds: ["ws"], conditions: { rttMs: 100, loss: 0.05 } });
  const route = [];
  let sent = 0;
  const talk = (ms) =>
    pair.run(ms, () => {
      pair.server.sendMessage(numbered(sent++));
      const kind = pair.server.active.link.kind;
      if (route.at(-1) !== kind) route.push(kind);
    });
  talk(500);
  pair.addLink("udp");
  for (const blocked of [false, true, false]) {
    pair.links.udp.blocked = blocked;
    talk(3000);
  }
  pair.run(3000);
  expect(route).toEqual(["ws", "udp", "ws", "udp"]);
  expect(pair.client.messages).toEqual(Array.from({ length: sent }, (_, number) => numbered(number)));
});

test("datagrams that get through only one way are given up by both ends", () => {
  const pair = opened({ kinds: ["ws", "udp"] });
  pair.links.udp.down.conditions = { loss: 1 };
  pair.run(1500);
  expect([pair.client.active.link.kind, pair.server.active.link.kind]).toEqual(["ws", "ws"]);
});

test.each([
  [28_000, undefined, 1],
  [31_000, "lost", 0],
])("after %i ms with no link, a new one finds the session %s", (ms, cause, delivered) => {
  const pair = opened({ kinds: ["ws"] });
  pair.links.ws.blocked = true;
  pair.server.sendMessage(numbered(1));
  pair.run(ms);
  pair.addLink("ws");
  pair.run(500);
  expect([pair.server.ending?.cause, pair.client.messages.length]).toEqual([cause, delivered]);
});

test.for([
  ["memory", 1],
  ["ws", 0],
])("after the machine has slept for an hour, a session over %s delivers %d messages", ([kind, count]) => {
  const pair = opened({ kinds: [kind] });
  pair.run(3_600_000, undefined, 3_600_000);
  pair.server.sendMessage(numbered(1));
  pair.run(2000);
  expect([pair.client.messages.length, pair.client.ending === undefined]).toEqual([count, count > 0]);
});

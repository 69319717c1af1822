import fc from "fast-check";
import { expect, test } from "vitest";
import { BitReader } from "../wire/bit-reader.ts";
import { Connection } from "./connection.ts";
import { readControl } from "./control-packet.ts";
import { sessionPair } from "./pair.fixture.ts";

/** A connection whose packets pile up in `sent` until a test hands them over. */
function end(role, start, reliable = false) {
  const sent = [];
  const link = { kind: "udp", reliable, send: (packet) => sent.push(packet), close() {} };
  return Object.assign(new Connection(link, role, start, 0), { sent });
}

function typeOf(packet) {
  const reader = new BitReader(packet);
  return reader.flag() ? "data" : readControl(reader).type;
}

function hand(from, to, nowMs = 0) {
  const packets = from.sent.splice(0);
  for (const packet of packets) to.receive(packet, nowMs);
  return [...packets.map(typeOf), to.state].join(" → ");
}

function opened(reliable = false) {
  const [client, server] = [end("client", 0xfffffffe, reliable), end("server", 77, reliable)];
  client.poll(0);
  const steps = [hand(client, server), hand(server, client), hand(client, server)];
  return { client, server, steps };
}

function sendTimes(connection, untilMs) {
  const times = [];
  for (let nowMs = 0; nowMs < untilMs && connection.state !== "closed"; nowMs += 10) {
    connection.poll(nowMs);
    times.push(...connection.sent.splice(0).map((packet) => `${typeOf(packet)} ${nowMs}`));
  }
  return times;
}

test("the handshake takes three packets, and a close two", () => {
  const { client, server, steps } = opened();
  expect(steps).toEqual(["connect → accepting", "accept → open", "ack → open"]);
  client.close("Goodbye.", 0);
  expect([client.state, hand(client, server), hand(server, client)]).toEqual([
    "closing",
    "close → closed",
    "reset → closed",
  ]);
  expect([client.ending, server.ending]).toEqual(Array(2).fill({ cause: "closed", reason: "Goodbye." }));
});

test("a connect is tried again five times and a close three, each after twice the wait", () => {
  const alone = end("client", 1);
  expect(sendTimes(alone, 20_000)).toEqual([0, 150, 450, 1050, 2250, 4650].map((ms) => `connect ${ms}`));
  expect(alone.ending.cause).toBe("lost");
  const { client } = opened();
  client.close("Goodbye.", 0);
  expect(sendTimes(client, 20_000)).toEqual([0, 150, 450, 1050].map((ms) => `close ${ms}`));
  expect(client.ending.cause).toBe("closed");
});

test("data opens a connection whose last handshake packet was lost", () => {
  const [client, server] = [end("client", 1), end("server", 2)];
  client.poll(0);
  hand(client, server);
  hand(server, client);
  client.sent.length = 0;
  client.send(0);
  expect(hand(client, server)).toBe("data → open");
});

test("a reset from another connection is ignored", () => {
  const { server } = opened();
  const [stranger, itsServer] = [end("client", 5), end("server", 6)];
  stranger.poll(0);
  hand(stranger, itsServer);
  hand(itsServer, stranger);
  stranger.abort({ cause: "closed", reason: "Not yours." });
  expect(hand(stranger, server)).toBe("ack → reset → open");
});

test("a header is four bytes on a datagram link, and mostly one on a reliable link", () => {
  const lengths = (reliable) => {
    const { client } = opened(reliable);
    for (const nowMs of [0, 16, 33]) client.send(nowMs);
    return client.sent.map(({ length }) => length);
  };
  expect([lengths(false), lengths(true)]).toEqual([
    [4, 4, 4],
    [1, 1, 1],
  ]);
});

test("a packet that was overtaken or repeated is dropped, and reported lost", () => {
  const { client, server } = opened();
  const fates = [];
  for (let count = 0; count < 3; count++) client.send(0, undefined, (delivered) => fates.push(delivered));
  const [first, second, third] = client.sent;
  expect([first, third, second, third].map((packet) => server.receive(packet, 0) !== undefined)).toEqual([
    true,
    true,
    false,
    false,
  ]);
  server.send(0);
  hand(server, client);
  expect(fates).toEqual([true, false, true]);
});

test("a full window stops data, and a sync lets it go on", () => {
  const { client, server } = opened();
  while (client.canSend) client.send(0);
  client.sent.length = 0;
  client.poll(0);
  expect([hand(client, server), hand(server, client), client.canSend]).toEqual([
    "sync → open",
    "syncAck → open",
    true,
  ]);
  client.send(0);
  expect(server.receive(client.sent[0], 0)).toBeDefined();
});

test("the window follows the send rate", () => {
  const windowAt = (stepMs) => {
    const pair = sessionPair({ conditions: { rttMs: 200 } });
    pair.run(5000, () => pair.post(pair.server, 0), stepMs);
    return pair.server.active.flight.window;
  };
  expect(windowAt(100)).toBe(64);
  expect(windowAt(10)).toBeGreaterThanOrEqual(240);
});

test("an idle link stays up, and a dead one is noticed in ten seconds", () => {
  const pair = sessionPair();
  pair.run(60_000);
  const { active } = pair.client;
  pair.links.udp.blocked = true;
  pair.run(9700);
  expect(active.state).toBe("open");
  pair.run(400);
  expect(active.ending).toEqual({ cause: "lost", reason: "The connection timed out." });
});

test("round trip, jitter and loss are estimated", () => {
  const pair = sessionPair({ conditions: { rttMs: 200, jitterMs: 15, loss: 0.1 } });
  pair.run(30_000, () => pair.post(pair.server, 0), 50);
  const { rttMs, jitterMs, sendLoss } = pair.server.active.flight.quality;
  expect(Math.abs(rttMs - 200)).toBeLessThan(12);
  expect(Math.abs(jitterMs - 14)).toBeLessThan(6);
  for (const { share } of [sendLoss, pair.client.active.receipts.loss])
    expect(Math.abs(share - 0.1)).toBeLessThan(0.06);
});

test("whatever the network does, payloads come in order and none is called delivered that was not", () => {
  const spell = fc.record({
    ms: fc.integer({ min: 100, max: 4000 }),
    everySteps: fc.constantFrom(1, 2, 10),
    bytes: fc.constantFrom(4, 4, 2500),
    conditions: fc.record({
      rttMs: fc.nat(1000),
      loss: fc.constantFrom(0, 0.3, 0.7, 1),
      duplicates: fc.constantFrom(0, 0.3),
      reordering: fc.constantFrom(0, 0.3),
    }),
  });
  fc.assert(
    fc.property(fc.array(spell, { minLength: 3 }), fc.nat(), (spells, seed) => {
      const pair = sessionPair({ seed, start: 0xffffff80 });
      const delivered = [];
      let step = 0;
      pair.run(100);
      for (const { ms, everySteps, bytes, conditions } of spells) {
        pair.links.udp.setConditions(conditions);
        pair.run(ms, () => {
          const number = ++step;
          if (step % everySteps === 0)
            pair.post(pair.server, number, { bytes, fate: (ok) => ok && delivered.push(number) });
        });
      }
      const received = new Set(pair.client.payloads);
      expect(delivered.filter((number) => !received.has(number))).toEqual([]);
      expect(pair.client.payloads).toEqual([...received].sort((a, b) => a - b));
    }),
    { numRuns: 150 },
  );
});

test("a calm reliable link is acknowledged once a second, and five times as often while it is watched", () => {
  const pair = sessionPair({ kinds: ["ws"], conditions: { rttMs: 20 } });
  const acksIn = (ms) => {
    const before = pair.client.active.flight.sent;
    pair.run(ms, () => pair.post(pair.server, 1), 50);
    return pair.client.active.flight.sent - before;
  };
  pair.run(4000);
  expect(acksIn(10_000)).toBeLessThanOrEqual(11);
  expect(pair.client.payloads.length).toBeGreaterThanOrEqual(199);
  pair.client.active.watch(pair.nowMs);
  expect(acksIn(2000)).toBeGreaterThanOrEqual(8);
});

// Holds docs/protocol.md to its word: the client in second-client/ follows that page and imports no engine code.
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { eventually, serve } from "./product.fixture.ts";
import { Client } from "./second-client/client.fixture.ts";
import { openUdp, openWebSocket } from "./second-client/links.fixture.ts";

const NAME = "Zoë 🥊";
const FULL_RIGHT = 16;

let server;
beforeAll(async () => {
  server = await serve();
});
afterAll(async () => expect(await server.stop()).toBe(0));

function losesOneInFive(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state < 2 ** 32 / 5;
  };
}

async function expectToPlay(room, openLink) {
  const client = new Client();
  onTestFinished(() => {
    client.leave();
    expect(client.errors).toEqual([]);
  });
  await client.join(server.url, { game: "brawl", room, names: [NAME], bots: 3 }, openLink);

  await eventually(() => client.player("$seat", "name")).toBe(NAME);
  expect(client.player("$input", "move")).toBe(0);
  const startX = client.player("body", "x");
  client.hold("move", FULL_RIGHT);
  await eventually(() => client.player("$input", "move")).toBe(FULL_RIGHT);
  await eventually(() => client.player("body", "x")).toBeGreaterThan(startX);
  await eventually(() => client.counts.matched).toBeGreaterThanOrEqual(3);

  expect(client.counts.timingReports).toBeGreaterThan(0);
  expect(client.counts.relayedInputs).toBeGreaterThan(0);
  expect(client.counts.differed).toBe(0);
  return client.counts;
}

test("a client written from the protocol page plays over WebSocket", async () => {
  await expectToPlay("socket", openWebSocket);
});

test("it plays over sealed UDP while it loses a fifth of what arrives", async () => {
  const { gaps } = await expectToPlay("udp", (...link) => openUdp(...link, losesOneInFive(1)));
  expect(gaps).toBeGreaterThan(5);
});

import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { tagGame } from "../../test/tag.fixture.ts";
import { HeadlessClients } from "../tools/headless-clients.ts";
import { testServer, visitor } from "./accounts/visitor.fixture.ts";

async function scrape({ url }) {
  const lines = (await (await fetch(`${url}/metrics`)).text()).matchAll(/^(\w\S*) (\S+)$/gm);
  return Object.fromEntries([...lines].map(([, name, value]) => [name, Number(value)]));
}

test("metrics tell ticks, rooms, links, bytes and loss", async () => {
  const server = await testServer();
  const clients = await HeadlessClients.open(server.url, tagGame());
  onTestFinished(() => clients.close());
  const input = () => ({ move: { x: Math.round(Math.sin(performance.now() / 50)), y: 0 } });
  await clients.join({ room: "ONE", names: ["Ana"], input });
  await clients.join({ room: "ONE", names: ["Ben"], link: "udp", conditions: { loss: 0.2 } });
  const isThere = (read) =>
    read['trifulca_link_lost_packets_total{kind="udp"}'] > 0 && read['trifulca_links{kind="udp"}'] === 1;
  let read;
  await expect
    .poll(async () => (read = await scrape(server)), { timeout: 30_000, interval: 200 })
    .toSatisfy(isThere);

  expect(read).toMatchObject({
    trifulca_rooms: 1,
    trifulca_ready: 1,
    'trifulca_game_rooms{game="tag"}': 1,
    'trifulca_game_clients{game="tag"}': 2,
    'trifulca_links{kind="ws"}': 1,
    'trifulca_links{kind="rtc"}': 0,
    'trifulca_link_lost_packets_total{kind="ws"}': 0,
  });
  const of = (name, kind) => read[`trifulca_link_${name}_total{kind="${kind}"}`];
  expect(of("sent_bytes", "ws")).toBeGreaterThan(of("sent_packets", "ws"));
  expect(of("lost_packets", "udp")).toBeLessThan(of("sent_packets", "udp"));
  expect(of("received_packets", "udp")).toBeGreaterThan(0);
  expect(read.trifulca_tick_duration_seconds_count).toBeGreaterThanOrEqual(read.trifulca_ticks_total);
  expect(read.trifulca_tick_duration_seconds_sum).toBeGreaterThan(0);
  expect(read.process_resident_memory_bytes).toBeGreaterThan(0);
  const manual = readFileSync(new URL("../../docs/hosting.md", import.meta.url), "utf8");
  const names = Object.keys(read).flatMap((key) => /^trifulca_\w+/.exec(key)?.[0] ?? []);
  expect(names.filter((name) => !manual.includes(`\`${name.replace(/_(bucket|sum|count)$/, "")}\``))).toEqual(
    [],
  );
  expect(await visitor(server).get("/readyz")).toMatchObject({ status: 200, ready: true, reasons: [] });
});

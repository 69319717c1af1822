// What the built server holds, with its garbage collected, before and after many people have come and gone.
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { grownClasses, serveCounted, summary } from "./leaks/census.fixture.ts";
import { Visitors } from "./leaks/visitors.fixture.ts";
import { startProbe } from "./probe.fixture.ts";
import { eventually, soakTest } from "./product.fixture.ts";

const MINUTE_MS = 60_000;
/** Pools and caches fill up to their bounds. A leak in any one kind of visit would leave 2,000 in the end. */
const SPARE_INSTANCES = 1000;
const VISITS = [
  ["followLink", { game: "brawl", bots: 3, options: { lives: 1 } }],
  ["followLink", { game: "quarks", players: 2, link: "udp" }],
  ["followLink", { game: "blocks" }],
  ["meet", { game: "quarks" }],
  ["followLink", { game: "brawl", players: 2, link: "rtc", options: { lives: 1 } }],
];

async function countedServer(flags = []) {
  // What fetch keeps open for its next request would count as the server's.
  const plain = fetch;
  const spy = vi
    .spyOn(globalThis, "fetch")
    .mockImplementation((url, init) =>
      plain(url, { ...init, headers: { ...init?.headers, connection: "close" } }),
    );
  onTestFinished(() => spy.mockRestore());
  const server = await serveCounted(flags);
  const visitors = await Visitors.of(server.url);
  onTestFinished(() => visitors.close());
  return {
    server,
    visitors,
    /** Each lane opens one room after another, for as long as `goesOn`, and stays in it for `ticks`. */
    async churn(lanes, ticks, goesOn) {
      async function lane() {
        while (goesOn(visitors.totals)) {
          const [way, visit] = VISITS[visitors.totals.rooms % VISITS.length];
          await visitors[way]({ ...visit, ticks });
        }
      }
      await Promise.all(Array.from({ length: lanes }, lane));
      visitors.hangUp();
    },
    /** For some seconds the server keeps a user who may come back, so `isSettled` is given time to come true. */
    async census(isSettled, rooms = 0) {
      await eventually(() => visitors.health(), MINUTE_MS).toMatchObject({ rooms, clients: rooms });
      visitors.hangUp();
      let census = await server.census();
      for (let tries = 0; tries < 10 && !isSettled(census); tries++)
        census = await sleep(1500).then(server.census);
      return census;
    },
  };
}

/** What there is more of than there was. Timers that are always there are renewed, so one or two may be between turns. */
function surplus(before, after, spareInstances) {
  const spare = { timers: 2, listeners: 0, files: 0 };
  const more = Object.keys(spare).filter((key) => after[key] > before[key] + spare[key]);
  return {
    ...Object.fromEntries(more.map((key) => [key, after[key] - before[key]])),
    ...grownClasses(before, after, spareInstances),
  };
}
const isEmpty = (object) => Object.keys(object).length === 0;

test("rooms that have closed leave no timer, listener, file or object behind", async () => {
  const { churn, census } = await countedServer();
  await churn(5, 6, ({ rooms }) => rooms < 10);
  const before = await census(() => true);
  await churn(10, 6, ({ rooms }) => rooms < 50);
  // Plain objects, arrays and functions also come of compiling. The long run below sees to those.
  const left = (after) => {
    const { Object: _, Array: __, Function: ___, ...rest } = surplus(before, after, 7);
    return rest;
  };
  expect(left(await census((after) => isEmpty(left(after))))).toEqual({});
});

soakTest(
  "after 5,000 rooms all is as it was, and wasm memory does not grow over 5,000 more",
  async () => {
    const { server, visitors, churn, census } = await countedServer(["--max-load", 100]);
    // This compiles the code and fills the caches.
    await churn(20, 60, ({ rooms }) => rooms < 160);
    // Wasm memory keeps its greatest size, so it first holds more matches at once than any later moment will.
    await Promise.all(
      Array.from({ length: 40 }, () => visitors.followLink({ game: "brawl", bots: 1, ticks: 900 })),
    );
    await sleep(10_000);
    const rows = { "after 200": await census(() => true) };
    const [before] = Object.values(rows);
    for (const most of [5200, 10_200]) {
      await churn(20, 6, ({ rooms }) => rooms < most);
      rows[`after ${most}`] = await census((after) => isEmpty(surplus(before, after, SPARE_INSTANCES)));
    }
    console.table(Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, summary(row)])));
    const [, middle, last] = Object.values(rows);
    console.log(visitors.totals, grownClasses(before, last, 20));
    for (const after of [middle, last]) {
      expect(surplus(before, after, SPARE_INSTANCES)).toEqual({});
      expect(after.heapBytes + after.bufferBytes).toBeLessThan(before.heapBytes + before.bufferBytes + 2e6);
    }
    expect(last.wasmBytes).toEqual(middle.wasmBytes);
    expect(last.rssBytes).toBeLessThan(middle.rssBytes * 1.15);
    expect([visitors.totals.desyncs, server.output.stderr]).toEqual([0, ""]);
  },
  90 * MINUTE_MS,
);

soakTest(
  "memory is flat over half an hour of matches, beside a room that never closes",
  async () => {
    const { server, visitors, churn, census } = await countedServer();
    const resident = await startProbe([], { server: server.url, link: "udp", join: { predicts: false } });
    const startMs = performance.now();
    const rows = [];
    for (let minutes = 3; minutes <= 30; minutes += 3) {
      await churn(5, 1800, () => performance.now() < startMs + minutes * MINUTE_MS);
      rows.push(await census(() => true, 1));
    }
    const { desyncs, endReason, arrivals } = await resident.finish();
    console.table(rows.map(summary));
    console.log({ ...visitors.totals, residentMatches: new Set(arrivals.map(({ match }) => match)).size });
    // The first six minutes warm it up. A census catches the resident's match at any point, so means are compared.
    const mean = (some, key) => some.reduce((sum, row) => sum + row[key], 0) / some.length;
    const growth = (key) => mean(rows.slice(6), key) - mean(rows.slice(2, 6), key);
    // The heap rises and falls by about 5 MB every quarter of an hour.
    expect(growth("heapBytes") + growth("bufferBytes")).toBeLessThan(2.5e6);
    expect(growth("rssBytes")).toBeLessThan(mean(rows, "rssBytes") * 0.05);
    expect(visitors.totals.finished).toBeGreaterThan(0);
    expect([desyncs + visitors.totals.desyncs, endReason, server.output.stderr]).toEqual([0, undefined, ""]);
  },
  40 * MINUTE_MS,
);

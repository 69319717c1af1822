/** What real Brawl costs in bytes, beside the original Trifulca's published figures. It runs in virtual time, and is exact. */
import {
  CRATES,
  type Fight,
  LOCAL_WEBSOCKET,
  SNAPSHOT_RATE,
  type Traffic,
  trafficOf,
} from "./brawl-bytes/fight.ts";
import { PUBLISHED_TABLES } from "./brawl-bytes/published.ts";
import { benchmark, progress, runBenchmark, wholeFrom } from "./harness/benchmark.ts";
import { barChart } from "./harness/charts/bar-chart.ts";
import { mean, spread } from "./harness/statistics.ts";
import { table } from "./harness/table.ts";

const PLAYERS = [1, 1, 1, 1];
const LINKS = {
  "WebSocket, 10 ms": LOCAL_WEBSOCKET,
  "WebSocket, 100 ms": { reliable: true, rttMs: 100 },
  "datagrams, 10 ms": { rttMs: 10 },
  "datagrams, 100 ms, 5% loss": { rttMs: 100, loss: 0.05 },
};

const command = benchmark("brawl-bytes", "Brawl's bytes, beside those of the original Trifulca")
  .option("--seconds <number>", "of fighting in each match", wholeFrom(2, 500), 60)
  .option("--runs <number>", "matches for each row, on two stages in turn", wholeFrom(1, 99), 2)
  .option("--seed <number>", "of the first match", wholeFrom(0, 0x7fffffff), 1)
  .option("--no-tables", "leave out the comparison with the original");

await runBenchmark(
  command,
  async (flags: Record<"seconds" | "runs" | "seed", number> & { tables: boolean }) => {
    const seeds = Array.from({ length: flags.runs }, (_, run) => flags.seed + run);
    const played = new Map<string, Traffic>();
    function traffic(fight: Fight): Traffic {
      const key = JSON.stringify(fight);
      const result = played.get(key) ?? trafficOf(fight, seeds, flags.seconds);
      played.set(key, result);
      return result;
    }

    const fourPlayers = Object.entries(LINKS).map(([name, link]) => {
      progress(name);
      const { down, up, inputChanges, damageDealt } = traffic({ seats: PLAYERS, link });
      return {
        link: name,
        downBytesPerSecond: mean(down) / PLAYERS.length,
        upBytesPerSecond: mean(up) / PLAYERS.length,
        inputChangesPerSecond: mean(inputChanges) / PLAYERS.length,
        damagePerSecond: damageDealt / down.length / PLAYERS.length,
      };
    });
    const tables = (flags.tables ? PUBLISHED_TABLES : []).map(({ rows, way, ...about }) => {
      progress(about.title);
      const measured = rows.map(({ name, fight, published: [mean, least, most, deviation] }) => {
        return { name, ours: spread(traffic(fight)[way]), published: { mean, least, most, deviation } };
      });
      return { ...about, way, rows: measured };
    });

    const figures = ["Mean", "Least", "Most", "Deviation"];
    return {
      json: { fourPlayers, tables: Object.fromEntries(tables.map(({ key, rows }) => [key, rows])) },
      text: [
        table(
          `Each of four clients, among ${CRATES} crates, at ${SNAPSHOT_RATE} snapshots a second`,
          ["Link and round trip", "Down, B/s", "Up, B/s", "Input changes a second", "Damage dealt, %/s"],
          fourPlayers.map(Object.values),
        ),
        ...tables.map(({ title, varies, rows }) =>
          table(
            `${title}, in bytes a second`,
            [varies, ...figures, ...figures.map((name) => `Original: ${name.toLowerCase()}`)],
            rows.map(({ name, ours, published }) => [
              name,
              ...Object.values(ours),
              ...Object.values(published),
            ]),
          ),
        ),
      ],
      charts() {
        if (!flags.tables) throw new Error("The chart is of the tables; leave out --no-tables.");
        const groups = tables.flatMap(({ varies, way, rows }) =>
          rows.map(({ name, ours, published }) => ({
            name: `${way === "up" ? "Client" : "Server"} sends, ${varies.toLowerCase()}: ${name}`,
            bars: [{ value: ours.mean }, { value: published.mean }],
          })),
        );
        const title = `Brawl among ${CRATES} crates, at ${SNAPSHOT_RATE} snapshots a second`;
        return {
          "brawl-bytes": barChart({
            title,
            unit: "mean bytes a second",
            series: ["Trifulca", "The original, as published"],
            groups,
          }),
        };
      },
    };
  },
);

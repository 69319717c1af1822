/** What a hundred real matches of Brawl cost one server on one core. */
import { Option } from "commander";
import { benchmark, numberFrom, progress, runBenchmark, wholeFrom } from "./harness/benchmark.ts";
import { barChart } from "./harness/charts/bar-chart.ts";
import { figure, table } from "./harness/table.ts";
import { fullHouse, type HouseFigures, type Load, PLAYERS } from "./matches/full-house.ts";

const ROWS: readonly (readonly [keyof HouseFigures, string])[] = [
  ["lateTicksPercent", "Ticks begun over a tick late, %"],
  ["ticksRunPercent", "Ticks run, % of those due"],
  ["serverCpuPercent", "Server CPU, % of its core"],
  ["microsecondsPerTick", "CPU for a room's tick, networking included, µs"],
  ["systemMicrosecondsPerTick", "… of which in the kernel"],
  ["megabytesPerMatch", "Memory in use for a match, MB"],
  ["heapMegabytesPerMatch", "… of which JavaScript's heap"],
  ["externalMegabytesPerMatch", "… and buffers and WebAssembly"],
  ["residentMegabytesPerMatch", "Resident memory for a match, MB"],
  ["residentMegabytes", "Resident memory in all, MB"],
  ["botsCpuPercent", "The bots' CPU, % of their core"],
  ["inputChangesPerSecond", "Input changes a second, a client"],
  ["snapshotsPerSecond", "Snapshots a second, a client"],
  ["downBytesPerSecond", "Bytes down a second, a client"],
  ["matchesFinished", "Matches played to the end"],
];

const command = benchmark("matches", "many real matches of Brawl in one server on one core")
  .option("--matches <number>", "to play at once", wholeFrom(1, 2000), 100)
  .addOption(
    new Option("--link <kind...>", "to play over").choices(["ws", "rtc", "udp"]).default(["ws", "rtc"]),
  )
  .option("--seconds <number>", "to measure", numberFrom(1, 3600), 40)
  .option("--warm-up <seconds>", "between the last join and that", numberFrom(0, 600), 15)
  .option("--seed <number>", "of the bots", wholeFrom(0, 0x7fffffff), 1)
  .option("--cpu-prof <dir>", "write CPU profiles of the measured seconds here");

await runBenchmark(command, async (flags: Omit<Load, "link"> & { link: string[] }) => {
  const runs: [string, HouseFigures][] = [];
  for (const link of flags.link) {
    progress(`${flags.matches} matches over ${link}`);
    runs.push([link, await fullHouse({ ...flags, link })]);
  }
  const title = `${flags.matches} matches of Brawl with ${PLAYERS} players each, on one core`;
  const group = (name: string, key: keyof HouseFigures) => ({
    name,
    bars: runs.map(([, figures]) => ({ value: figures[key], note: `${figure(figures[key])}%` })),
  });
  const groups = [
    group("Server CPU", "serverCpuPercent"),
    group("Late ticks", "lateTicksPercent"),
    group("The bots' CPU", "botsCpuPercent"),
  ];
  return {
    json: { matches: flags.matches, links: Object.fromEntries(runs) },
    text: [
      table(
        title,
        ["Link", ...flags.link],
        ROWS.map(([key, name]) => [name, ...runs.map(([, figures]) => figures[key])]),
      ),
    ],
    charts: () => ({
      matches: barChart({ title, unit: "% of a core, or of all ticks", series: flags.link, groups }),
    }),
  };
});

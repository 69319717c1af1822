/** The tables and charts of the Blocks sessions. */
import type { Findings } from "../harness/benchmark.ts";
import { barChart } from "../harness/charts/bar-chart.ts";
import { timeChart } from "../harness/charts/time-chart.ts";
import { across, mean, sum, trend } from "../harness/statistics.ts";
import { table } from "../harness/table.ts";
import { type Case, type Measure, meanSeries, type Recording, SAMPLE_MS } from "./session.ts";
import { SIZE_CLASSES } from "./wire.ts";

const MEASURES: readonly (readonly [Measure, string])[] = [
  ["serverCpu", "Server CPU, % of a core"],
  ["browserCpu", "Browser CPU, % of a core"],
  ["serverHeap", "Server heap and buffers, MB"],
  ["browserHeap", "Page heap and buffers, MB"],
  ["serverResident", "Server resident memory, MB"],
  ["packets", "Packets a second, both ways"],
];
const KEPT = [
  ["serverBefore", "Server, at the start"],
  ["serverAfter", "Server, at the end"],
  ["browserBefore", "Page, at the start"],
  ["browserAfter", "Page, at the end"],
] as const;
const SIZE_NAMES = SIZE_CLASSES.map((least, at) =>
  at + 1 < SIZE_CLASSES.length ? `${least} to ${2 * least - 1} bytes` : `${least} bytes or more`,
);

function summarise(each: Case, runs: readonly Recording[]) {
  const series = MEASURES.map(([key]) => meanSeries(runs.map(({ samples }) => samples[key])));
  const total = (key: "packets" | "bytes", classes = [...SIZE_CLASSES.keys()]): number =>
    sum(runs.flatMap(({ sizes }) => classes.map((at) => sizes[at]?.[key] ?? 0)));
  const lines = series.map((samples) => ({
    mean: mean(samples),
    trendPerMinute: trend(samples, SAMPLE_MS / 60_000).slope,
  }));
  return {
    name: `${each.players === 1 ? "1 player" : `${each.players} players`}, ${each.link}`,
    series,
    lines,
    figures: {
      ...each,
      ...Object.fromEntries(MEASURES.map(([key], at) => [key, lines[at]])),
      keptMegabytes: across(
        runs.map(({ kept }) => kept),
        mean,
      ),
      sizePercents: SIZE_CLASSES.map((_, at) => (100 * total("packets", [at])) / total("packets")),
      meanPacketBytes: total("bytes") / total("packets"),
      carriers: [...new Set(runs.flatMap(({ carriers }) => carriers))],
    },
  };
}

/** `method` is a paragraph that says how they were run. */
export function sessionFindings(recorded: ReadonlyMap<Case, readonly Recording[]>, method: string): Findings {
  const cases = Array.from(recorded, ([each, runs]) => summarise(each, runs));
  const names = cases.map(({ name }) => name);
  const measures = (key: "mean" | "trendPerMinute") =>
    MEASURES.map(([, name], at) => [name, ...cases.map(({ lines }) => lines[at]?.[key])]);
  const shares = SIZE_NAMES.map((name, at) => ({
    name,
    percents: cases.map(({ figures }) => figures.sizePercents[at] ?? 0),
  }));
  return {
    json: { method, sizeClasses: SIZE_CLASSES, cases: cases.map(({ figures }) => figures) },
    text: [
      method,
      table("Means", ["", ...names], measures("mean")),
      table("Trends: the change in a minute", ["", ...names], measures("trendPerMinute")),
      table(
        "Heap and buffers that survive a collection, MB",
        ["", ...names],
        KEPT.map(([key, name]) => [name, ...cases.map(({ figures }) => figures.keptMegabytes[key])]),
      ),
      table(
        "Packets by size, with every header, %",
        ["", ...names],
        [
          ...shares.map(({ name, percents }) => [name, ...percents]),
          ["Mean size, bytes", ...cases.map(({ figures }) => figures.meanPacketBytes)],
          ["Played over", ...cases.map(({ figures }) => figures.carriers.join(", "))],
        ],
      ),
    ],
    charts: () => ({
      "blocks-session": timeChart({
        title: "A session of Blocks, with trends as dashed lines",
        series: names,
        stepSeconds: SAMPLE_MS / 1000,
        panels: MEASURES.map(([, title], at) => ({
          title,
          lines: cases.map(({ series }) => series[at] ?? []),
        })),
      }),
      "blocks-packets": barChart({
        title: "The packets of a session of Blocks, by size with every header",
        unit: "% of packets",
        series: names,
        groups: shares.map(({ name, percents }) => ({ name, bars: percents.map((value) => ({ value })) })),
      }),
    }),
  };
}

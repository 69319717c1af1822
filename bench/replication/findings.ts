/** The replication benchmark's tables and charts. */
import type { Findings } from "../harness/benchmark.ts";
import { barChart } from "../harness/charts/bar-chart.ts";
import { figure, table } from "../harness/table.ts";
import type { VirtualFigures } from "./in-virtual-time.ts";
import type { Comparison } from "./side-by-side.ts";

const DATAGRAMS = "Trifulca on datagrams, at 100 ms round trip and 5% loss";
const ENTRANTS = ["Trifulca", "typed", "packed"];
const ratio = (ours?: number, theirs?: number): number | undefined => ours && theirs && ours / theirs;

export function socketFindings(workloads: Readonly<Record<string, Comparison>>): Findings {
  const rows = Object.entries(workloads);
  const against = (title: string, key: "bytesPerSecond" | "cpuMsPerSecond"): string =>
    table(
      title,
      ["Workload", "Trifulca", "Colyseus, typed", "Colyseus, packed", "Trifulca ÷ the better"],
      rows.map(([name, { trifulca, colyseus }]) => [
        name,
        trifulca?.[key],
        colyseus?.typed[key],
        colyseus?.packed[key],
        ratio(trifulca?.[key], colyseus?.[key]),
      ]),
    );
  const text = [
    against("Payload bytes a second to each client, at 20 snapshots", "bytesPerSecond"),
    against("Server CPU, in ms for a second of play, without the generator", "cpuMsPerSecond"),
    table(
      "Snapshots delivered a second, and the generator's ms a second that were taken off",
      ["Workload", ...["Snapshots", "Generator"].flatMap((what) => ENTRANTS.map((who) => `${what}: ${who}`))],
      rows.map(([name, { trifulca, colyseus }]) => {
        const all = [trifulca, colyseus?.typed, colyseus?.packed];
        return [
          name,
          ...all.map((figures) => figures?.snapshotsPerSecond),
          ...all.map((figures) => figures?.generatorCpuMsPerSecond),
        ];
      }),
    ),
  ];
  if (rows.some(([, { datagram }]) => datagram)) {
    text.push(
      table(
        DATAGRAMS,
        ["Workload", "Bytes a second", "÷ WebSocket", "Snapshots a second", "CPU, ms/s"],
        rows.map(([name, { trifulca, datagram }]) => [
          name,
          datagram?.bytesPerSecond,
          ratio(datagram?.bytesPerSecond, trifulca?.bytesPerSecond),
          datagram?.snapshotsPerSecond,
          datagram?.cpuMsPerSecond,
        ]),
      ),
    );
  }
  const chart = (title: string, key: "bytesPerSecond" | "cpuMsPerSecond", unit: string): string =>
    barChart({
      title,
      unit: "% of Colyseus, in the better of its two styles",
      series: ["Trifulca", "Colyseus"],
      groups: rows.map(([name, { trifulca, colyseus }]) => {
        if (!trifulca || !colyseus) throw new Error("The charts need both engines; leave out --engine.");
        const bars = [trifulca[key], colyseus[key]].map((value) => ({
          value: (100 * value) / colyseus[key],
          note: `${figure(value)} ${unit}`,
        }));
        return { name, bars };
      }),
    });
  const charts = () => ({
    "replication-bytes": chart("Payload to each client, at 20 snapshots a second", "bytesPerSecond", "B/s"),
    "replication-cpu": chart("Server CPU for a second of play", "cpuMsPerSecond", "ms"),
  });
  return { json: { workloads }, text, charts };
}

export type VirtualPair = { readonly trifulca: VirtualFigures; readonly datagram?: VirtualFigures };

export function virtualFindings(workloads: Readonly<Record<string, VirtualPair>>): Findings {
  const head = [
    "Workload",
    "Bytes down a second",
    "Bytes up a second",
    "Snapshots a second",
    "Entities current, %",
  ];
  const cells = ({
    bytesPerSecond,
    upBytesPerSecond,
    snapshotsPerSecond,
    currentShare,
  }: VirtualFigures): number[] => [bytesPerSecond, upBytesPerSecond, snapshotsPerSecond, 100 * currentShare];
  const rows = Object.entries(workloads);
  const lossy = rows.flatMap(([name, { trifulca, datagram }]) =>
    datagram ? [[name, ...cells(datagram), ratio(datagram.bytesPerSecond, trifulca.bytesPerSecond)]] : [],
  );
  const text = [
    table(
      "Trifulca on a reliable link, in virtual time",
      head,
      rows.map(([name, { trifulca }]) => [name, ...cells(trifulca)]),
    ),
    ...(lossy.length > 0 ? [table(DATAGRAMS, [...head, "Down ÷ reliable"], lossy)] : []),
  ];
  return { json: { workloads }, text, charts: () => ({}) };
}

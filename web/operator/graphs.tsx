import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Sample } from "../../src/protocol/operator.ts";
import { bytes, figure, percent, span } from "./figures.ts";
import { colourOf, GAP_MS, sampleAt, type Trace } from "./history.ts";

interface Measure {
  readonly key: keyof Sample;
  readonly title: string;
  readonly note: string;
  readonly write: (value: number) => string;
  /** The lowest top of the scale, so that an idle server's noise looks small. */
  readonly least: number;
  /** The headline is the highest node's figure, rather than the sum. */
  readonly highest?: boolean;
  /** A headline above this is a warning. */
  readonly most?: number;
}

const rate = (count: number): string => `${bytes(count)}/s`;
const MEASURES: readonly Measure[] = [
  { key: "clients", title: "Clients", note: "in rooms", write: figure, least: 4 },
  { key: "cpu", title: "CPU", note: "of one core", write: percent, least: 0.2 },
  { key: "memoryBytes", title: "Memory", note: "resident", write: bytes, least: 1e8 },
  {
    key: "tickMs",
    title: "Tick",
    note: "of 16.7 ms",
    write: (ms) => `${figure(ms)} ms`,
    least: 2,
    highest: true,
    most: 1000 / 60,
  },
  { key: "sentBytesPerSecond", title: "Sent", note: "in matches", write: rate, least: 1000 },
  { key: "receivedBytesPerSecond", title: "Received", note: "in matches", write: rate, least: 1000 },
];
const SHORTEST_SPAN_MS = 60_000;

/** A round number no less than `value`, whose half is round too. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 4, 6, 8].find((step) => step * power >= value) ?? 10);
}

/** The stretches without a gap, as points from 0 to 100 across and down. */
function stretchesOf(
  { samples, shiftMs }: Trace,
  { key }: Measure,
  top: number,
  { fromMs, toMs }: Period,
): [number, number][][] {
  const stretches: [number, number][][] = [];
  for (const [index, sample] of samples.entries()) {
    if (sample.atMs - (samples[index - 1]?.atMs ?? Number.NEGATIVE_INFINITY) >= GAP_MS) stretches.push([]);
    stretches
      .at(-1)
      ?.push([(100 * (sample.atMs + shiftMs - fromMs)) / (toMs - fromMs), 100 - (100 * sample[key]) / top]);
  }
  return stretches;
}

interface Period {
  readonly fromMs: number;
  readonly toMs: number;
}

interface GraphProps {
  readonly measure: Measure;
  readonly traces: readonly Trace[];
  readonly period: Period;
  /** How far across the pointer is, from 0 to 1, in whichever graph it is over. */
  readonly pointer: number | undefined;
  readonly onPoint: (pointer: number | undefined) => void;
}

function Graph({ measure, traces, period, pointer, onPoint }: GraphProps): JSX.Element {
  const { key, title, write } = measure;
  const spanMs = period.toMs - period.fromMs;
  const agoMs = (1 - (pointer ?? 1)) * spanMs;
  const values = traces.flatMap((trace) => sampleAt(trace, period.toMs - agoMs)?.[key] ?? []);
  const headline = measure.highest ? Math.max(...values) : values.reduce((sum, value) => sum + value, 0);
  const peaks = traces.map(({ samples }) => Math.max(...samples.map((sample) => sample[key])));
  const top = roundUp(Math.max(measure.least, 1.05 * Math.max(...peaks)));
  const scope = traces.length < 2 ? "" : measure.highest ? ", slowest node" : ", all nodes";

  return (
    <section class="panel graph" aria-label={title}>
      <header>
        <div>
          <h2>{title}</h2>
          <small>{pointer === undefined ? measure.note + scope : `${span(agoMs / 1000)} ago`}</small>
        </div>
        <b class={headline > (measure.most ?? headline) ? "over" : undefined}>
          {values.length > 0 ? write(headline) : "–"}
        </b>
      </header>
      <div class="scale" aria-hidden="true">
        <span>{write(top)}</span>
        <span>{write(top / 2)}</span>
        <span>0</span>
      </div>
      <svg
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        role="img"
        aria-label={`${title} over the last ${span(spanMs / 1000)}`}
        onPointerMove={({ clientX, currentTarget }) => {
          const { left, width } = currentTarget.getBoundingClientRect();
          onPoint(Math.min(1, Math.max(0, (clientX - left) / width)));
        }}
        onPointerLeave={() => onPoint(undefined)}
      >
        <path class="grid" d="M0 0h100M0 50h100M0 100h100" />
        {traces.flatMap((trace) =>
          stretchesOf(trace, measure, top, period).map((points, index) => (
            <g key={`${trace.id} ${index}`} style={{ color: colourOf(trace) }}>
              <path class="area" d={`M${points.join(" ")}V100H${points[0]?.[0]}z`} />
              <path class="line" d={`M${points.join(" ")}`} />
            </g>
          )),
        )}
        {pointer !== undefined && <path class="pointer" d={`M${100 * pointer} 0v100`} />}
      </svg>
      <div class="times" aria-hidden="true">
        <span>{span(spanMs / 1000)} ago</span>
        <span>now</span>
      </div>
    </section>
  );
}

/** One line for each node. The period grows with what there is to show. */
export function Graphs({ traces, atMs }: { traces: readonly Trace[]; atMs: number }): JSX.Element {
  const [pointer, setPointer] = useState<number | undefined>(undefined);
  const starts = traces.flatMap(({ samples: [first], shiftMs }) => (first ? first.atMs + shiftMs : []));
  const period = { fromMs: Math.min(atMs - SHORTEST_SPAN_MS, ...starts), toMs: atMs };
  return (
    <div class="graphs">
      {MEASURES.map((measure) => (
        <Graph key={measure.key} {...{ measure, traces, period, pointer }} onPoint={setPointer} />
      ))}
    </div>
  );
}

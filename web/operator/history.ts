import { HISTORY_SECONDS, type NodeView, type Sample } from "../../src/protocol/operator.ts";

/** One node's samples, oldest first. */
export interface Trace {
  readonly id: string;
  /** Picks its colour. No two traces have the same. */
  readonly ordinal: number;
  /** What to add to a time of the node's, to get this page's. */
  readonly shiftMs: number;
  readonly samples: readonly Sample[];
}

/** Adds an overview's samples. A node that has left stays for as long as it has something to show. */
export function extendTraces(traces: readonly Trace[], nodes: readonly NodeView[], nowMs: number): Trace[] {
  const all = new Map(traces.map((trace) => [trace.id, trace]));
  for (const { id, report } of nodes) {
    let ordinal = 0;
    const taken = new Set([...all.values()].map((each) => each.ordinal));
    while (taken.has(ordinal)) ordinal++;
    const trace = all.get(id) ?? { id, ordinal, shiftMs: 0, samples: [] };
    if (!report) all.set(id, trace);
    else {
      const older = trace.samples.filter(
        ({ atMs }) => atMs < (report.samples[0]?.atMs ?? Number.POSITIVE_INFINITY),
      );
      all.set(id, { ...trace, shiftMs: nowMs - report.nowMs, samples: [...older, ...report.samples] });
    }
  }
  return [...all.values()].flatMap((trace) => {
    const samples = trace.samples.filter(
      ({ atMs }) => atMs + trace.shiftMs >= nowMs - HISTORY_SECONDS * 1000,
    );
    return samples.length > 0 || nodes.some(({ id }) => id === trace.id) ? { ...trace, samples } : [];
  });
}

/** Further apart than this, two samples are not joined, and a sample does not stand for a moment. */
export const GAP_MS = 4000;

export function sampleAt({ samples, shiftMs }: Trace, pageMs: number): Sample | undefined {
  const sample = samples.findLast(({ atMs }) => atMs + shiftMs <= pageMs);
  return sample && pageMs - sample.atMs - shiftMs < GAP_MS ? sample : undefined;
}

const COLOURS = ["#ffc44d", "#6fcfff", "#ff8593", "#62e0a8", "#c9a0ff", "#ff9f5a", "#d6f078", "#f6f3ff"];

export function colourOf(trace: Trace | undefined): string | undefined {
  return trace && COLOURS[trace.ordinal % COLOURS.length];
}

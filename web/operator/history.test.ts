import { expect, test } from "vitest";
import { extendTraces, sampleAt } from "./history.ts";

const node = (id, nowMs, times) => ({ id, report: { nowMs, samples: times.map((atMs) => ({ atMs })) } });

test("samples that come twice count once, on the page's clock", () => {
  const first = extendTraces([], [node("a", 3000, [1000, 2000, 3000])], 53_000);
  const [trace] = extendTraces(first, [node("a", 5000, [3000, 4000, 5000])], 55_000);
  expect(trace.samples.map(({ atMs }) => atMs)).toEqual([1000, 2000, 3000, 4000, 5000]);
  expect([52_500, 50_000, 60_000].map((atMs) => sampleAt(trace, atMs)?.atMs)).toEqual([
    2000,
    undefined,
    undefined,
  ]);
});

test("a node that has left keeps its line and its colour until they are off the graph", () => {
  const ordinals = (traces) => traces.map(({ id, ordinal }) => id + ordinal);
  let traces = extendTraces([], [node("a", 0, [0]), { id: "silent" }], 0);
  traces = extendTraces(traces, [node("b", 9000, [9000])], 9000);
  expect(ordinals(traces)).toEqual(["a0", "b2"]);
  traces = extendTraces(traces, [node("b", 301_000, [301_000])], 301_000);
  expect(ordinals(extendTraces(traces, [node("c", 0, [0])], 302_000))).toEqual(["b2", "c0"]);
});

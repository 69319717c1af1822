import { PassThrough } from "node:stream";
import { afterEach, expect, test, vi } from "vitest";
import { WriteBatch } from "./write-batch.ts";

afterEach(() => vi.restoreAllMocks());

function batchAt(clock) {
  vi.spyOn(performance, "now").mockImplementation(() => clock.nowMs);
  return new WriteBatch();
}
const written = (stream) => [...(stream.read() ?? [])];

test("frames leave in their order once the work that wrote them is done", async () => {
  const [batch, first, second] = [batchAt({ nowMs: 0 }), new PassThrough(), new PassThrough()];
  batch.add(first, Uint8Array.of(1));
  batch.add(second, Uint8Array.of(2));
  batch.add(first, Uint8Array.of(3));
  expect(written(first)).toEqual([]);
  await new Promise(setImmediate);
  expect([written(first), written(second)]).toEqual([[1, 3], [2]]);
});

test("a long tick does not hold its first frames back", () => {
  const clock = { nowMs: 0 };
  const [batch, stream] = [batchAt(clock), new PassThrough()];
  batch.add(stream, Uint8Array.of(1));
  clock.nowMs = 5;
  batch.add(stream, Uint8Array.of(2));
  expect(written(stream)).toEqual([1, 2]);
});

test("a stream that ended meanwhile is passed over", () => {
  const [batch, ended, open] = [batchAt({ nowMs: 0 }), new PassThrough(), new PassThrough()];
  batch.add(ended, Uint8Array.of(1));
  batch.add(open, Uint8Array.of(2));
  ended.end();
  batch.flush();
  expect([ended.errored, written(open)]).toEqual([null, [2]]);
});

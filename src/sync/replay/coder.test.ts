import fc from "fast-check";
import { expect, test } from "vitest";
import { NUMBER_SLOTS } from "../../wire/range-coder.ts";
import { stretchDecoder, stretchEncoder, TooLarge } from "./coder.ts";
import { RecordCoder } from "./record-coder.ts";

const word = fc.oneof(fc.nat(40), fc.integer({ min: 0, max: 0xffffffff }));
const anyText = fc.array(fc.nat(0xffff), { maxLength: 8 }).map((units) => String.fromCharCode(...units));
const call = fc.oneof(
  fc.tuple(fc.constant("flag"), fc.boolean()),
  fc.tuple(fc.constant("unsigned"), word),
  fc.tuple(fc.constant("signed"), fc.integer()),
  fc.tuple(fc.constant("bits"), word),
  fc.tuple(fc.constant("text"), fc.oneof(fc.constantFrom("", "again"), anyText)),
);

function run(coder, calls) {
  const model = new Uint16Array(NUMBER_SLOTS);
  return calls.map(([method, value]) =>
    method === "bits" ? coder.bits(32, value) : coder[method](model, 0, value),
  );
}

test("whatever is written is read back, and a stream that lacks its last byte is refused", () => {
  fc.assert(
    fc.property(fc.array(call, { maxLength: 300, size: "max" }), (calls) => {
      const encoder = stretchEncoder();
      const values = calls.map(([, value]) => value);
      expect(run(encoder, calls)).toEqual(values);
      const bytes = encoder.finish();
      const blanks = calls.map(([method]) => [method, method === "text" ? "" : 0]);
      expect(run(stretchDecoder(bytes), blanks)).toEqual(values);
      expect(() => run(stretchDecoder(bytes.subarray(0, -1)), blanks)).toThrow("a stretch ends too soon");
    }),
  );
});

test("a decision that is always the same takes about a hundredth of a bit", () => {
  for (const value of [true, false]) {
    const encoder = stretchEncoder();
    run(encoder, Array(80_000).fill(["flag", value]));
    expect(encoder.finish().length).toBeLessThan(125);
  }
});

test("a reader's work on one stretch is bounded", () => {
  const decoder = stretchDecoder(new Uint8Array(100));
  decoder.decisions = (1 << 26) - 1;
  decoder.bits(8, 0);
  expect(() => decoder.bits(8, 0)).toThrow("The replay is corrupt: a stretch takes too long to read.");
});

function roundTrip(ticks) {
  const encoder = stretchEncoder();
  const writer = new RecordCoder(encoder);
  for (const [index, records] of ticks.entries()) writer.code(index * index + 1, records);
  const reader = new RecordCoder(stretchDecoder(encoder.finish()));
  return ticks.map((_, index) => {
    const records = reader.code();
    expect(reader.tick).toBe(index * index + 1);
    return records;
  });
}

const withValues = (values) => ({ type: "game", name: "any", values });

test("records with any values come back exactly", () => {
  const number = fc.oneof(
    fc.double(),
    fc.integer(),
    fc.integer().map((whole) => whole / 64),
  );
  const values = fc.dictionary(
    fc.constantFrom("a", "b", "__proto__"),
    fc.oneof(number, fc.array(number), fc.jsonValue({ maxDepth: 3 })),
  );
  const record = fc.record({ type: fc.constant("game"), name: fc.constantFrom("x", "y"), values });
  fc.assert(
    fc.property(fc.array(fc.array(record)), (ticks) => {
      expect(roundTrip(ticks)).toEqual(ticks);
    }),
  );
});

test("records with more places than there are models still come back", () => {
  const grid = Array.from({ length: 200 }, (_, y) => Array.from({ length: 30 }, (_, x) => ({ x, y: [y] })));
  const ticks = [[withValues({ grid })], [withValues({ grid: grid.toReversed() })]];
  expect(roundTrip(ticks)).toEqual(ticks);
});

test("records that are too deep or too long are refused", () => {
  const deep = Array.from({ length: 40 }).reduce((inner) => [inner], 0);
  expect(() => roundTrip([[withValues({ deep })]])).toThrow(TooLarge);
  expect(() => roundTrip([[withValues({ text: "x".repeat(1025) })]])).toThrow(TooLarge);
  const list = Array(300_000).fill(0);
  expect(() => roundTrip([[withValues({ list }), withValues({ list })]])).toThrow(TooLarge);
});

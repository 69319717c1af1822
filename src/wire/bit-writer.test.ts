import fc from "fast-check";
import { expect, test } from "vitest";
import { BitReader, WireError } from "./bit-reader.ts";
import { BitWriter } from "./bit-writer.ts";

const uint32 = fc.oneof(fc.nat(40), fc.integer({ min: 0, max: 0xffffffff }));
const order = fc.nat(8);
const write = fc.oneof(
  fc.tuple(uint32, fc.nat(32)).map(([value, count]) => ["bits", value % 2 ** count, count]),
  fc.tuple(fc.constant("unsigned"), uint32, order),
  fc.tuple(fc.constant("signed"), fc.integer(), order),
  fc.tuple(fc.constant("flag"), fc.boolean()),
  fc.tuple(fc.constant("bytes"), fc.uint8Array({ maxLength: 400, size: "large" })),
  fc.tuple(fc.constant("text"), fc.string({ unit: "grapheme" })),
);

test("what is written is read back, whatever was taken back in between", () => {
  const step = fc.record({ kept: write, takenBack: fc.array(write, { maxLength: 3 }) });
  fc.assert(
    fc.property(fc.array(step), (steps) => {
      const writer = new BitWriter();
      for (const { kept, takenBack } of steps) {
        const mark = writer.bitLength;
        for (const [method, ...values] of takenBack) writer[method](...values);
        writer.rewind(mark);
        writer[kept[0]](...kept.slice(1));
      }
      const reader = new BitReader(writer.toBytes());
      for (const { kept } of steps) expect(reader[kept[0]](kept[2])).toEqual(kept[1]);
      expect(reader.bitsLeft).toBeLessThan(8);
    }),
    { numRuns: 300 },
  );
});

test("a count can be filled in after what it counts", () => {
  const writer = new BitWriter();
  writer.bits(5, 3);
  const count = writer.reserve(11);
  writer.text("after");
  writer.fill(count, 1234, 11);
  const reader = new BitReader(writer.toBytes());
  expect([reader.bits(3), reader.bits(11), reader.text()]).toEqual([5, 1234, "after"]);
});

test("a leading byte order mark is part of a text", () => {
  const writer = new BitWriter();
  writer.text("\ufeffa");
  expect(new BitReader(writer.toBytes()).text()).toBe("\ufeffa");
});

test("a length that the packet cannot hold is refused", () => {
  const writer = new BitWriter();
  writer.unsigned(0xffffffff, 4);
  expect(() => new BitReader(writer.toBytes()).bytes()).toThrow(WireError);
  expect(() => new BitReader(new Uint8Array(64)).unsigned()).toThrow("longer than 32 bits");
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { BitReader } from "./bit-reader.ts";
import { BitWriter } from "./bit-writer.ts";
import { readTail, writeTail } from "./coded-tail.ts";
import { Decoder, Encoder } from "./range-coder.ts";
import { Tape } from "./tape.ts";

const SUBJECT = { noun: "a test", error: (cause) => new Error(cause) };
const steps = fc.array(
  fc.oneof(
    { weight: 9, arbitrary: fc.record({ slot: fc.nat(3), value: fc.nat(9).map((roll) => roll > 0) }) },
    fc.integer({ min: 1, max: 32 }).chain((count) => {
      return fc.record({ count: fc.constant(count), value: fc.nat(2 ** count - 1) });
    }),
  ),
  { size: "large" },
);

function code(coder, all) {
  const model = new Uint16Array(4);
  return all.map(({ slot, count, value }) =>
    count ? coder.bits(count, value) : coder.flag(model, slot, value),
  );
}

test("a tail reads back from any bit of a packet, though its closing zeros are left out", () => {
  fc.assert(
    fc.property(steps, fc.nat(9), (all, offset) => {
      const [encoder, decoder, writer] = [new Encoder(SUBJECT), new Decoder(SUBJECT), new BitWriter()];
      code(encoder, all);
      const { bitCount } = encoder;
      writer.bits(-1, offset);
      writeTail(writer, encoder);
      expect(writer.bitLength - offset).toBeLessThanOrEqual(bitCount + 1);
      const reader = new BitReader(writer.toBytes());
      reader.bits(offset);
      readTail(reader, decoder);
      expect(code(decoder, all)).toEqual(all.map(({ value }) => value));
    }),
  );
});

test("playing a tape gives the bytes of coding its decisions one by one", () => {
  fc.assert(
    fc.property(steps, (all) => {
      const [direct, played, tape] = [new Encoder(SUBJECT), new Encoder(SUBJECT), new Tape()];
      expect(code(tape, all)).toEqual(code(direct, all));
      played.play(new Uint16Array(4), tape.notes, 0, tape.length);
      expect(played.finish()).toEqual(direct.finish());
    }),
  );
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { BitReader } from "./bit-reader.ts";
import { BitWriter } from "./bit-writer.ts";
import { STRING_TABLE_SIZE, StringReceiver, StringSender } from "./string-table.ts";

function packet(sender, texts) {
  const writer = new BitWriter();
  const defined = [];
  for (const text of texts) sender.write(writer, text, defined);
  return { bytes: writer.toBytes(), acknowledge: () => sender.acknowledge(defined) };
}

test("a string travels until it is acknowledged, and then only its number", () => {
  const sender = new StringSender();
  const [first, second] = [packet(sender, ["sky ruin"]), packet(sender, ["sky ruin"])];
  expect([first.bytes.length, second.bytes.length]).toEqual([10, 10]);
  second.acknowledge();
  expect(packet(sender, ["sky ruin"]).bytes.length).toBe(2);
});

test("the oldest string goes when the table is full", () => {
  const sender = new StringSender();
  packet(
    sender,
    Array.from({ length: STRING_TABLE_SIZE + 1 }, (_, index) => `name ${index}`),
  ).acknowledge();
  expect(packet(sender, ["name 1"]).bytes.length).toBe(2);
  expect(packet(sender, ["name 0"]).bytes.length).toBe(8);
});

test("strings read right through loss, late acknowledgements and eviction", () => {
  const texts = fc.array(fc.nat(400).map(String), { maxLength: 150, size: "max" });
  const step = fc.record({ texts, lost: fc.boolean(), ackLag: fc.nat(6) });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 25, size: "max" }), (steps) => {
      const [sender, receiver, acks] = [new StringSender(), new StringReceiver(), []];
      for (const [now, { texts, lost, ackLag }] of steps.entries()) {
        for (const { at, acknowledge } of acks) if (at === now) acknowledge();
        const { bytes, acknowledge } = packet(sender, texts);
        if (lost) continue;
        const reader = new BitReader(bytes);
        expect(texts.map(() => receiver.read(reader))).toEqual(texts);
        acks.push({ at: now + 1 + ackLag, acknowledge });
      }
    }),
  );
});

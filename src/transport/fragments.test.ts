import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { BitReader } from "../wire/bit-reader.ts";
import { BitWriter } from "../wire/bit-writer.ts";
import { fragmentCount, MOST_FRAGMENTS, PAYLOAD_BYTES, Reassembly, writeFragment } from "./fragments.ts";

const digest = (bytes) => createHash("sha256").update(Uint8Array.from(bytes)).digest("hex");
const filled = (length, salt) => Uint8Array.from({ length }, (_, index) => (index % 251) ^ salt);

function fragmentsOf(payload) {
  return Array.from({ length: fragmentCount(payload.length) }, (_, index) => {
    const writer = new BitWriter();
    writeFragment(writer, payload, index);
    return writer.toBytes();
  });
}

/** The digests of the payloads that come out, when each is sent in turn and only some of the packets arrive. */
function received(payloads, arrives = (_packet) => true) {
  const reassembly = new Reassembly();
  return payloads.flatMap(fragmentsOf).flatMap((bytes, packet) => {
    const reader = arrives(packet) && reassembly.read(new BitReader(bytes), packet + 1);
    if (!reader) return [];
    return digest(Array.from({ length: reader.bitsLeft / 8 }, () => reader.bits(8)));
  });
}

test("a payload is joined again, at each length around a datagram's", () => {
  const lengths = [1, 2, MOST_FRAGMENTS].flatMap((count) => [
    count * PAYLOAD_BYTES - 1,
    count * PAYLOAD_BYTES,
  ]);
  const payloads = [...lengths, PAYLOAD_BYTES + 1].map(filled);
  expect(received(payloads)).toEqual(payloads.map(digest));
});

test("whichever packets are lost, a payload arrives whole or not at all", () => {
  const payloads = [1, 2].map((salt) => filled(2 * PAYLOAD_BYTES + 10, salt));
  for (let arrived = 0; arrived < 1 << 6; arrived++) {
    const whole = payloads.filter((_, index) => ((arrived >> (3 * index)) & 7) === 7);
    expect(received(payloads, (packet) => (arrived >> packet) & 1)).toEqual(whole.map(digest));
  }
});

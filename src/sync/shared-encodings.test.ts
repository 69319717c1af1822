import { testWorld } from "trifulca/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { Body, tagGame } from "../../test/tag.fixture.ts";
import { BitReader } from "../wire/bit-reader.ts";
import { BitWriter } from "../wire/bit-writer.ts";
import { Encoding } from "./codec/encoding.ts";
import { SnapshotReceiver } from "./snapshot-receiver.ts";
import { SnapshotSender } from "./snapshot-sender.ts";
import { SnapshotSource } from "./snapshot-source.ts";

/** `round` sends a snapshot to the clients that it is given, checks them, and returns how many encodings that took. */
function audience(count) {
  const sample = testWorld(tagGame({ systems: [] }));
  const { world, simulation } = sample;
  const bodies = Array.from({ length: 50 }, () => world.get(world.spawn(Body()), Body));
  const source = new SnapshotSource(world.schema);
  const clients = Array.from({ length: count }, () => ({
    sender: new SnapshotSender(source),
    receiver: new SnapshotReceiver(world.schema),
  }));
  const make = vi.spyOn(Encoding.prototype, "make");
  onTestFinished(() => make.mockRestore());
  const round = (some) => {
    for (const body of bodies) body.x = world.random.next();
    sample.run(3);
    source.capture(simulation.state);
    make.mockClear();
    for (const { sender, receiver } of some) {
      const writer = new BitWriter();
      sender.write(writer)();
      expect(receiver.read(new BitReader(writer.toBytes()), world.tick).hash("shared")).toBe(
        simulation.state.hash("shared"),
      );
    }
    return make.mock.calls.length;
  };
  return { clients, round };
}

test("clients that are in step share one encoding", () => {
  const { clients, round } = audience(8);
  expect(Array.from({ length: 5 }, () => round(clients))).toEqual([1, 1, 1, 1, 1]);
});

test("those that come late or miss a snapshot share again within two seconds", () => {
  const { clients, round } = audience(8);
  for (let count = 1; count < 8; count++) round(clients.slice(0, count));
  round(clients.slice(2));
  const encodings = Array.from({ length: 60 }, () => round(clients));
  expect(encodings[0]).toBeGreaterThan(1);
  expect(new Set(encodings.slice(40))).toEqual(new Set([1]));
});

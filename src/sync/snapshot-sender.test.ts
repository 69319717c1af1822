import { testWorld } from "trifulca/testing";
import { expect, test } from "vitest";
import { Body, Runner, tagGame } from "../../test/tag.fixture.ts";
import { BitReader } from "../wire/bit-reader.ts";
import { BitWriter } from "../wire/bit-writer.ts";
import { SnapshotReceiver } from "./snapshot-receiver.ts";
import { SnapshotSender } from "./snapshot-sender.ts";
import { SnapshotSource } from "./snapshot-source.ts";

function stream(entities) {
  const sample = testWorld(tagGame({ systems: [] }));
  const { world, simulation } = sample;
  const bodies = Array.from({ length: entities }, (_, n) =>
    world.get(world.spawn(Body({ y: n / 10 })), Body),
  );
  const source = new SnapshotSource(world.schema);
  const [sender, receiver] = [new SnapshotSender(source), new SnapshotReceiver(world.schema)];
  const next = ({ ticks = 3, lost = false, budget = undefined } = {}) => {
    sample.run(ticks);
    source.capture(simulation.state);
    const writer = new BitWriter();
    const full = sender.startsOver;
    const arrived = sender.write(writer, budget);
    if (!lost) {
      receiver.read(new BitReader(writer.toBytes()), world.tick);
      arrived();
    }
    return {
      bytes: writer.byteLength,
      full,
      equal: receiver.newest?.differingSlot(simulation.state, "shared") === -1,
    };
  };
  return { world, bodies, next, receiver };
}

test("what stands still costs nothing, and what moves steadily a tenth of a bit", () => {
  const { bodies, next } = stream(100);
  expect(next().bytes).toBeGreaterThan(50);
  for (let count = 0; count < 4; count++) next();
  expect(next()).toEqual({ bytes: 1, full: false, equal: true });
  const move = () => {
    for (const body of bodies) body.x += 0.5;
    return next();
  };
  for (let count = 0; count < 5; count++) move();
  expect(move()).toEqual({ bytes: 2, full: false, equal: true });
});

test.each([
  [240, false],
  [241, true],
])("with a baseline %i ticks old, a full state is %s", (ticks, full) => {
  const { bodies, next } = stream(5);
  next();
  bodies[0].x = 3;
  next({ ticks: 100, lost: true });
  expect(next({ ticks: ticks - 100 })).toMatchObject({ full, equal: true });
});

test("what does not fit waits its turn, and none is starved", () => {
  const { bodies, next, receiver, world } = stream(200);
  next();
  const table = () => receiver.newest.table(world.schema.indexOf(Body)).words;
  for (let round = 1; round <= 40; round++) {
    for (const body of bodies) body.x = round + world.random.next() / 2;
    expect(next({ budget: 200 }).bytes).toBeLessThanOrEqual(200);
  }
  const xs = Array.from({ length: 200 }, (_, n) => table()[(7 + n) * 2] / 256);
  expect(Math.min(...xs)).toBeGreaterThan(33);
  expect(Array.from({ length: 8 }, () => next({ budget: 200 }).equal).at(-1)).toBe(true);
});

test("a state that differs from the host's is caught by the hash each second", () => {
  const { next, receiver, world } = stream(1);
  next({ ticks: 2 });
  receiver.newest.table(world.schema.indexOf(Runner)).words[5 * 4] = 9;
  while (world.tick < 60) next();
  expect(receiver.desyncs).toBe(1);
});

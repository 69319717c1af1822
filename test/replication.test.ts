import fc from "fast-check";
import { defineGame, snapshots } from "trifulca";
import { testMatch } from "trifulca/testing";
import { expect, test } from "vitest";
import { Random } from "../src/sim/random.ts";
import { MAX_DATAGRAM_BYTES } from "../src/transport/link.ts";
import { describeWorld, editAtRandom, randomComponents } from "./random-schema.fixture.ts";

const scenario = fc.record({
  shapes: randomComponents,
  predict: fc.constantFrom("none", "world"),
  rate: fc.constantFrom(7, 20, 60),
  rttMs: fc.constantFrom(10, 120, 500),
  editsPerTick: fc.constantFrom(1, 3, 25),
  blackoutTicks: fc.constantFrom(0, 0, 280),
  seed: fc.nat(),
});

test("for random schemas and edits under 30% loss, duplication and reordering, clients end equal to the host", () => {
  fc.assert(
    fc.property(scenario, ({ shapes, predict, rate, rttMs, editsPerTick, blackoutTicks, seed }) => {
      const game = defineGame({
        name: "random",
        players: { min: 1, max: 3 },
        input: {},
        components: shapes.map(({ component }) => component),
        sync: snapshots({ predict, rate }),
        systems: [],
      });
      const link = { rttMs, jitterMs: 20, loss: 0.3, duplicates: 0.3, reordering: 0.3 };
      // The handshake gives up after six tries, so it gets a clean link.
      const match = testMatch(game, { players: 2, link: { rttMs }, seed });
      const random = new Random(seed);
      let longest = 0;
      const play = (ticks) => {
        for (let tick = 0; tick < ticks; tick++) {
          for (let edit = 0; edit < editsPerTick; edit++) editAtRandom(match.world, shapes, random);
          match.run();
        }
      };
      for (const client of match.clients) {
        client.setLink(link);
        const { down } = client.links[0];
        const push = down.push.bind(down);
        down.push = (packet, nowMs) => {
          longest = Math.max(longest, packet.length);
          push(packet, nowMs);
        };
      }
      play(60);
      match.clients[0].setLink({ loss: 1 });
      match.run(blackoutTicks);
      match.clients[0].setLink(link);
      const late = match.join();
      match.runUntil(() => late.room);
      late.setLink(link);
      play(60);

      const truth = match.host.match.simulation.state;
      const isCurrent = ({ guest }) => guest.match?.receiver.newest?.differingSlot(truth, "shared") === -1;
      match.runUntil(() => match.clients.every((client) => isCurrent(client) || client.endReason), 3600);
      expect(match.clients.map(({ endReason }) => endReason).filter(Boolean)).toEqual([]);
      match.run();
      for (const client of match.clients) {
        expect(describeWorld(client.world, shapes)).toEqual(describeWorld(match.world, shapes));
        expect(client.stats.desyncs).toBe(0);
      }
      expect(longest).toBeLessThanOrEqual(MAX_DATAGRAM_BYTES);
    }),
    { numRuns: process.env.SOAK ? 1500 : 15, endOnFailure: true },
  );
}, 900_000);

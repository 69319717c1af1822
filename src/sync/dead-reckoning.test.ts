import { component, defineGame, fixed, int, math, snapshots } from "trifulca";
import { testMatch } from "trifulca/testing";
import { expect, test } from "vitest";

/** Ships on slow curves, which stop at tick 900. Some sink and are replaced on the way. */
function fleet(ships, tolerance, predict = "none") {
  const position = () => fixed(-500, 500, 1 / 256, { tolerance });
  const Ship = component("ship", { x: position(), y: position(), number: int(0, 9999) });
  const place = (number, tick) => {
    const turn = number + Math.min(tick, 900) / (900 + number * 7);
    return { x: 100 * math.cos(turn), y: 100 * math.sin(turn) };
  };
  const game = defineGame({
    name: "fleet",
    players: { min: 1, max: 1 },
    input: {},
    components: [Ship],
    sync: snapshots({ predict }),
    setup(world) {
      for (let number = 0; number < ships; number++) world.spawn(Ship({ number, ...place(number, 0) }));
    },
    systems: [
      (world) => {
        for (const [entity, ship] of world.query(Ship)) {
          Object.assign(ship, place(ship.number, world.tick));
          if (world.tick !== ship.number * 20) continue;
          world.spawn(Ship(ship.toJSON()));
          world.despawn(entity);
        }
      },
    ],
  });
  const worstError = (world) =>
    Math.max(
      ...[...world.query(Ship)].flatMap(([, { x, y, number }]) => {
        const truth = place(number, world.tick);
        return [Math.abs(x - truth.x), Math.abs(y - truth.y)];
      }),
    );
  return { game, worstError };
}

function sail(tolerance, link) {
  const { game, worstError } = fleet(40, tolerance);
  const match = testMatch(game, { link });
  const [client] = match.clients;
  let worst = 0;
  for (let tick = 0; tick < 880; tick++) {
    match.run();
    worst = Math.max(worst, worstError(client.world));
  }
  const { downBytes, desyncs } = client.stats;
  match.run(120);
  return { worst, downBytes, desyncs, atRest: worstError(client.world) };
}

test.each([
  ["a reliable link", { reliable: true, rttMs: 100 }],
  ["a lossy one", { rttMs: 100, loss: 0.2 }],
])("on %s a tolerance saves bytes, is never passed, and leaves no error at rest", (_, link) => {
  const [exact, reckoned] = [sail(undefined, link), sail(0.25, link)];
  expect(reckoned.downBytes).toBeLessThan(exact.downBytes * 0.75);
  expect(reckoned.worst).toBeGreaterThan(0.2);
  expect(reckoned.worst).toBeLessThanOrEqual(0.25 + 1 / 512);
  expect(reckoned.atRest).toBeLessThanOrEqual(1 / 512);
  expect(reckoned.desyncs).toBe(0);
});

test("a fleet too large for a datagram still ends exact", () => {
  const { game, worstError } = fleet(900, 0.02);
  const match = testMatch(game, { link: { rttMs: 100, loss: 0.1 } });
  match.run(1100);
  expect(worstError(match.clients[0].world)).toBeLessThanOrEqual(1 / 512);
  expect(match.clients[0].stats.desyncs).toBe(0);
});

test("a tolerance is refused together with world prediction", () => {
  expect(() => fleet(1, 0.25, "world")).toThrow('needs snapshots({ predict: "none" })');
});

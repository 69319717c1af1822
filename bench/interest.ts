// What interest filtering costs a client and the host as the world grows, and how often rewound shots hit.
import { testMatch } from "trifulca/testing";
import { Random } from "../src/sim/random.ts";
import { aimedShots } from "../test/aimed-shots.fixture.ts";
import { Body, fieldGame, Sign } from "../test/field.fixture.ts";

const CLIENTS = 8;
const SECONDS = 20;
const SHOTS = 2000;
/** One wanderer for each 10 square units: about 30 are in sight. */
const TILE = 100;
const PER_TILE = 1000;

/** The first tile, where the clients are, is the same in every world. The others' wanderers take slots among its own. */
function walk(
  tiles: number,
  filters: boolean,
): { entities: number; bytesPerSecond: number; inSight: number; hostMsPerSecond: number } {
  const interest = filters ? { interest: { cellSize: 5 } } : {};
  const start = (seat: number): { x: number; y: number } => ({ x: 20 + seat * 8, y: 50 });
  const match = testMatch(fieldGame({ ...interest, start, sync: { predict: "none" } }), {
    players: CLIENTS,
    link: { reliable: true },
  });
  const randoms = Array.from({ length: tiles }, (_, tile) => new Random(tile));
  const wanderers = Array.from({ length: tiles * PER_TILE }, (_, index) => {
    const [tile, random = new Random(0)] = [index % tiles, randoms[index % tiles]];
    const place = Body({ x: tile * TILE + random.between(0, TILE), y: random.between(0, TILE) });
    return { random, body: match.world.get(match.world.spawn(place, Sign()), Body), vx: 0, vy: 0 };
  });
  let hostMs = 0;
  const tick = match.host.tick.bind(match.host);
  match.host.tick = (nowMs) => {
    const startMs = performance.now();
    tick(nowMs);
    hostMs += performance.now() - startMs;
  };
  const play = (ticks: number): number => {
    for (let left = ticks; left > 0; left--) {
      for (const each of wanderers) {
        if (each.random.chance(1 / 60))
          [each.vx, each.vy] = [each.random.between(-0.05, 0.05), each.random.between(-0.05, 0.05)];
        each.body.x += each.vx;
        each.body.y += each.vy;
      }
      match.run();
    }
    return match.clients.reduce((sum, { stats }) => sum + stats.downBytes, 0);
  };
  const before = play(180);
  hostMs = 0;
  const bytesPerSecond = Math.round((play(SECONDS * 60) - before) / SECONDS / CLIENTS);
  const inSight = match.clients.reduce((sum, { world }) => sum + [...world.query(Sign)].length, 0) / CLIENTS;
  return {
    entities: wanderers.length,
    inSight,
    bytesPerSecond,
    hostMsPerSecond: Math.round(hostMs / SECONDS),
  };
}

console.table({
  filtered: walk(1, true),
  "filtered, ten times larger": walk(10, true),
  "not filtered": walk(1, false),
});

const links = {
  "200 ms": { rttMs: 200 },
  "200 ms, 20 ms jitter, 5% loss": { rttMs: 200, jitterMs: 20, loss: 0.05 },
};
const percentHit = (rewindMs: number, link: object): number =>
  (100 * aimedShots({ rewindMs, link, shots: SHOTS }).hits) / SHOTS;
console.table(
  Object.fromEntries(
    Object.entries(links).map(([name, link]) => [
      name,
      { rewound: percentHit(500, link), not: percentHit(0, link) },
    ]),
  ),
);

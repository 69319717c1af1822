import { Mirrored } from "trifulca";
import { testMatch } from "trifulca/testing";
import { bodyOf, fieldGame, Runner } from "./field.fixture.ts";

/** Four zones of 100 × 100 that meet at the origin. */
export const QUARTERS = {
  areas: [
    { name: "sw", left: -100, bottom: -100, right: 0, top: 0 },
    { name: "se", left: 0, bottom: -100, right: 100, top: 0 },
    { name: "nw", left: -100, bottom: 0, right: 0, top: 100 },
    { name: "ne", left: 0, bottom: 0, right: 100, top: 100 },
  ],
  overlap: 12,
};

export const zonedGame = ({ plan = {}, ...rest } = {}) =>
  fieldGame({
    interest: { cellSize: 5 },
    zones: () => ({ ...QUARTERS, ...plan }),
    start: (seat) => ({ x: -3, y: -3 - seat / 4 }),
    ...rest,
  });

/**
 * Clients run round the point where four zones meet until they have made `count` crossings. On every tick, each must
 * be run by exactly one zone and have been run once for each tick since it joined; and each view must show each once.
 */
export function crossBorders({ count, players, link, seed = 1 }) {
  const match = testMatch(zonedGame(), { players, link: { rttMs: link.rttMs }, seed });
  const tally = { crossings: 0, lost: 0, doubled: 0, misrun: 0, unseen: 0, seenTwice: 0, ticks: 0 };
  const homes = new Map();
  const offsets = new Map();
  for (const client of match.clients) client.setLink(link);
  match.run(30);
  while (tally.crossings < count) {
    for (const [seat, client] of match.clients.entries()) {
      const scene = client.frame();
      const seen = [...scene.query(Runner)].map(([one]) => scene.owner(one)?.seat);
      tally.seenTwice += seen.length - new Set(seen).size;
      tally.unseen += players - new Set(seen).size;
      const { x, y } = bodyOf(client.world, seat);
      const [radius, turn] = [Math.hypot(x, y), seat % 2 === 0 ? 1 : -1];
      const pull = (3 - radius) / 2;
      const clamp = (value) => Math.max(-1, Math.min(1, value / radius));
      client.hold({ move: { x: clamp(-y * turn + x * pull), y: clamp(x * turn + y * pull) } });
    }
    match.run();
    tally.ticks++;
    const running = match.clients.map(() => []);
    for (const world of match.zones) {
      for (const [one, { steps }] of world.query(Runner)) {
        const { seat, entity } = world.owner(one);
        if (!world.has(entity, Mirrored)) running[seat].push([world.zone, world.tick - steps]);
      }
    }
    for (const [seat, found] of running.entries()) {
      if (found.length !== 1) tally[found.length === 0 ? "lost" : "doubled"]++;
      const [zone, offset] = found[0] ?? [];
      if ((homes.get(seat) ?? zone) !== zone) tally.crossings++;
      if ((offsets.get(seat) ?? offset) !== offset) tally.misrun++;
      homes.set(seat, zone);
      offsets.set(seat, offset);
    }
  }
  const sum = (read) => match.clients.reduce((total, client) => total + read(client), 0);
  return {
    ...tally,
    desyncs: sum(({ stats }) => stats.desyncs),
    dropped: sum(({ endReason }) => (endReason ? 1 : 0)),
  };
}

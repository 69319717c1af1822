// Seeded matches of computer opponents, with crates and hazards. The soak plays enough of them to judge balance.
import { expect, test } from "vitest";
import { brawl } from "../brawl.fixture.ts";
import { playBots } from "./bouts.fixture.ts";

const FIGHTERS = [...brawl.content.fighters.keys()];
const STAGES = [...brawl.content.stages.keys()];
const PAIRS = FIGHTERS.flatMap((left) =>
  FIGHTERS.filter((right) => right !== left).map((right) => [left, right]),
);
const SOAK = Boolean(process.env.SOAK);
/** In the soak, each ordered pair meets eight times on each stage. */
const DUELS = SOAK ? PAIRS.length * STAGES.length * 8 : STAGES.length;
const CROWDS = SOAK ? 30 : 1;
const FOURS = SOAK ? 10 : 1;
/** Square metres. A loose piece that is smaller than half a crate is only a chip. */
const PIECE_AREA = 0.3;
const LIMIT_MS = SOAK ? 3_600_000 : 60_000;

test("duels end, with nobody in the terrain", { timeout: LIMIT_MS }, () => {
  const records = new Map(FIGHTERS.map((fighter) => [fighter, { won: 0, played: 0 }]));
  for (let seed = 0; seed < DUELS; seed++) {
    const pair = PAIRS[(SOAK ? seed : seed * 4) % PAIRS.length];
    const stage = STAGES[(SOAK ? Math.floor(seed / PAIRS.length) : seed) % STAGES.length];
    const picks = pair.map((fighter) => ({ fighter, level: "hard" }));
    const { ended, faults, winners } = playBots(picks, { stage }, seed);
    expect.soft({ ended, faults }, `${pair} on ${stage}`).toEqual({ ended: true, faults: [] });
    for (const [seat, fighter] of pair.entries()) {
      records.get(fighter).played++;
      if (winners.includes(seat)) records.get(fighter).won++;
    }
  }
  if (!SOAK) return;
  console.table(Object.fromEntries(records));
  for (const [fighter, { won, played }] of records) {
    expect(won / played, fighter).toBeGreaterThanOrEqual(0.35);
    expect(won / played, fighter).toBeLessThanOrEqual(0.65);
  }
});

test("matches of 3 to 8 at mixed levels end, with nobody in the terrain", { timeout: LIMIT_MS }, () => {
  for (let seed = 0; seed < CROWDS; seed++) {
    const picks = Array.from({ length: 8 - (seed % 6) }, (_, seat) => ({
      level: ["hard", "normal", "easy"][(seed + seat) % 3],
    }));
    const options = { mode: seed % 5 === 4 ? "timed" : "stock", teams: seed % 4 === 3, lives: SOAK ? 3 : 1 };
    const { ended, faults } = playBots(picks, options, seed);
    expect.soft({ ended, faults }, `seed ${seed}`).toEqual({ ended: true, faults: [] });
  }
});

test.each(SOAK ? STAGES : STAGES.slice(0, 1))(
  "most matches of four break a piece off %s",
  { timeout: LIMIT_MS },
  (stage) => {
    const counts = Array.from({ length: FOURS }, (_, seed) => {
      const { ended, faults, loose } = playBots(Array(4).fill({ level: "normal" }), { stage }, seed);
      expect.soft({ ended, faults }, `seed ${seed}`).toEqual({ ended: true, faults: [] });
      return loose.filter(({ area }) => area >= PIECE_AREA).length;
    });
    const broken = counts.filter((count) => count > 0).length;
    if (SOAK)
      console.log(
        `${stage}: ${counts.reduce((sum, count) => sum + count)} pieces, in ${broken} of ${FOURS} matches`,
      );
    expect(broken / FOURS).toBeGreaterThan(0.7);
  },
);

import fc from "fast-check";
import { expect, test } from "vitest";
import { anyBody, anyCharacter, anyShape, between, referenceGap } from "./geometry.fixture.ts";
import { bounceResponse, type ConvexShape, Mover, Solids, segmentShape } from "./index.ts";
import { block, DT, Player, ramp, round } from "./play.fixture.ts";

const runs = { numRuns: Number(process.env.RUNS ?? 300) };

type Placed = { shape: ConvexShape; x: number; y: number };

/** Walls with no thickness at all. */
const cage: Placed[] = [
  segmentShape(-9, -9, 9, -9),
  segmentShape(9, -9, 9, 19),
  segmentShape(9, 19, -9, 19),
  segmentShape(-9, 19, -9, -9),
].map((shape) => ({ shape, x: 0, y: 0 }));

/** Random solids in the cage, below a clear space around (0, 14). */
const anyLevel = fc
  .array(fc.record({ shape: anyShape, x: between(-8, 8), y: between(-9, 4) }), {
    minLength: 4,
    maxLength: 16,
  })
  .map((solids): Placed[] => [...cage, ...solids]);

const anySettings = fc.record({
  maxSlope: fc.constantFrom(0.5, 1, 1.2, 3),
  stepHeight: fc.constantFrom(0, 0.3),
  snapDistance: fc.constantFrom(0, 0.3),
});
const anySpeed = fc
  .tuple(between(-1, 1), fc.integer({ min: 0, max: 10 }))
  .map(([n, power]) => n * 10 ** power);
const anyOptions = fc.constantFrom(
  {},
  {},
  { response: bounceResponse(0.6) },
  { response: bounceResponse(1) },
);

test("at any speed, a body stays in its cage and out of every solid", () => {
  const launches = fc.array(fc.tuple(anySpeed, anySpeed, anyOptions), { minLength: 20, maxLength: 30 });
  fc.assert(
    fc.property(anyLevel, anyBody, anySettings, launches, (level, shape, settings, moves) => {
      const solids = new Solids(level);
      const mover = new Mover(settings);
      const body = { x: 0, y: 14, vx: 0, vy: 0 };
      for (const [vx, vy, options] of moves) {
        Object.assign(body, { x: round(body.x), y: round(body.y), vx, vy });
        const { crushed } = mover.move(solids, shape, body, DT, options);
        const gap = Math.min(...level.map((s) => referenceGap(shape, body.x, body.y, s.shape, s.x, s.y)));
        expect(crushed).toBe(false);
        expect(gap).toBeGreaterThan(-(shape.radius > 0 ? 1 : Math.SQRT2) / 256 - 1e-6);
        expect(Math.abs(body.x + shape.minX) < 9.01 && Math.abs(body.y + shape.minY - 5) < 14.01).toBe(true);
      }
    }),
    runs,
  );
});

test("wherever a body falls, it ends exactly at rest and grounded", () => {
  fc.assert(
    fc.property(anyLevel, anyBody, anySettings, between(-5, 5), (level, shape, settings, x) => {
      const player = new Player(level, shape, x, 10, settings);
      player.run(400, 0);
      const rest = { ...player.body };
      for (let tick = 0; tick < 4; tick++) {
        expect(player.tick(0).grounded).toBe(true);
        expect(player.body).toEqual(rest);
      }
    }),
    runs,
  );
});

test("a body that pushes against a wall on a slope stays exactly still", () => {
  fc.assert(
    fc.property(anyCharacter, between(-1, 1), between(2, 3), between(1, 20), (shape, slope, wall, speed) => {
      const player = new Player([ramp(-9, -9 * slope, 9, 9 * slope), block(wall, -20, 9, 20)], shape, 0, 2);
      player.run(500, speed);
      const rest = { ...player.body };
      for (let tick = 0; tick < 4; tick++) {
        expect(player.tick(speed)).toMatchObject({ grounded: true, wall: 1 });
        expect(player.body).toEqual(rest);
      }
    }),
    runs,
  );
});

test("no seam between tiles snags a walk, level or sloped, on the grid or off it", () => {
  const anySlope = fc.oneof(fc.constant(0), between(-1, 1));
  fc.assert(
    fc.property(anyCharacter, anySlope, between(0, 1), between(-12, 12), (shape, slope, top, speed) => {
      const tiles = Array.from({ length: 60 }, (_, i) => i - 30).map((x) =>
        ramp(x, top + x * slope, x + 1, top + (x + 1) * slope),
      );
      const player = new Player(tiles, shape, 0, 3);
      player.run(60, 0);
      for (const contacts of player.run(60, speed)) {
        expect(contacts.grounded && contacts.wall === 0).toBe(true);
        expect(contacts.groundNormalX).toBeCloseTo(-slope / Math.hypot(1, slope), 6);
      }
    }),
    runs,
  );
});

test("no seam between tiles snags a slide along a wall", () => {
  fc.assert(
    fc.property(anyCharacter, between(1, 2), between(0, 30), between(-20, 30), (shape, wall, push, vy) => {
      const tiles = Array.from({ length: 80 }, (_, i) => block(wall, i - 50, wall + 1, i - 49));
      const player = new Player(tiles, shape, wall - shape.maxX, 0);
      player.body.vy = round(vy);
      player.run(60, push);
      expect(player.body.vy).toBe(round(vy) - 30);
    }),
    runs,
  );
});

test("a move gives the same result whatever was moved before it", () => {
  const anyState = fc.record({
    x: between(-8, 8),
    y: between(-9, 5),
    vx: between(-50, 50),
    vy: between(-50, 9),
  });
  const anyMoves = fc.array(fc.tuple(anyBody, anyState, anyOptions), { minLength: 8 });
  fc.assert(
    fc.property(anyLevel, anySettings, anyMoves, (placed, settings, moves) => {
      const level = placed.map((solid, tag) => ({ ...solid, tag, oneWay: tag % 3 === 0 }));
      const solids = new Solids(level);
      const used = new Mover(settings);
      for (const [shape, state, options] of moves) {
        const [first, second] = [{ ...state }, { ...state }];
        const contacts = used.move(solids, shape, first, DT, options);
        expect(new Mover(settings).move(new Solids(level), shape, second, DT, options)).toEqual(contacts);
        expect(second).toEqual(first);
      }
    }),
    { numRuns: 100 },
  );
});

import { respawn } from "trifulca/flat";
import { expect, test } from "vitest";
import { FLOOR, partsOf, yard } from "./blocks.fixture.ts";
import { HEIGHT, WIDTHS } from "./choices.ts";
import { Jump, Land } from "./effects.ts";
import { BUFFER_TICKS, COYOTE_TICKS, RUN_SPEED } from "./running.ts";

const RIGHT = { move: { x: 1, y: 0 } };

function apex(play, holdTicks, seat = 0) {
  const { at } = partsOf(play.world, seat);
  const from = at.y;
  let top = from;
  for (let tick = 0; tick < 70; tick++) {
    play.hold(seat, { jump: tick < holdTicks });
    play.run();
    top = Math.max(top, at.y);
  }
  return top - from;
}

test.each(Object.keys(WIDTHS))("a %s block jumps three times its height", async (build) => {
  const play = await yard(undefined, { picks: [{ build }] });
  const height = apex(play, 60);
  expect(height).toBeGreaterThanOrEqual(3 * HEIGHT);
  expect(height).toBeLessThan(3.05 * HEIGHT);
  expect(play.misfits.size).toBe(0);
});

test("the longer the press, the higher the jump, from about one height", async () => {
  const play = await yard();
  const heights = [1, 4, 8, 14, 30].map((ticks) => apex(play, ticks));
  expect(heights).toEqual([...new Set(heights)].sort());
  expect(heights[0]).toBeLessThan(1.2);
});

test.each([
  [3, true],
  [3.25, false],
])("a wall %d high can be jumped: %s", async (height, isCleared) => {
  const play = await yard((map) => map.wall(12, 4, 40, 4 + height));
  play.hold(0, RIGHT);
  play.run(30);
  play.hold(0, { ...RIGHT, jump: true });
  play.run(60);
  expect(partsOf(play.world).at.x > 13).toBe(isCleared);
});

test("full speed takes a tenth of a second, and stopping less", async () => {
  const play = await yard();
  const { body } = partsOf(play.world);
  play.hold(0, RIGHT);
  expect(play.runUntil(() => body.vx === RUN_SPEED)).toBe(6);
  play.hold(0, {});
  expect(play.runUntil(() => body.vx === 0)).toBe(4);
});

test.each([
  [COYOTE_TICKS - 1, true],
  [COYOTE_TICKS, false],
])("a jump pressed %d ticks after the edge works: %s", async (ticks, works) => {
  const play = await yard();
  const { body, block } = partsOf(play.world);
  respawn(play.world, block, { x: 98, y: FLOOR });
  play.hold(0, RIGHT);
  play.run(2);
  play.runUntil(() => !body.grounded);
  play.run(ticks);
  play.hold(0, { ...RIGHT, jump: true });
  play.run();
  expect(body.vy > 0).toBe(works);
});

test("coyote time gives no second jump", async () => {
  const play = await yard();
  for (const jump of [true, false, true, false, true]) {
    play.hold(0, { jump });
    play.run();
  }
  expect(play.effects(Jump)).toHaveLength(1);
});

test.each([
  [BUFFER_TICKS - 1, true],
  [BUFFER_TICKS, false],
])("a jump pressed %d ticks before landing works: %s", async (early, works) => {
  const play = await yard();
  const { body, block } = partsOf(play.world);
  const drop = () => respawn(play.world, block, { x: 10, y: FLOOR + 5 });
  drop();
  const fallTicks = play.runUntil(() => body.grounded);
  expect(play.effects(Land)).toMatchObject([{ x: 10, y: FLOOR, seat: 0 }]);
  play.run(2);
  drop();
  play.run(fallTicks - early);
  play.hold(0, { jump: true });
  play.run(early + 1);
  expect(body.vy > 0).toBe(works);
});

test("blocks run through each other, stand on each other, and drop off with down and jump", async () => {
  const play = await yard(undefined, { players: 2 });
  const [upper, lower] = [partsOf(play.world, 0), partsOf(play.world, 1)];
  const lowerX = lower.at.x;
  play.hold(0, RIGHT);
  play.run(30);
  expect([upper.at.x > lowerX + 1, lower.at.x]).toEqual([true, lowerX]);

  play.hold(0, {});
  respawn(play.world, upper.block, { x: lowerX, y: FLOOR + 2 });
  play.run(20);
  play.hold(1, { ...RIGHT, jump: true });
  play.run(15);
  expect(lower.at.y).toBeGreaterThan(FLOOR + 3);
  expect([upper.at.x - lower.at.x, upper.at.y - lower.at.y]).toEqual([0, HEIGHT]);

  play.hold(1, {});
  play.run(40);
  play.hold(0, { move: { x: 0, y: -1 }, jump: true });
  play.run(30);
  expect(upper.at.y).toBe(lower.at.y);
});

test("a block that is jumped into a ceiling by a friend is not crushed", async () => {
  const play = await yard((map) => map.wall(0, 7, 30, 9), { players: 2 });
  const upper = partsOf(play.world, 0);
  respawn(play.world, upper.block, { x: partsOf(play.world, 1).at.x, y: FLOOR + 1.5 });
  play.run(20);
  apex(play, 60, 1);
  expect(upper.progress.deaths).toBe(0);
  expect(upper.at.y).toBeLessThan(FLOOR + 2);
});

import fc from "fast-check";
import { childOf, defineGame, setTimeline, Timeline, ticksOn, timeOn } from "trifulca";
import { testMatch, testWorld } from "trifulca/testing";
import { expect, test } from "vitest";

const game = defineGame({
  name: "clocks",
  players: { min: 1, max: 1 },
  input: {},
  components: [Timeline],
  systems: [],
});

function nested() {
  const test = testWorld(game);
  const { world } = test;
  const outer = world.spawn();
  const inner = world.spawn(childOf(outer));
  const passed = (ticks) => {
    const before = [world.root, outer, inner].map((one) => timeOn(world, one));
    test.run(ticks);
    return [world.root, outer, inner].map((one, index) => timeOn(world, one) - before[index]);
  };
  return { test, world, outer, inner, passed };
}

test("timelines nest: each runs on the one around it, and stands still with it", () => {
  const { world, outer, inner, passed } = nested();
  expect(passed(8)).toEqual([8, 8, 8]);
  setTimeline(world, inner, { tickSize: 4 });
  setTimeline(world, outer, { speed: 3 });
  expect(passed(8)).toEqual([8, 24, 6]);
  setTimeline(world, world.root, { speed: 0.5 });
  expect(passed(8)).toEqual([4, 12, 3]);
  setTimeline(world, outer, { paused: true });
  expect(passed(8)).toEqual([4, 0, 0]);
  setTimeline(world, outer, { paused: false });
  expect(passed(8)).toEqual([4, 12, 3]);
});

test("a view reads one between ticks", () => {
  const { test, world, inner } = nested();
  setTimeline(world, inner, { speed: 2 });
  test.run(10);
  expect(timeOn(world, inner, 10.5)).toBe(20);
});

test("under any changes no clock jumps or runs back, and each of its ticks is counted once", () => {
  const pace = fc.record(
    { speed: fc.constantFrom(0, 0.3, 1, 2.7), tickSize: fc.constantFrom(0.5, 1, 3), paused: fc.boolean() },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(
      fc.array(fc.array(fc.tuple(fc.nat(2), pace), { maxLength: 3 }), { maxLength: 60 }),
      (ticks) => {
        const { test, world, outer, inner } = nested();
        let [last, counted] = [timeOn(world, inner), 1];
        for (const changes of ticks) {
          test.run();
          const before = timeOn(world, inner);
          counted += ticksOn(world, inner);
          for (const [which, change] of changes)
            setTimeline(world, [world.root, outer, inner][which], change);
          expect(before).toBeGreaterThanOrEqual(last);
          last = timeOn(world, inner);
          expect(Math.abs(last - before)).toBeLessThan(0.01);
          expect(counted).toBe(Math.floor(before));
        }
      },
    ),
  );
});

test("a timeline that runs costs no bytes", () => {
  const bytesWith = (change) => {
    const match = testMatch(game);
    change(match.world);
    match.run(60);
    const before = match.clients[0].stats.downBytes;
    match.run(300);
    return match.clients[0].stats.downBytes - before;
  };
  expect(bytesWith((world) => setTimeline(world, world.root, { speed: 1.5 }))).toBe(bytesWith(() => {}));
});

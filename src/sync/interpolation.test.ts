import { testMatch } from "trifulca/testing";
import { expect, test } from "vitest";
import { Body, runnerOf, tagGame } from "../../test/tag.fixture.ts";

function watching(sync = {}) {
  const match = testMatch(tagGame({ sync: { predict: "none", ...sync } }), {
    players: 2,
    link: { rttMs: 60 },
  });
  const [client, runner] = match.clients;
  /** Draws four frames a tick, and returns where the runner was in each. */
  const path = (ticks) =>
    Array.from({ length: ticks * 4 }, () => {
      match.run(0.25);
      const scene = client.frame();
      return scene.get(runnerOf(scene, 1), Body).x;
    });
  path(120);
  return { match, client, runner, path, delay: () => client.guest.match.display.interpolation.delayTicks };
}

const changes = (values) => values.slice(1).map((value, index) => value - values[index]);

test("the delay grows at the first long gap, and takes seconds to shrink", () => {
  const { client, path, delay } = watching();
  expect(delay()).toBeLessThan(4);
  client.setLink({ rttMs: 60, loss: 1 });
  path(9);
  client.setLink({ rttMs: 60 });
  path(9);
  expect(delay()).toBeGreaterThan(12);
  path(120);
  expect(delay()).toBeGreaterThan(11);
  path(1000);
  expect(delay()).toBeLessThan(4);
});

test.for([
  [0, false],
  [200, true],
])(
  "with a cushion of %i ms, a stop during the first long gap is drawn with no overshoot: %s",
  ([cushionMs, isExact]) => {
    const { match, client, runner, path } = watching({ cushionMs });
    runner.hold({ move: { x: 1, y: 0 } });
    path(30);
    client.setLink({ rttMs: 60, loss: 1 });
    runner.hold({});
    const xs = path(9);
    client.setLink({ rttMs: 60 });
    xs.push(...path(60));
    const truth = match.world.get(runnerOf(match.world, 1), Body).x;
    expect([xs.at(-1), Math.max(...xs) === truth]).toEqual([truth, isExact]);
  },
);

test("past the newest snapshot motion goes on for a fifth of a second, and then stands", () => {
  const { client, runner, path } = watching();
  runner.hold({ move: { x: 1, y: 0 } });
  path(30);
  client.setLink({ loss: 1 });
  const xs = path(60);
  expect(xs.at(-1) - client.world.get(runnerOf(client.world, 1), Body).x).toBeCloseTo(12 / 8);
  expect(xs.at(-1)).toBe(xs.at(-100));
});

test("a wrong guess is blended back with no jump in position", () => {
  const { match, client, runner, path } = watching();
  runner.hold({ move: { x: 1, y: 0 } });
  path(30);
  client.setLink({ rttMs: 60, loss: 1 });
  runner.hold({});
  const xs = path(18);
  client.setLink({ rttMs: 60 });
  xs.push(...path(60));
  const truth = match.world.get(runnerOf(match.world, 1), Body).x;
  expect(Math.max(...xs) - truth).toBeGreaterThan(0.5);
  expect(xs.at(-1)).toBe(truth);
  expect(Math.max(...changes(xs).map(Math.abs))).toBeLessThan(1.3 / 32);
});

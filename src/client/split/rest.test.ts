import fc from "fast-check";
import { expect, test } from "vitest";
import { markerPlace, regionHolds } from "./region.ts";
import {
  areaOf,
  at,
  crowds,
  expectTiling,
  frames,
  HD,
  isHeld,
  MERGE,
  OPTIONS,
  pixelOf,
  RADIUS,
  runs,
  viewOf,
  worldAt,
} from "./split.fixture.ts";
import { SplitScreen } from "./split-screen.ts";

const rest = (players, frame = HD) => new SplitScreen(OPTIONS).update(players, frame);
const forAll = (check) =>
  fc.assert(
    fc.property(crowds, frames, (players, frame) => check(rest(players, frame), players, frame)),
    runs(200),
  );

test("regions tile a screen of any shape", () => {
  forAll((split, _, frame) => expectTiling(split, frame));
});

test("the radius around each player is in their own region, clear of the HUD", () => {
  forAll((split, players, frame) => {
    const hidden = players.flatMap((player) => {
      const view = viewOf(split, player);
      return Array.from({ length: 16 }, (_, step) =>
        pixelOf(view, frame, {
          x: player.x + 0.999 * RADIUS * Math.cos((step * Math.PI) / 8),
          y: player.y + 0.999 * RADIUS * Math.sin((step * Math.PI) / 8),
        }),
      ).filter(
        (rim) =>
          !regionHolds(view, rim) ||
          rim.x < frame.covered.left ||
          rim.y > frame.height - frame.covered.bottom,
      );
    });
    expect(hidden).toEqual([]);
  });
});

test("near players share a view, and whoever is up and to the right in the world is so on screen", () => {
  forAll((split, players, frame) => {
    const pixel = (player) => pixelOf(viewOf(split, player), frame, player);
    for (const a of players) {
      for (const b of players) {
        if (Math.hypot(a.x - b.x, a.y - b.y) <= MERGE) expect(viewOf(split, a)).toBe(viewOf(split, b));
        if (a.x > b.x + 1e-3) expect(pixel(a).x).toBeGreaterThan(pixel(b).x);
        if (a.y > b.y + 1e-3) expect(pixel(a).y).toBeLessThan(pixel(b).y);
      }
    }
  });
});

test("a divider has its left view on its left and its right view on its right", () => {
  forAll(({ dividers }) => {
    for (const { from, to, left, right } of dividers) {
      const length = Math.hypot(to.x - from.x, to.y - from.y);
      if (length < 1) continue;
      const beside = (pixels) => ({
        x: (from.x + to.x) / 2 - ((to.y - from.y) / length) * pixels,
        y: (from.y + to.y) / 2 + ((to.x - from.x) / length) * pixels,
      });
      expect([regionHolds(left, beside(-1e-4)), regionHolds(right, beside(1e-4))]).toEqual([true, true]);
    }
  });
});

test.each([
  ["two at a slant", at([0, 0], [70, 45])],
  ["three in a row", at([0, 0], [90, 0], [900, 0])],
  ["four in a column", at([0, 0], [0, 90], [0, 180], [0, 900])],
  ["four in a square", at([0, 0], [90, 0], [0, 90], [90, 90])],
])("%s get equal shares", (_, players) => {
  const shares = rest(players).views.map((view) => areaOf(view) / (HD.width * HD.height));
  expect(shares).toEqual(players.map(() => expect.closeTo(1 / players.length, 2)));
});

test("of up to four views on a wide screen, none gets under 30% of an equal share", () => {
  fc.assert(
    fc.property(crowds, (crowd) => {
      const players = crowd.slice(0, 4);
      const least = Math.min(...rest(players).views.map(areaOf));
      expect((least * players.length) / (HD.width * HD.height)).toBeGreaterThan(0.3);
    }),
    runs(500),
  );
});

test("while there is one view, the game's framing fills what the HUD leaves free", () => {
  const frame = {
    ...HD,
    covered: { left: 0, right: 0, top: 0, bottom: 120 },
    framing: { left: -10, right: 20, bottom: -5, top: 25 },
  };
  const [view] = rest(at([0, 0], [5, 0]), frame).views;
  expect(pixelOf(view, frame, { x: -10, y: 25 })).toEqual({ x: expect.closeTo(340), y: expect.closeTo(0) });
  expect(pixelOf(view, frame, { x: 20, y: -5 })).toEqual({ x: expect.closeTo(940), y: expect.closeTo(600) });
  expect(rest([], frame).views).toEqual([{ ...view, players: [] }]);
});

test("no view looks past the bounds, even with players in their corners", () => {
  const bounds = { left: -900, right: 900, bottom: -200, top: 200 };
  fc.assert(
    fc.property(crowds, (players) => {
      const split = rest(players, { ...HD, bounds });
      expectTiling(split, HD);
      for (const view of split.views) {
        for (const { x, y } of view.polygons.flat().map((corner) => worldAt(view, HD, corner))) {
          expect(Math.max(Math.abs(x) - 900, Math.abs(y) - 200)).toBeLessThan(1e-6);
        }
      }
      expect(players.filter((player) => Math.abs(player.y) <= 200 && !isHeld(split, HD, player))).toEqual([]);
    }),
    runs(200),
  );
});

test("a world smaller than the picture is centred", () => {
  const [{ camera }] = rest(at([1, 1]), { ...HD, bounds: { left: 0, right: 6, bottom: 0, top: 4 } }).views;
  expect([camera.x, camera.y]).toEqual([3, 2]);
});

test("with y running down, the player with the greater y is lower", () => {
  const split = new SplitScreen({ ...OPTIONS, yAxis: "down" }).update(at([0, 0], [0, 50]), HD);
  expect(regionHolds(viewOf(split, { id: 1 }), { x: 640, y: 700 })).toBe(true);
});

test("a marker stays inside its region and above the HUD, as near to its subject as it can", () => {
  const [left] = rest(at([0, 0], [50, 0])).views;
  const free = { left: 0, right: 1280, top: 0, bottom: 600 };
  const near = (x, y) => ({ x: expect.closeTo(x), y: expect.closeTo(y) });
  expect(markerPlace(left, { x: 900, y: 200 }, 30, free)).toEqual(near(610, 200));
  expect(markerPlace(left, { x: -50, y: 900 }, 30, free)).toEqual(near(30, 570));
  expect(markerPlace(left, { x: 900, y: 200 }, 400, free)).toBeUndefined();
});

test("a screen of no size, or one wholly covered, still gives finite cameras", () => {
  const covered = { left: 2000, right: 0, top: 0, bottom: 2000 };
  for (const frame of [
    { ...HD, width: 0, height: 0 },
    { ...HD, covered },
  ]) {
    const numbers = rest(at([0, 0], [50, 9]), frame).views.flatMap(({ camera }) => Object.values(camera));
    expect(numbers.filter(Number.isFinite)).toHaveLength(6);
  }
});

test("bad input is refused by name, and does no harm", () => {
  expect(() => new SplitScreen({ radius: 0, mergeDistance: 5 })).toThrow("radius is 0");
  expect(() => new SplitScreen({ radius: 4, mergeDistance: 5 })).toThrow("at least 8");
  const screen = new SplitScreen(OPTIONS);
  expect(() => screen.update(at([0, Number.NaN]), HD)).toThrow("y of player 0 is NaN");
  expect(() => screen.update([...at([0, 0]), ...at([1, 1])], HD)).toThrow("two players have the id 0");
  expect(screen.update(at([1, 2]), HD)).toEqual(rest(at([1, 2])));
});

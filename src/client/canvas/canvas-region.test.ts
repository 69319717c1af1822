import fc from "fast-check";
import { expect, test } from "vitest";
import { SplitScreen } from "../split/split-screen.ts";
import { CanvasRegion } from "./canvas-region.ts";
import { fillDrawables, followedIn } from "./drawables.ts";

const SIZE = { width: 800, height: 450 };

function regionsOf(places, yAxis = "up", pen = {}) {
  const players = places.map((place, id) => ({ id, ...place }));
  const { views } = new SplitScreen({ radius: 4, mergeDistance: 10, yAxis }).update(players, {
    ...SIZE,
    deltaSeconds: 0,
  });
  return views.map((view) => new CanvasRegion(view, { ...SIZE, pen, down: yAxis === "down" ? 1 : -1 }));
}

test("a region shows its own players, and never skips what it shows", () => {
  const coordinate = fc.integer({ min: -60, max: 60 });
  const point = fc.record({ x: coordinate, y: coordinate });
  const places = fc.uniqueArray(point, { minLength: 1, maxLength: 4, selector: ({ x, y }) => `${x} ${y}` });
  fc.assert(
    fc.property(places, fc.constantFrom("up", "down"), fc.array(point), (players, yAxis, things) => {
      for (const region of regionsOf(players, yAxis)) {
        for (const id of region.view.players) expect(region.shows(players[id])).toBe(true);
        for (const thing of [...players, ...things]) {
          if (region.shows(thing)) expect(region.reaches(thing, 1e-6)).toBe(true);
          const back = region.pointAt(region.pixelOf(thing));
          expect(Math.hypot(back.x - thing.x, back.y - thing.y)).toBeLessThan(1e-9);
        }
      }
    }),
  );
});

test.each([
  ["up", -140],
  ["down", 60],
])("with y %s, a map's view starts at the top of the screen", (yAxis, y) => {
  const [region] = regionsOf([{ x: 0, y: 10 }], yAxis, { save() {}, scale() {}, restore() {} });
  const views = [];
  region.inMap(0.1, (view) => views.push(view));
  expect(views).toMatchObject([{ y: expect.closeTo(y), height: expect.closeTo(80) }]);
});

test("drawables in sight are filled from the lowest layer up", () => {
  const filled = [];
  const pen = { fillRect: (...box) => filled.push([pen.fillStyle, ...box]) };
  fillDrawables(pen, regionsOf([{ x: 0, y: 0 }])[0], [
    [1, { x: 0, y: 0 }, { width: 2, height: 4, colour: 0xff, layer: 1 }],
    [2, { x: 50, y: 0 }, { width: 2, height: 2, colour: 0, layer: 0 }],
    [3, { x: 50, y: 0 }, { width: 100, height: 2, colour: 0xff0000, layer: -1 }],
  ]);
  expect(filled).toEqual([
    ["#ff0000", 0, -1, 100, 2],
    ["#0000ff", -1, -2, 2, 4],
  ]);
});

test("each local seat is followed once, and a spectator follows the first player", () => {
  const owners = [undefined, 3, 1, 1, 2];
  const rows = owners.map((_, entity) => [entity, { x: entity, y: 0 }]);
  const owner = (entity) => owners[entity] && { seat: owners[entity] };
  const followed = (localSeats) =>
    followedIn({ owner, localSeats }, rows).map(({ id, x }) => `${id} at ${x}`);
  expect([followed([1, 2]), followed([])]).toEqual([["1 at 2", "2 at 4"], ["3 at 1"]]);
});

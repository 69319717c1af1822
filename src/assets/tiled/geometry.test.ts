import fc from "fast-check";
import { expect, test } from "vitest";
import { boxShape, Mover, polygonShape, Solids, segmentShape } from "../../index.ts";
import { layerPieces, objectBounds, objectPieces, objectPoints } from "./index.ts";
import { plainShape } from "./random-map.fixture.ts";
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, mapOf, objects, read, SHEET, tiles } from "./saving.fixture.ts";

const firstLayer = async (layer, tileset = {}) =>
  (await read({ m: mapOf([layer], { tilesets: [{ ...SHEET, ...tileset }] }) })).layers[0];
const objectOf = async (object, tileset) => (await firstLayer(objects([object]), tileset)).objects[0];
const colliding = (...shapes) => ({ tiles: [{ id: 1, objectgroup: objects(shapes) }] });
const boxes = (pieces) => pieces.map(({ x, y, width, height }) => [x, y, width, height]);
const shapeOf = ({ kind, points }) =>
  kind === "segment" ? segmentShape(...points.flat()) : polygonShape(points);

/** By the even-odd rule. */
const holds = (points, x, y) =>
  points.filter(([x1, y1], index) => {
    const [x2, y2] = points.at(index - 1);
    return y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1);
  }).length %
    2 ===
  1;

test("whole cells join into boxes that cover each exactly once", async () => {
  const row = fc.array(fc.constantFrom(0, 1, 1, 3), { minLength: 20, maxLength: 20 });
  await fc.assert(
    fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 20 }), async (rows) => {
      const pieces = layerPieces(await firstLayer(tiles(rows)), { scale: 1 / 16, yUp: true });
      const covers = rows.map((cells, y) =>
        cells.map((_, x) => pieces.filter(({ points }) => holds(points, x + 0.5, -y - 0.5)).length),
      );
      expect(covers).toEqual(rows.map((cells) => cells.map((gid) => Math.sign(gid))));
    }),
  );
});

test("a floor is one box, also where a tile's shape is a box drawn roughly around it", async () => {
  const rows = [
    [1, 0, 0, 5],
    [1, 0, 0, 5],
    [1, 2, 2, 1],
    [1, 1, 1, 1],
  ];
  const layer = await firstLayer(
    tiles(rows, { offsetx: 4 }),
    colliding({ x: 0.2, y: -0.1, width: 15.9, height: 16 }),
  );
  expect(boxes(layerPieces(layer))).toEqual([
    [4, 0, 16, 32],
    [52, 0, 16, 32],
    [4, 32, 64, 32],
  ]);
  expect(layerPieces(layer, {}, ({ id }) => id === 4)).toMatchObject([
    { kind: "box", x: 52, object: undefined },
  ]);
});

test.each([
  [0, [1, 2, 4, 8]],
  [FLIP_X, [11, 2, 4, 8]],
  [FLIP_Y, [1, 6, 4, 8]],
  [FLIP_DIAGONAL, [2, 1, 8, 4]],
  [FLIP_DIAGONAL + FLIP_X, [6, 1, 8, 4]],
  [FLIP_DIAGONAL + FLIP_Y, [2, 11, 8, 4]],
])("a tile's collision shape follows the flips %d", async (flips, box) => {
  const pieces = layerPieces(
    await firstLayer(tiles([[2 + flips]]), colliding({ type: "spike", x: 1, y: 2, width: 4, height: 8 })),
  );
  expect([boxes(pieces), pieces[0].object.class]).toEqual([[box], "spike"]);
});

test.each([
  [{}, [0, -48, 32, 32]],
  [{ tileoffset: { x: 3, y: 5 } }, [3, -43, 32, 32]],
  [{ tilerendersize: "grid" }, [0, 0, 16, 8]],
  [{ tilerendersize: "grid", fillmode: "preserve-aspect-fit" }, [4, 0, 8, 8]],
])("the upper half of a large tile with %j", async (settings, box) => {
  const tileset = { tilewidth: 32, tileheight: 64, ...settings, ...colliding({ width: 32, height: 32 }) };
  expect(boxes(layerPieces(await firstLayer(tiles([[2]]), tileset)))).toEqual([box]);
});

test("a tile object stands on its anchor, turns about it, and stretches its collision shapes", async () => {
  const object = { gid: 2, x: 100, y: 50, width: 32, height: 16 };
  const plain = await objectOf(object);
  expect(objectBounds(plain)).toEqual({ x: 100, y: 34, width: 32, height: 16 });
  expect(objectBounds(plain, { scale: 0.5, yUp: true })).toEqual({ x: 50, y: -25, width: 16, height: 8 });
  expect(boxes(objectPieces(await objectOf({ ...object, rotation: 90 })))).toEqual([[100, 50, 16, 32]]);
  expect(boxes(objectPieces(await objectOf(object, { objectalignment: "top" })))).toEqual([[84, 50, 32, 16]]);
  expect(boxes(objectPieces(await objectOf(object, colliding({ x: 8, y: 0, width: 8, height: 4 }))))).toEqual(
    [[116, 34, 16, 4]],
  );
});

test("a polyline is a path and segments, an ellipse fills its box, and a point has no pieces", async () => {
  const line = await objectOf({
    x: 10,
    y: 10,
    rotation: -90,
    polyline: [
      { x: 0, y: 0 },
      { x: 4, y: 0 },
      { x: 4, y: 2 },
    ],
  });
  expect(objectPoints(line)).toEqual([
    [10, 10],
    [10, 6],
    [12, 6],
  ]);
  expect(objectPieces(line).map(({ kind }) => kind)).toEqual(["segment", "segment"]);
  const [ellipse] = objectPieces(await objectOf({ x: 1, y: 2, width: 40, height: 20, ellipse: true }));
  expect([boxes([ellipse]), ellipse.points.length]).toEqual([[[1, 2, 40, 20]], 16]);
  const point = await objectOf({ x: 1, y: 2, point: true });
  expect([objectPoints(point), objectPieces(point)]).toEqual([[[1, 2]], []]);
});

test("any shape, even one that crosses itself, is covered exactly by pieces that the physics takes", async () => {
  const space = fc.record({ scale: fc.constantFrom(1, 1 / 16, 1 / 300), yUp: fc.boolean() });
  const corner = fc.record({
    x: fc.double({ min: -40, max: 40, noNaN: true }),
    y: fc.integer({ min: -40, max: 40 }),
  });
  const shapes = fc.oneof(plainShape, fc.record({ polygon: fc.array(corner, { maxLength: 14 }) }));
  await fc.assert(
    fc.asyncProperty(shapes, fc.integer({ min: -360, max: 360 }), space, async (shape, rotation, space) => {
      const object = await objectOf({ ...shape, x: 3000, y: 70, rotation });
      const pieces = objectPieces(object, space);
      for (const piece of pieces) expect(shapeOf(piece).corners).toHaveLength(piece.points.length);
      const outline = shape.polyline ? [] : objectPoints(object, space);
      const { x, y, width, height } = objectBounds(object, space);
      for (let probe = 1; probe < 50 && Math.min(width, height) > 0.01; probe++) {
        const at = [x + width * ((probe * Math.SQRT2) % 1), y + height * ((probe * Math.PI) % 1)];
        expect(pieces.filter(({ points }) => holds(points, ...at))).toHaveLength(+holds(outline, ...at));
      }
    }),
    { numRuns: 500 },
  );
});

test("a body walks along a floor and up a slope of tiles", async () => {
  const slope = {
    polygon: [
      { x: 0, y: 16 },
      { x: 16, y: 0 },
      { x: 16, y: 16 },
    ],
  };
  const layer = await firstLayer(
    tiles([
      [0, 0, 0, 2, 1, 1],
      [0, 0, 2, 1, 1, 1],
      [1, 1, 1, 1, 1, 1],
    ]),
    colliding(slope),
  );
  const solids = new Solids(
    layerPieces(layer, { scale: 1 / 16, yUp: true }).map((piece) => ({ shape: shapeOf(piece) })),
  );
  const [mover, shape, body] = [new Mover(), boxShape(0.5, 1), { x: 0.5, y: -1.5, vx: 0, vy: 0 }];
  for (let tick = 0; tick < 300 && body.x < 5; tick++) {
    Object.assign(body, { vx: 3, vy: body.vy - 0.5 });
    expect(mover.move(solids, shape, body, 1 / 60).grounded).toBe(true);
  }
  expect(body.x).toBeGreaterThan(5);
  expect(body.y).toBeCloseTo(0.5);
});

import fc from "fast-check";
import { BoxGeometry } from "three";
import { Terrain } from "trifulca/terrain";
import { expect, test } from "vitest";
import { covers, gapTo } from "../../../view/scenery/outlines.ts";
import { inMetres } from "./area.ts";
import { collisionOf } from "./collision.ts";
import { box, insideOut, modelOf, prism, sheet } from "./models.fixture.ts";
import { partsOf, surfacesOf } from "./parts.ts";
import { sectionOf } from "./section.ts";

const cut = (...nodes) => sectionOf(surfacesOf(partsOf(modelOf(...nodes), "made.glb")), "z", 0);
const encloses = (outline, point) => covers([{ outline, holes: [] }], point);
const isSolid = (area, point) => area.filter((path) => encloses(inMetres(path), point)).length % 2 === 1;
/** A box's faces are +x, −x, +y, −y, +z and −z, of six indexes each. */
const lacking = (face, geometry) => geometry.setIndex([...geometry.index.array].toSpliced(6 * face, 6));

const BLOCK = () => box(-4, -4, 4, 0);
const CASES = {
  "a box": [
    [BLOCK()],
    [
      [0, -2],
      [3.98, -0.02],
    ],
    [
      [0, 0.02],
      [4.02, -2],
    ],
  ],
  "a box with no bottom": [[lacking(3, BLOCK())], [[0, -2]], [[0, -4.1]]],
  "a box whose lid is loose": [[lacking(2, BLOCK()), sheet(-3.8, 3.8, 0)], [[0, -2]], [[0, 0.05]]],
  "two copies of a box": [[BLOCK(), BLOCK()], [[0, -2]], [[0, 0.02]]],
  "a box with both sides modelled": [[BLOCK(), insideOut(BLOCK())], [[0, -2]], [[0, 0.02]]],
  "boxes that overlap": [
    [BLOCK(), box(-1, -3, 6, 2)],
    [
      [-2, -2],
      [0, -1],
      [5, 1],
    ],
    [[-2, 1]],
  ],
  "boxes that share an edge": [
    [BLOCK(), box(4, 0, 8, 4)],
    [
      [0, -2],
      [6, 2],
    ],
    [
      [6, -2],
      [0, 2],
    ],
  ],
  "a box with a fin": [
    [BLOCK(), sheet(4, 8, 0)],
    [
      [0, -2],
      [6, -0.1],
    ],
    [[6, -1]],
  ],
  "a mirrored box": [[{ geometry: box(1, -4, 5, 0), scale: [-1, 1, 1] }], [[-3, -2]], [[3, -2]]],
  "a sheet": [
    [sheet(-4, 4, 0)],
    [[0, -0.2]],
    [
      [0, 0.02],
      [0, -1],
    ],
  ],
  "a sheet that looks down": [[insideOut(sheet(-4, 4, 0))], [[0, -0.2]], [[0, 0.02]]],
  "a room with a block in it": [
    [insideOut(box(-8, 0, 8, 8)), box(-1, 0, 1, 2)],
    [
      [4, -0.2],
      [0, 1],
    ],
    [
      [4, 0.05],
      [0, 4],
    ],
  ],
  "a cave in a block": [[box(-8, -8, 8, 8), insideOut(box(-4, -4, 4, 4, -1, 1))], [[6, 0]], [[0, 0]]],
};

test.each(Object.entries(CASES))("%s is solid where it looks solid", (_, [nodes, solid, air]) => {
  const area = cut(...nodes);
  expect(solid.filter((point) => !isSolid(area, point))).toEqual([]);
  expect(air.filter((point) => isSolid(area, point))).toEqual([]);
});

test("each instance of a mesh counts, wherever its parents put it", () => {
  const geometry = new BoxGeometry(2, 2, 2);
  const area = cut(
    { geometry },
    { at: [10, 0, 0], scale: [2, 2, 2], children: [{ geometry, at: [0, 3, 0] }] },
  );
  expect(
    [
      [0, 0],
      [11.5, 7.5],
      [10, 0],
    ].map((point) => isSolid(area, point)),
  ).toEqual([true, true, false]);
});

const metres = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((whole) => whole / 100);
/** A star is as concave as a shape can be without a risk of crossing itself. */
const star = fc
  .tuple(metres(-5, 5), metres(-5, 5), fc.array(metres(1, 5), { minLength: 5, maxLength: 14 }))
  .map(([x, y, radii]) =>
    radii.map((radius, at) => {
      const angle = (2 * Math.PI * at) / radii.length;
      return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
    }),
  );
const block = fc.tuple(fc.integer({ min: -4, max: 3 }), fc.integer({ min: -4, max: 3 })).map(([x, y]) => [
  [x, y],
  [x + 1, y],
  [x + 1, y + 1],
  [x, y + 1],
]);
const areaOf = (points) =>
  points.reduce((sum, [x, y], at) => sum + points.at(at - 1)[0] * y - x * points.at(at - 1)[1], 0) / 2;

test("blocks that touch only at a corner are both kept", () => {
  const wedge = prism([
    [1, 0],
    [-0.809, 0.588],
    [-2.379, -1.728],
    [0.686, -2.111],
  ]);
  const area = collisionOf(cut(box(-3, -3, -2, -2), box(-4, -4, -3, -3), wedge));
  expect([isSolid(area, [-2.5, -2.5]), isSolid(area, [-3.5, -3.5])]).toEqual([true, true]);
});

test("any heap of concave shapes becomes convex solids that tile it", () => {
  const probes = Array.from({ length: 400 }, (_, at) => [(at % 20) - 9.487, Math.floor(at / 20) - 9.513]);
  const heap = fc.array(fc.oneof(star, block, block), { minLength: 1, maxLength: 10 });
  const holds = fc.property(heap, (shapes) => {
    const outlines = collisionOf(cut(...shapes.map(prism))).map(inMetres);
    const { solids } = new Terrain(outlines.map((points) => ({ points, core: true }))).uncut;
    const cells = solids.map(({ shape }) => shape.corners.map(({ x, y }) => [x, y]));
    const turns = cells.flatMap((cell) =>
      cell.map((corner, at) => areaOf([cell.at(at - 2), cell.at(at - 1), corner])),
    );
    expect(Math.min(...turns)).toBeGreaterThan(-1e-9);
    const total = (all) => all.reduce((sum, points) => sum + areaOf(points), 0);
    expect(total(cells)).toBeCloseTo(total(outlines), 1);
    const isShutIn = ([x, y]) =>
      [
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ].filter(([dx, dy]) =>
        Array.from({ length: 200 }, (_, at) => [x + (dx * at) / 10, y + (dy * at) / 10]).some((point) =>
          shapes.some((shape) => encloses(shape, point)),
        ),
      ).length >= 3;
    const wrong = probes.filter((probe) => {
      const gap = Math.min(...shapes.map((shape) => gapTo(shape, probe)));
      const count = cells.filter((cell) => encloses(cell, probe)).length;
      if (shapes.some((shape) => encloses(shape, probe))) return gap > 0.05 && count !== 1;
      // Only slots and closed spaces are filled in.
      return count > 1 || (count === 1 && gap > 0.4 && !isShutIn(probe));
    });
    expect(wrong).toEqual([]);
  });
  fc.assert(holds, { numRuns: process.env.SOAK ? 3000 : 60 });
});

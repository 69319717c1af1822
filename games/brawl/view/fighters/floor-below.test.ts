import { expect, test } from "vitest";
import { floorBelow } from "./floor-below.ts";

const stage = {
  solids: [
    {
      points: [
        [-8, 0],
        [4, 0],
        [8, -2],
        [-8, -2],
      ],
    },
  ],
  platforms: [{ left: -2, right: 2, y: 3 }],
};

test.each([
  ["on a platform", 0, 3, 3],
  ["under a platform", 0, 2, 0],
  ["over a slope", 6, 5, -1],
  ["beside the stage", 9, 0, -Infinity],
  ["under the stage", 0, -4, -Infinity],
])("%s", (_, x, y, floor) => {
  expect(floorBelow(stage, x, y)).toBe(floor);
});

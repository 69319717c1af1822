import { expect, test } from "vitest";
import { nearest } from "./nearest.ts";

const box = (left, top, width = 90) => ({ left, top, right: left + width, bottom: top + 40 });
// Two rows of three, with a wide button beneath.
const boxes = [box(0, 0), box(100, 0), box(200, 0), box(0, 50), box(100, 50), box(200, 50), box(0, 120, 290)];

test.each([
  [0, "right", 1],
  [2, "down", 5],
  [5, "left", 4],
  [3, "down", 6],
  [6, "up", 4],
  [6, "down", 1],
  [0, "up", 6],
  [2, "right", -1],
  [6, "left", -1],
])("from %i, %s leads to %i", (from, direction, to) => {
  expect(nearest(boxes[from], boxes, direction)).toBe(to);
});

test("straight on is preferred to something nearer but aside", () => {
  expect(nearest(box(0, 0), [box(150, 50), box(0, 150)], "down")).toBe(1);
});

import { expect, test } from "vitest";
import { placeTag } from "./tag-place.ts";

const shot = { x: 0, y: 0, height: 10 };
const viewport = { width: 800, height: 400, covered: { left: 0, right: 0, top: 0, bottom: 80 } };

test("a fighter in the picture has its tag just over its head", () => {
  expect(placeTag(shot, viewport, 5, 0, 2)).toEqual({ x: 600, y: 115, pointing: undefined });
});

test("one beyond the right edge gets a marker there that points at it", () => {
  expect(placeTag(shot, viewport, 15, -1, 2)).toEqual({ x: 770, y: 200, pointing: 0 });
});

test("the marker of one below the picture stays above the cards", () => {
  expect(placeTag(shot, viewport, 0, -9, 2)).toEqual({ x: 400, y: 290, pointing: 90 });
});

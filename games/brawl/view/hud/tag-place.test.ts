import { expect, test } from "vitest";
import { Lens } from "../camera/lens.ts";
import { placeTag } from "./tag-place.ts";

const viewport = { width: 800, height: 400, covered: { left: 0, right: 0, top: 0, bottom: 80 } };
const box = { left: -10, right: 10, bottom: -3, top: 5 };
const picture = new Lens().follow(box, viewport, 0);

test("a fighter in the picture has its tag just over its head", () => {
  expect(placeTag(picture, 0, 5, 0, 2)).toEqual({ x: 600, y: 115, pointing: undefined });
});

test("one beyond the right edge gets a marker there that points at it", () => {
  expect(placeTag(picture, 0, 15, -1, 2)).toEqual({ x: 770, y: 200, pointing: expect.closeTo(0) });
});

test("the marker of one below the picture stays above the cards", () => {
  expect(placeTag(picture, 0, 0, -9, 2)).toEqual({ x: 400, y: 290, pointing: 90 });
});

test("on a split screen, a fighter between the views is marked in the nearer one, beside the divider", () => {
  const split = new Lens().follow(box, viewport, 0, [
    { id: 0, x: -50, y: 1 },
    { id: 1, x: 50, y: 1 },
  ]);
  expect(placeTag(split, 2, -30, 0, 2)).toEqual({ x: 370, y: 160, pointing: expect.closeTo(0) });
  expect(placeTag(split, 2, 30, 0, 2)).toMatchObject({ x: 430, y: 160 });
  expect(placeTag(split, 1, 50, 0, 2).pointing).toBeUndefined();
});

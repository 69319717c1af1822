import { expect, test } from "vitest";
import { across, median, spread, trend } from "./statistics.ts";

test("runs are combined key by key", () => {
  expect(
    across(
      [
        { a: 9, b: 1 },
        { a: 1, b: 2 },
        { a: 2, b: 30 },
      ],
      median,
    ),
  ).toEqual({ a: 2, b: 2 });
  expect(median([4, 1, 10, 2])).toBe(3);
});

test("the deviation is a sample's", () => {
  expect(spread([2, 4, 6])).toEqual({ mean: 4, least: 2, most: 6, deviation: 2 });
});

test("a trend is in the units of its step", () => {
  expect(trend([5, 6, 7, 8], 0.5)).toEqual({ start: 5, slope: 2 });
});

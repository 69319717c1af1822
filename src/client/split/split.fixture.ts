import fc from "fast-check";
import { expect } from "vitest";
import { regionHolds } from "./region.ts";

export const RADIUS = 4;
export const MERGE = 12;
export const OPTIONS = { radius: RADIUS, mergeDistance: MERGE };
export const HD = { width: 1280, height: 720, deltaSeconds: 1 / 60 };
export const runs = (count) => ({ seed: 7, numRuns: process.env.SOAK ? count * 10 : count });

const between = (min, max) => fc.integer({ min: min * 64, max: max * 64 }).map((steps) => steps / 64);
/** A coarse grid makes players coincide, line up and stand on one circle. */
const coordinate = fc.oneof(between(-40, 40), between(-900, 900), fc.constantFrom(-24, -12, 0, 1e-9, 12, 24));
export const crowds = fc
  .array(fc.tuple(coordinate, coordinate), { minLength: 1, maxLength: 9 })
  .map((places) => at(...places));
export const frames = fc
  .tuple(between(60, 4000), between(60, 4000), between(0, 0.25), between(0, 0.25))
  .map(([width, height, left, bottom]) => ({
    ...HD,
    width,
    height,
    covered: { left: left * width, right: 0, top: 0, bottom: bottom * height },
  }));

export function at(...places) {
  return places.map(([x, y], id) => ({ id, x, y }));
}

export function viewOf({ views }, { id }) {
  return views.find(({ players }) => players.includes(id));
}

export function pixelOf({ camera }, frame, { x, y }) {
  return {
    x: frame.width / 2 + (x - camera.x) * camera.scale,
    y: frame.height / 2 - (y - camera.y) * camera.scale,
  };
}

export function worldAt({ camera }, frame, { x, y }) {
  return {
    x: camera.x + (x - frame.width / 2) / camera.scale,
    y: camera.y - (y - frame.height / 2) / camera.scale,
  };
}

export function areaOf({ polygons }) {
  let twice = 0;
  for (const polygon of polygons) {
    for (const [index, from] of polygon.entries()) {
      const to = polygon[(index + 1) % polygon.length];
      twice += from.x * to.y - to.x * from.y;
    }
  }
  return twice / 2;
}

/** Pixels spread evenly over the screen, and off every line of symmetry. */
export function probes({ width, height }, count) {
  return Array.from({ length: count }, (_, index) => ({
    x: ((0.31 + index * 0.754877666) % 1) * width,
    y: ((0.17 + index * 0.569840291) % 1) * height,
  }));
}

export function expectTiling({ views }, frame) {
  const area = views.reduce((sum, view) => sum + areaOf(view), 0);
  expect(area / (frame.width * frame.height)).toBeCloseTo(1, 7);
  const owners = probes(frame, 24).map((pixel) => views.filter((view) => regionHolds(view, pixel)).length);
  expect(owners.filter((count) => count !== 1)).toEqual([]);
}

export function isHeld(split, frame, player) {
  const view = viewOf(split, player);
  return regionHolds(view, pixelOf(view, frame, player));
}

import { expect, test } from "vitest";
import { place, press, RIGHT, started } from "./brawl.fixture.ts";

test("a fighter who lands on another slides off, and both give way alike", () => {
  const scene = started();
  const [below, above] = [place(scene, 0, -0.0625), place(scene, 1, 0.0625, 3)];
  scene.run(60);
  expect(above.body.x - below.body.x).toBeGreaterThan(0.65);
  expect([above.body.x + below.body.x, above.body.y]).toEqual([0, 0]);
});

test("a crowd on one spot spreads out", () => {
  const scene = started(8);
  const crowd = Array.from({ length: 8 }, (_, seat) => place(scene, seat, 0));
  scene.run(180);
  const xs = crowd.map(({ body }) => body.x).sort((a, b) => a - b);
  for (let index = 1; index < 8; index++) expect(xs[index] - xs[index - 1]).toBeGreaterThan(0.55);
});

test("walking into a fighter pushes it to the edge, but not over", () => {
  const scene = started();
  place(scene, 0, 5);
  const { body } = place(scene, 1, 6);
  press(scene, 0, { move: { x: 0.3, y: 0 } }, 120);
  expect(body.x).toBeGreaterThan(7.5);
  expect(body.grounded).toBe(true);
});

test("a run gets past a fighter who stands in the way", () => {
  const scene = started();
  const [runner, wall] = [place(scene, 0, -4), place(scene, 1, -2)];
  press(scene, 0, { move: RIGHT }, 60);
  expect(runner.body.x).toBeGreaterThan(wall.body.x + 1);
});

import { Vector3 } from "three";
import { expect, test } from "vitest";
import { Lens } from "./lens.ts";
import { shownNear, sightings } from "./picture.ts";

const subject = { left: -3, right: 9, bottom: -1, top: 5 };
const viewport = { width: 390, height: 800, covered: { left: 0, right: 0, top: 0, bottom: 150 } };
const apart = (metres) => [
  { id: 0, x: 0, y: 1, colour: "red" },
  { id: 1, x: metres, y: 1, colour: "blue" },
];

function drawnAt({ camera }, ...place) {
  const { x, y } = new Vector3(...place).project(camera);
  return { x: ((1 + x) / 2) * viewport.width, y: ((1 - y) / 2) * viewport.height };
}

/** A lens one frame after the worst jolt. */
function jolted(reducedMotion, locals) {
  const lens = new Lens();
  lens.reducedMotion = reducedMotion;
  lens.follow(subject, viewport, 0, locals);
  lens.shake(1);
  lens.punchIn(7, 4);
  lens.follow(subject, viewport, 1 / 60, locals);
  return lens;
}

/** How far from where the HUD expects it each view draws a point of the play plane. */
function pixelsOff({ picture }) {
  return sightings(picture, 7, 4).map(({ view, x, y }) => {
    const drawn = drawnAt(view, 7, 4, 0);
    return Math.hypot(drawn.x - x, drawn.y - y);
  });
}

test("under reduced motion nothing is jolted, and each view draws the play plane where the HUD expects it", () => {
  const lens = jolted(true, apart(30));
  expect(pixelsOff(lens)).toEqual([expect.closeTo(0), expect.closeTo(0)]);
  const still = new Lens().follow(subject, viewport, 0, apart(30));
  expect(lens.picture.views[0].shot.height).toBeCloseTo(still.views[0].shot.height);
});

test("the strongest shake moves the picture, by under 3% of its height", () => {
  const [off] = pixelsOff(jolted(false));
  expect(off).toBeGreaterThan(1);
  expect(off).toBeLessThan(viewport.height * 0.03);
});

test("a punch-in closes on its point, and is over in a second", () => {
  const [still] = sightings(new Lens().follow(subject, viewport, 0), 7, 4);
  const lens = jolted(false);
  const [punched] = sightings(lens.picture, 7, 4);
  expect(punched.view.shot.height).toBeLessThan(still.view.shot.height * 0.98);
  expect(Math.hypot(punched.x - still.x, punched.y - still.y)).toBeCloseTo(0);
  expect(lens.follow(subject, viewport, 1).views[0].shot).toEqual(still.view.shot);
});

test("views share a projection, and the backdrop lines up too as they merge", () => {
  const { views, seams } = jolted(false, apart(7.501)).picture;
  const [left, right] = views.map((view) => drawnAt(view, 5, 2, -20));
  expect(views[0].camera.projectionMatrix).toEqual(views[1].camera.projectionMatrix);
  expect(Math.hypot(left.x - right.x, left.y - right.y)).toBeLessThan(0.1);
  expect(seams).toMatchObject([{ opacity: expect.closeTo(0), left: "blue", right: "red" }]);
});

test("a KO beyond one player is brought to the edge of that player's view", () => {
  const shown = shownNear(new Lens().follow(subject, viewport, 0, apart(200)), 210, 0);
  expect([shown.left, shown.right]).toEqual([expect.closeTo(197.5), expect.closeTo(202.5)]);
});

test("players at the two ends of a stage are shown nearly twice as large as one view would show them", () => {
  const wide = { width: 1280, height: 720, covered: { left: 0, right: 0, top: 0, bottom: 110 } };
  const both = { left: -2.3, right: 18.3, bottom: -1, top: 5.6 };
  const heightWith = (locals) => new Lens().follow(both, wide, 0, locals).views[0].shot.height;
  expect(heightWith([]) / heightWith(apart(16))).toBeGreaterThan(1.8);
});

import { Vector3 } from "three";
import { afterEach, expect, test, vi } from "vitest";
import { pixelX, pixelY } from "./framing.ts";
import { Lens } from "./lens.ts";

const subject = { left: -3, right: 9, bottom: -1, top: 5 };
const viewport = { width: 390, height: 800, covered: { left: 0, right: 0, top: 0, bottom: 150 } };

/** How far from where the HUD expects it a point of the play plane is drawn, after a shake. */
function pixelsOff(reducedMotion: boolean): number {
  vi.stubGlobal("matchMedia", () => ({ matches: reducedMotion }));
  const lens = new Lens();
  lens.shake(1);
  lens.follow(subject, viewport, 1 / 60);
  lens.camera.updateMatrixWorld();
  const { x, y } = new Vector3(7, 4, 0).project(lens.camera);
  return Math.hypot(
    ((1 + x) / 2) * viewport.width - pixelX(lens.shot, viewport, 7),
    ((1 - y) / 2) * viewport.height - pixelY(lens.shot, viewport, 4),
  );
}

afterEach(() => vi.unstubAllGlobals());

test("under reduced motion nothing shakes, and the play plane is drawn where the HUD expects it", () => {
  expect(pixelsOff(true)).toBeCloseTo(0);
});

test("the strongest shake moves the picture, by under 3% of its height", () => {
  expect(pixelsOff(false)).toBeGreaterThan(1);
  expect(pixelsOff(false)).toBeLessThan(viewport.height * 0.03);
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { frameBox, pixelX, pixelY } from "./framing.ts";

const metres = (min: number, max: number) => fc.double({ min, max, noNaN: true });
const boxes = fc
  .tuple(metres(-20, 20), metres(-20, 20), metres(1, 40), metres(1, 40))
  .map(([left, bottom, wide, high]) => ({ left, bottom, right: left + wide, top: bottom + high }));
const viewports = fc
  .tuple(
    fc.integer({ min: 200, max: 4000 }),
    fc.integer({ min: 200, max: 4000 }),
    metres(0, 0.6),
    metres(0, 0.6),
  )
  .map(([width, height, right, bottom]) => ({
    width,
    height,
    covered: { left: 0, top: 0, right: right * width, bottom: bottom * height },
  }));

test("a box fills the uncovered part of a screen of any shape one way, and fits it the other", () => {
  fc.assert(
    fc.property(boxes, viewports, (box, viewport) => {
      const shot = frameBox(box, viewport);
      const { width, height, covered } = viewport;
      const left = pixelX(shot, viewport, box.left);
      const top = pixelY(shot, viewport, box.top);
      expect(Math.min(left, top)).toBeCloseTo(0);
      expect(width - covered.right - pixelX(shot, viewport, box.right)).toBeCloseTo(left);
      expect(height - covered.bottom - pixelY(shot, viewport, box.bottom)).toBeCloseTo(top);
    }),
  );
});

test("a panel wider than the window still leaves a shot", () => {
  const covered = { left: 0, top: 0, right: 420, bottom: 0 };
  const shot = frameBox({ left: -1, right: 1, bottom: 0, top: 2 }, { width: 400, height: 300, covered });
  expect(shot.height).toBeCloseTo(5);
});

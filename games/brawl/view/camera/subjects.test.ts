import { expect, test } from "vitest";
import { fightBox, stageBox } from "./subjects.ts";

const stage = {
  mainFloor: { left: -8, right: 8, y: 0 },
  platforms: [],
  blastLines: { left: -18, right: 18, bottom: -8, top: 14 },
};

const at = (x, y) => ({ x, y, tall: 1.6, aheadX: x, aheadY: y });

test("a fighter off the stage is framed with the edge that it must get back to", () => {
  const box = fightBox(stage, [at(14, -4)]);
  expect(box.left).toBeLessThan(8);
  expect(box.right).toBeGreaterThan(14);
  expect(box.bottom).toBeLessThan(-4);
  expect(box.top).toBeGreaterThan(0);
});

test("the camera does not follow a fighter all the way to a blast line", () => {
  expect(fightBox(stage, [at(0, 0), at(17.5, 3)]).right).toBeLessThan(17.5);
});

test("with nobody to frame, the stage is shown", () => {
  expect(fightBox(stage, [])).toEqual(stageBox(stage));
});

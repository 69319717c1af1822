import { expect, test } from "vitest";
import { fightBox, KO_LINGER_TICKS, stageBox } from "./subjects.ts";

const stage = {
  mainFloor: { left: -8, right: 8, y: 0 },
  platforms: [],
  blastLines: { left: -18, right: 18, bottom: -8, top: 14 },
};

const at = (x: number, y: number, action = "idle") => ({
  body: { x, y, vx: 0, vy: 0, launchX: 0, launchY: 0 },
  fighter: { action, sinceTick: 0, frozenUntilTick: 0 },
  kind: { body: { height: 1.6 }, air: { gravity: 40 } },
});

test("a fighter off the stage is framed with the edge that it must get back to", () => {
  const box = fightBox(stage, [at(14, -4)], 1);
  expect(box.left).toBeLessThan(8);
  expect(box.right).toBeGreaterThan(14);
  expect(box.bottom).toBeLessThan(-4);
  expect(box.top).toBeGreaterThan(0);
});

test("the camera does not follow a fighter all the way to a blast line", () => {
  expect(fightBox(stage, [at(0, 0), at(17.5, 3)], 1).right).toBeLessThan(17.5);
});

test("the place of a KO is held for a moment, then let go", () => {
  const fighters = [at(0, 0), at(18, 3, "out")];
  expect(fightBox(stage, fighters, KO_LINGER_TICKS).right).toBeGreaterThan(15);
  expect(fightBox(stage, fighters, KO_LINGER_TICKS + 1).right).toBeLessThan(8);
});

test("with everyone out, the stage is shown", () => {
  expect(fightBox(stage, [at(18, 3, "out")], 100)).toEqual(stageBox(stage));
});

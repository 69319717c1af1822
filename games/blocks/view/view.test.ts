import { expect, test } from "vitest";
import { JUMP_SPEED } from "../rules/running.ts";
import { Cast } from "./cast.ts";
import { Following } from "./following.ts";
import { cornersOf, Stage } from "./stage.ts";

const FRAME = 1 / 60;
const actor = (seat, y, more = {}) => ({
  ...{
    key: seat,
    seat,
    name: "",
    colour: "#ffffff",
    isLocal: true,
    isIt: false,
    isSafe: false,
    state: "alive",
  },
  ...{ x: 0, y, width: 1, height: 1, vx: 0, vy: 0, grounded: true, ...more },
});

test.each([
  [false, 0.8],
  [true, 1],
])("a stack stays together and on the ground as its foot is squashed (calm: %s)", (isCalm, flattest) => {
  const [cast, stack] = [new Cast(), [actor(0, 0.5), actor(1, 1.5), actor(2, 2.5)]];
  cast.figures(stack, [], FRAME, isCalm);
  cast.kick(stack[0], -9);
  const heights = [];
  for (let frame = 0; frame < 60; frame++) {
    const figures = cast.figures(stack, [], FRAME, isCalm).sort((a, b) => a.seat - b.seat);
    let top = 0;
    for (const { y, width, height } of figures) {
      expect([y - height / 2, width * height]).toEqual([expect.closeTo(top), expect.closeTo(1)]);
      top += height;
    }
    heights.push(figures[0].height);
  }
  expect([Math.min(...heights), heights.at(-1)]).toEqual([expect.closeTo(flattest, 1), expect.closeTo(1)]);
});

test("the camera stays level through a jump, follows a fall, and leaves a player who is home", () => {
  const following = new Following();
  const aim = (...actors) => following.update(actors, FRAME, false);
  const [{ y }] = aim(actor(0, 0.5));
  expect(aim(actor(0, 3.5, { grounded: false, vy: JUMP_SPEED }))[0].y).toBe(y);
  expect(aim(actor(0, -9.5, { grounded: false }))[0].y).toBeCloseTo(y - 10);
  expect(aim(actor(0, 0, { state: "home" }), actor(1, 0)).map(({ id }) => id)).toEqual([1]);
  expect(aim(actor(0, 0, { state: "home" })).map(({ id }) => id)).toEqual([0]);
});

test("a wall is found once from anywhere along it, and runs anticlockwise however it was drawn", () => {
  const points = cornersOf({ x: 0, y: 5, width: 100, height: 2 });
  const stage = new Stage({
    palette: { sky: "#000000", haze: "#000000", ground: "#00000080", light: "#ffffff" },
    bounds: { left: -50, right: 50, bottom: 0, top: 20 },
    captions: [],
    walls: [{ points: points.toReversed(), oneWay: false, isPainted: false }],
  });
  const near = (left, right, bottom = 0) =>
    stage.slabsNear({ left, right, bottom, top: 20 }, 1).map((slab) => slab.points);
  expect([near(-50, 50), near(49, 60), near(-50, 50, 8)]).toEqual([[points], [points], []]);
  expect(stage.palette.ground).toBe("#000000");
});

import { expect, test } from "vitest";
import { readBinding } from "./controls.ts";
import { Keyboard } from "./keyboard.ts";

const jump = { keys: ["Space"], pad: ["north"] };
const move = { left: ["L"], right: ["R"], up: ["U"], down: ["D"], pad: "left" };
const pad = (axes, ...pressed) => ({
  axes,
  buttons: Array.from({ length: 16 }, (_, n) => ({ pressed: pressed.includes(n) })),
});

function samples(keyboard, binding, count) {
  return Array.from({ length: count }, () => {
    keyboard.sample();
    return readBinding(binding, keyboard, []);
  });
}

test("a tap between two ticks shows for one tick, and so does a gap in a hold", () => {
  const keyboard = new Keyboard(["Space"]);
  keyboard.set("Space", true);
  keyboard.set("Space", false);
  expect(samples(keyboard, jump, 3)).toEqual([true, false, false]);
  for (const down of [true, true, false, true]) keyboard.set("Space", down);
  expect(samples(keyboard, jump, 4)).toEqual([true, false, true, true]);
});

test("however many taps pile up, the key ends as it really is", () => {
  const keyboard = new Keyboard(["Space"]);
  for (let tap = 0; tap < 20; tap++) keyboard.set("Space", tap % 2 === 0);
  expect(samples(keyboard, jump, 4)).toEqual([true, false, false, false]);
});

test("of two opposite keys the later wins, and losing focus lets go of both", () => {
  const keyboard = new Keyboard(["L", "R"]);
  keyboard.set("R", true);
  keyboard.set("L", true);
  expect(samples(keyboard, move, 1)).toEqual([{ x: -1, y: 0 }]);
  keyboard.releaseAll();
  expect(samples(keyboard, move, 1)).toEqual([{ x: 0, y: 0 }]);
});

test.each([
  ["drift is ignored", move, pad([0.1, -0.1]), { x: 0, y: 0 }],
  ["up is positive, and a worn stick reaches it", move, pad([0, -0.95]), { x: 0, y: 1 }],
  ["the direction pad moves too", move, pad([0, 0], 14), { x: -1, y: 0 }],
  ["a face button is found by its place", jump, pad([], 3), true],
  ["another button is not", jump, pad([], 0), false],
])("on a gamepad, %s", (_, binding, held, expected) => {
  expect(readBinding(binding, new Keyboard([]), [pad([0, 0]), held])).toEqual(expected);
});

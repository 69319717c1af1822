import { expect, test } from "vitest";
import { pad, testBindings } from "./controls.fixture.ts";
import { keyPress, PadPresses } from "./menu-press.ts";

test.each([
  ["KeyF", false, { device: "left", joins: true }],
  ["KeyX", false, { device: "right", action: "back" }],
  ["KeyX", true, { device: "left", action: "back" }],
  ["KeyA", true, { device: "left", action: "left", joins: false }],
  ["Enter", true, { device: "right", action: "confirm", plays: false }],
])("%s, with the keyboard shared: %s", (code, split, expected) => {
  expect(keyPress(testBindings(), code, split)).toMatchObject(expected);
});

test("a held stick repeats after a pause and does not chatter at its threshold, and a held button acts once", () => {
  const reader = new PadPresses();
  const actions = (held, nowMs) =>
    reader
      .read(held, nowMs)
      .map(({ action }) => action)
      .join();
  const tilts = [
    [0.7, 0],
    [0.55, 100],
    [0.7, 200],
    [0.7, 400],
    [0.7, 450],
    [0.7, 520],
    [0, 530],
    [-1, 540],
  ];
  expect(tilts.map(([x, nowMs]) => actions(pad([x, 0]), nowMs))).toEqual([
    "right",
    "",
    "",
    "right",
    "",
    "right",
    "",
    "left",
  ]);
  expect([actions(pad([], 0), 600), actions(pad([], 0), 5000)]).toEqual(["confirm", ""]);
});

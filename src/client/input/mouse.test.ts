import { button, stick } from "trifulca";
import { expect, test } from "vitest";
import { Bindings } from "./bindings.ts";
import { pad, testBindings } from "./controls.fixture.ts";
import { controlSet } from "./controls.ts";
import { mainCodeNames } from "./key-names.ts";
import { Keyboard } from "./keyboard.ts";
import { Mouse } from "./mouse.ts";
import { readControls } from "./read-controls.ts";

function shooter() {
  const input = { move: stick(), aim: stick(), fire: button(), zoom: button() };
  const bindings = new Bindings(
    controlSet(input, {
      move: { pad: "left" },
      aim: { mouse: true, pad: "right" },
      fire: { keys: ["MouseLeft"] },
      zoom: { keys: ["MouseRight"] },
    }),
  );
  const keyboard = new Keyboard();
  const mouse = new Mouse((code, down) => keyboard.set(code, down));
  return {
    bindings,
    hear: (event, plays = true) =>
      mouse.hear({ clientX: 130, clientY: 60, button: -1, buttons: 0, ...event }, plays),
    read(scheme = "alone", pads = []) {
      keyboard.sample();
      const keys = { keyboard, scheme };
      return readControls(bindings, { keys, mouse: mouse.tiltFrom({ x: 100, y: 100 }), pads, deadZone: 0.2 });
    },
  };
}

test("the mouse tilts its stick toward the pointer once it has moved, and yields to a gamepad", () => {
  const { hear, read } = shooter();
  expect(read().aim).toEqual({ x: 0, y: 0 });
  hear({});
  expect(read()).toMatchObject({ aim: { x: 0.6, y: 0.8 }, move: { x: 0, y: 0 } });
  expect(read("alone", [pad([0, 0, -1, 0])]).aim.x).toBe(-1);
  hear({ clientX: 100, clientY: 100 });
  expect(read().aim).toEqual({ x: 0, y: 0 });
});

test("on a shared keyboard the mouse is the first player's", () => {
  const { hear, read } = shooter();
  hear({ button: 0, buttons: 1 });
  expect(read("right")).toMatchObject({ aim: { x: 0.6 }, fire: true });
  expect(read("left")).toMatchObject({ aim: { x: 0 }, fire: false });
});

test("two buttons are held at once, and a click between two ticks counts", () => {
  const { hear, read } = shooter();
  hear({ button: 0, buttons: 1 });
  hear({ button: 2, buttons: 3 });
  hear({ button: 2, buttons: 1 });
  expect(read()).toMatchObject({ fire: true, zoom: true });
  expect(read()).toMatchObject({ fire: true, zoom: false });
});

test("a press on a menu does not play, even when it is dragged off, and a release there counts", () => {
  const { hear, read } = shooter();
  hear({ button: 0, buttons: 1 }, false);
  hear({ buttons: 1 });
  expect(read().fire).toBe(false);
  hear({ button: 2, buttons: 3 });
  expect(read().zoom).toBe(true);
  hear({ button: 2, buttons: 1 }, false);
  expect(read().zoom).toBe(false);
});

test("players are told of the mouse, in a game that uses it", () => {
  const { bindings } = shooter();
  const help = (scheme) => bindings.controls.flatMap((each) => mainCodeNames(bindings, scheme, each));
  expect(help("alone")).toEqual(["Mouse", "Left click", "Right click"]);
  expect(help("left")).toEqual([]);
  expect([bindings.usesMouse, testBindings().usesMouse]).toEqual([true, false]);
});

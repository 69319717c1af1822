import { expect, test } from "vitest";
import { pad, testBindings } from "./controls.fixture.ts";
import { FloatingStick, STICK_RADIUS_PX } from "./floating-stick.ts";
import { Keyboard } from "./keyboard.ts";
import { readControls } from "./read-controls.ts";

const read = (sources) => readControls(testBindings(), { pads: [], deadZone: 0.2, ...sources });

function samples(keyboard, name, count, scheme = "alone") {
  return Array.from({ length: count }, () => {
    keyboard.sample();
    return read({ keys: { keyboard, scheme } })[name];
  });
}

test("a tap between two ticks shows for one tick, and so does a gap in a hold", () => {
  const keyboard = new Keyboard();
  keyboard.set("Space", true);
  keyboard.set("Space", false);
  expect(samples(keyboard, "jump", 3)).toEqual([true, false, false]);
  for (const down of [true, true, false, true]) keyboard.set("Space", down);
  expect(samples(keyboard, "jump", 4)).toEqual([true, false, true, true]);
});

test("however many taps pile up, the key ends as it really is", () => {
  const keyboard = new Keyboard();
  for (let tap = 0; tap < 20; tap++) keyboard.set("Space", tap % 2 === 0);
  expect(samples(keyboard, "jump", 4)).toEqual([true, false, false, false]);
});

test("of two opposite keys the later wins, and losing focus lets go of both", () => {
  const keyboard = new Keyboard();
  keyboard.set("ArrowRight", true);
  keyboard.set("ArrowLeft", true);
  expect(samples(keyboard, "move", 1)).toEqual([{ x: -1, y: 0 }]);
  keyboard.releaseAll();
  expect(samples(keyboard, "move", 1)).toEqual([{ x: 0, y: 0 }]);
});

test("each half of a keyboard hears only its own keys, and the first player keeps what is not shared", () => {
  const keyboard = new Keyboard();
  for (const code of ["ArrowLeft", "KeyW", "KeyX", "KeyQ"]) keyboard.set(code, true);
  keyboard.sample();
  const half = (scheme) => read({ keys: { keyboard, scheme } });
  expect(half("right")).toMatchObject({ move: { x: -1, y: 0 }, fire: false, lean: -1, taunt: false });
  expect(half("left")).toMatchObject({ move: { x: 0, y: 1 }, fire: true, lean: 0 });
});

test.each([
  ["drift is ignored", pad([0.1, -0.1]), { move: { x: 0, y: 0 } }],
  ["up is positive, and a worn stick reaches it", pad([0, -0.95]), { move: { x: 0, y: 1 } }],
  ["the direction pad moves too", pad([0, 0], 14), { move: { x: -1, y: 0 } }],
  ["but not where it is bound", pad([0, 0], 12), { move: { x: 0, y: 0 }, taunt: true }],
  ["a face button is found by its place", pad([], 3), { jump: true, fire: false }],
  ["the right stick needs no keys", pad([0, 0, 0, 1]), { aim: { x: 0, y: -1 }, lean: -1 }],
])("on a gamepad, %s", (_, held, expected) => {
  expect(read({ pads: [pad([0, 0]), held] })).toMatchObject(expected);
});

test("the dead zone is a circle of the player's choosing, and keeps the direction", () => {
  const move = (deadZone) => read({ pads: [pad([0.3, -0.1])], deadZone }).move;
  expect(move(0.3).x / move(0.3).y).toBeCloseTo(3);
  expect(move(0.35)).toEqual({ x: 0, y: 0 });
});

test("a thumb drags its stick along, so that turning back takes no longer after a long slide", () => {
  const stick = new FloatingStick(100, 100);
  const move = () => read({ touch: { buttons: new Keyboard(), tilt: stick.tilt } });
  stick.moveTo(100, 100);
  expect(move().move).toEqual({ x: 0, y: 0 });
  stick.moveTo(500, 100);
  expect(move()).toMatchObject({ move: { x: 1, y: 0 }, aim: { x: 0, y: 0 } });
  stick.moveTo(500 - 2 * STICK_RADIUS_PX, 100);
  expect(move().move).toEqual({ x: -1, y: 0 });
});

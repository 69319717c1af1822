import { axis, button, stick } from "trifulca";
import { Bindings } from "./bindings.ts";
import { controlSet } from "./controls.ts";
import { padOf } from "./gamepad.ts";

const arrows = { left: ["ArrowLeft"], right: ["ArrowRight"], up: ["ArrowUp"], down: ["ArrowDown"] };
const letters = { left: ["KeyA"], right: ["KeyD"], up: ["KeyW"], down: ["KeyS"] };
const input = { move: stick(), aim: stick(), lean: axis(), jump: button(), fire: button(), taunt: button() };
const controls = {
  move: { ...arrows, shared: [letters, arrows], pad: "left" },
  aim: { pad: "right" },
  lean: { negative: ["KeyQ"], positive: ["KeyE"], pad: { stick: "right", axis: "y" } },
  jump: { keys: ["Space", "KeyZ"], shared: [["KeyF"], ["Period"]], pad: ["north"] },
  fire: { keys: ["KeyX"], shared: [["KeyX"], ["Slash"]], pad: ["south"] },
  taunt: { keys: ["KeyT", "KeyW"], pad: ["up"], touch: false },
};

export const testBindings = (saved?) => new Bindings(controlSet(input, controls), saved);

/** Axes as a browser gives them, and buttons by their numbers in the standard layout. */
export const pad = (axes, ...pressed) =>
  padOf({
    index: 0,
    id: "pad",
    axes,
    buttons: Array.from({ length: 16 }, (_, n) => ({ pressed: pressed.includes(n) })),
  });

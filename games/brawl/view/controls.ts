import { ARROWS_OR_WASD, type Controls } from "trifulca/client";
import type { Input } from "../rules/index.ts";

/** On a shared keyboard each player has a hand for moving, and two rows of three keys for the other. */
export const CONTROLS: Controls<Input> = {
  move: ARROWS_OR_WASD,
  attack: { keys: ["KeyX", "KeyJ"], shared: [["KeyF"], ["KeyK", "Numpad1"]], pad: ["south"] },
  special: { keys: ["KeyC", "KeyK"], shared: [["KeyG"], ["KeyL", "Numpad2"]], pad: ["west"] },
  jump: { keys: ["Space"], shared: [["Space"], ["KeyM", "Numpad0"]], pad: ["north", "east"] },
  smash: { keys: ["KeyV", "KeyL"], shared: [["KeyT"], ["KeyO", "Numpad3"]], pad: ["leftBumper"] },
  shield: {
    keys: ["KeyZ", "ShiftLeft", "ShiftRight"],
    shared: [
      ["KeyQ", "ShiftLeft"],
      ["Semicolon", "ShiftRight"],
    ],
    pad: ["rightTrigger", "leftTrigger"],
  },
  grab: {
    keys: ["KeyB", "KeyI"],
    shared: [["KeyR"], ["KeyI", "Numpad5"]],
    pad: ["rightBumper"],
    touch: false,
  },
  walk: { keys: ["KeyN"], shared: [["KeyV"], ["KeyJ"]], touch: false, help: false },
  strike: { label: "smash stick", pad: "right", help: false },
  pause: { label: "pause training", keys: ["KeyP"], pad: ["select"], touch: false, help: false },
  step: {
    label: "step training",
    keys: ["Period"],
    pad: ["leftStick", "rightStick"],
    touch: false,
    help: false,
  },
};

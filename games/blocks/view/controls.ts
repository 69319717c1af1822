import { ARROWS_OR_WASD, type Controls } from "trifulca/client";
import type { input } from "../rules/input.ts";

/** Up jumps too, as players of such games expect. The first player keeps the arrows when a second sits down. */
export const CONTROLS: Controls<typeof input> = {
  move: ARROWS_OR_WASD,
  jump: {
    keys: ["Space", "ArrowUp", "KeyW"],
    shared: [
      ["KeyF", "KeyW", "Space"],
      ["KeyK", "ArrowUp", "Numpad0"],
    ],
    pad: ["south"],
  },
  beam: {
    label: "tag beam",
    keys: ["KeyX", "KeyJ"],
    shared: [["KeyG"], ["KeyL", "Numpad1"]],
    pad: ["west", "rightTrigger"],
  },
  ball: {
    label: "tag ball",
    keys: ["KeyC", "KeyK"],
    shared: [["KeyH"], ["Semicolon", "Numpad2"]],
    pad: ["east", "leftTrigger"],
  },
  retry: { keys: ["KeyR"], shared: [["KeyR"], ["KeyP"]], pad: ["select"] },
  aim: { pad: "right", help: false },
};

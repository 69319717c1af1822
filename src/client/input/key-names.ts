import type { Bindings } from "./bindings.ts";
import { type Control, hasMouse, type Scheme } from "./controls.ts";

const KEY_NAMES = new Map(
  Object.entries({
    ArrowLeft: "←",
    ArrowRight: "→",
    ArrowUp: "↑",
    ArrowDown: "↓",
    Comma: ",",
    Period: ".",
    Slash: "/",
    Backslash: "\\",
    Semicolon: ";",
    Quote: "'",
    Backquote: "`",
    BracketLeft: "[",
    BracketRight: "]",
    Minus: "-",
    Equal: "=",
    ShiftLeft: "Left Shift",
    ShiftRight: "Right Shift",
    MouseLeft: "Left click",
    MouseMiddle: "Middle click",
    MouseRight: "Right click",
  }),
);

/** As they are printed on the commonest gamepad. */
const PAD_NAMES = new Map(
  Object.entries({
    south: "A",
    east: "B",
    west: "X",
    north: "Y",
    leftBumper: "LB",
    rightBumper: "RB",
    leftTrigger: "LT",
    rightTrigger: "RT",
    select: "Select",
    leftStick: "L3",
    rightStick: "R3",
    up: "Pad ↑",
    down: "Pad ↓",
    left: "Pad ←",
    right: "Pad →",
    "left.tilt": "Left stick",
    "right.tilt": "Right stick",
    "left.x": "Left stick ↔",
    "left.y": "Left stick ↕",
    "right.x": "Right stick ↔",
    "right.y": "Right stick ↕",
  }),
);

export function codeName(scheme: Scheme, code: string): string {
  const name = (scheme === "pad" ? PAD_NAMES : KEY_NAMES).get(code);
  return name ?? code.replace(/^(Key|Digit)/, "").replace(/^Numpad/, "Num ");
}

/** The first key of each of a control's slots, or the mouse, or its first place on a gamepad. */
export function mainCodeNames(bindings: Bindings, scheme: Scheme, { name, slots, mouse }: Control): string[] {
  if (mouse && hasMouse(scheme)) return ["Mouse"];
  const codes = (scheme === "pad" ? [name] : slots).flatMap((slot) =>
    bindings.codes(scheme, slot).slice(0, 1),
  );
  return codes.map((code) => codeName(scheme, code));
}

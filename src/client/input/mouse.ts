import type { Point } from "../split/cells.ts";
import { CENTRE, type Tilt } from "./gamepad.ts";

/** The codes by which buttons are bound like keys, by `MouseEvent.button`, each with its bit of `buttons`. */
const BUTTONS = [
  { code: "MouseLeft", bit: 1 },
  { code: "MouseMiddle", bit: 4 },
  { code: "MouseRight", bit: 2 },
];

export const mouseCode = ({ button }: MouseEvent): string | undefined => BUTTONS[button]?.code;

export const isMouseCode = (name: string): boolean => BUTTONS.some(({ code }) => code === name);

/** The pointer as a stick, and its buttons as keys. */
export class Mouse {
  /** Where it is in the window. It has no place until it moves, nor after another device has been taken up. */
  pixel: Point | undefined;
  private readonly setKey: (code: string, down: boolean) => void;

  constructor(setKey: (code: string, down: boolean) => void) {
    this.setKey = setKey;
  }

  /** A second button comes in a `pointermove`. A press counts only if it `plays`, and a release always. */
  hear(event: Pick<PointerEvent, "clientX" | "clientY" | "button" | "buttons">, plays: boolean): void {
    this.pixel = { x: event.clientX, y: event.clientY };
    for (const [button, { code, bit }] of BUTTONS.entries()) {
      if (!(event.buttons & bit)) this.setKey(code, false);
      else if (plays && button === event.button) this.setKey(code, true);
    }
  }

  /** A full tilt from a place in the window toward the pointer. */
  tiltFrom(origin: Point | undefined): Tilt {
    if (!this.pixel || !origin) return CENTRE;
    const [x, y] = [this.pixel.x - origin.x, origin.y - this.pixel.y];
    const length = Math.hypot(x, y);
    return length > 0 ? { x: x / length, y: y / length } : CENTRE;
  }
}

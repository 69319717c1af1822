/** Gamepads in the browser's standard layout. */

/** In the standard's order. The face buttons are named by where they sit, since their labels differ. */
const BUTTONS = [
  "south",
  "east",
  "west",
  "north",
  "leftBumper",
  "rightBumper",
  "leftTrigger",
  "rightTrigger",
  "select",
  "start",
  "leftStick",
  "rightStick",
  "up",
  "down",
  "left",
  "right",
] as const;

export type PadButton = (typeof BUTTONS)[number];
export type Pad = Pick<Gamepad, "axes" | "buttons">;

/** A stick at rest is rarely at its centre, and a worn one does not reach the rim. */
const DEAD_ZONE = 0.2;
const FULL_TILT = 0.92;

export function connectedPads(): Pad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // Some browsers offer no gamepads to a plain-http page or to a frame.
    return [];
  }
}

export function isPressed(pads: readonly Pad[], button: PadButton): boolean {
  return pads.some(({ buttons }) => buttons[BUTTONS.indexOf(button)]?.pressed);
}

/** Where a stick points, with up positive. The direction pad stands in for the left one. */
export function stickOf(pads: readonly Pad[], side: "left" | "right"): { x: number; y: number } {
  for (const { axes } of pads) {
    const [x = 0, y = 0] = side === "left" ? axes : axes.slice(2);
    const tilt = Math.hypot(x, y);
    if (tilt <= DEAD_ZONE) continue;
    const strength = Math.min(1, (tilt - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE));
    return { x: (x / tilt) * strength, y: 0 - (y / tilt) * strength };
  }
  const held = (button: PadButton): number => Number(side === "left" && isPressed(pads, button));
  return { x: held("right") - held("left"), y: held("up") - held("down") };
}

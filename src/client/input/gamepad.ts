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
export type Side = "left" | "right";

/** Where a stick points, from −1 to 1, with right and up positive. */
export interface Tilt {
  readonly x: number;
  readonly y: number;
}

/** A gamepad at one moment. Its sticks have had no dead zone taken out. */
export interface Pad extends Readonly<Record<Side, Tilt>> {
  readonly index: number;
  /** The make and model. Two pads may have the same. */
  readonly id: string;
  readonly pressed: readonly PadButton[];
}

export const CENTRE: Tilt = { x: 0, y: 0 };
/** A worn stick does not reach the rim. */
const FULL_TILT = 0.92;

export function isPadButton(code: string): code is PadButton {
  return BUTTONS.some((button) => button === code);
}

export function padOf({ index, id, axes, buttons }: Pick<Gamepad, "index" | "id" | "axes" | "buttons">): Pad {
  const tilt = (at: number): Tilt => ({ x: axes[at] ?? 0, y: 0 - (axes[at + 1] ?? 0) });
  return {
    index,
    id,
    left: tilt(0),
    right: tilt(2),
    pressed: BUTTONS.filter((_, at) => buttons[at]?.pressed),
  };
}

export function connectedPads(): Pad[] {
  try {
    return navigator.getGamepads().flatMap((pad) => (pad ? padOf(pad) : []));
  } catch {
    // Some browsers offer no gamepads to a plain-http page or to a frame.
    return [];
  }
}

/** Ignores a circle round the centre, where a stick at rest may lie, and keeps the direction of the rest. */
export function withDeadZone({ x, y }: Tilt, deadZone: number): Tilt {
  const tilt = Math.hypot(x, y);
  if (tilt <= deadZone) return CENTRE;
  const strength = Math.min(1, (tilt - deadZone) / (FULL_TILT - deadZone));
  return { x: (x / tilt) * strength, y: (y / tilt) * strength };
}

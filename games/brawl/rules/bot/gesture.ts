import type { Button } from "../input.ts";

/** What the bot does with its hands until it next thinks. */
export interface Gesture {
  readonly x: number;
  readonly y?: number;
  readonly press?: Button;
  /** How long the button is held. The default is a tap. */
  readonly holdTicks?: number;
}

export const AT_REST: Gesture = { x: 0 };
/** Held for this long, jump gives a full hop to any fighter. */
export const LEAP_TICKS = 12;

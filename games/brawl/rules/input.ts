import { button, stick, type Values } from "trifulca";

export const input = { move: stick(), jump: button(), attack: button(), special: button() };

export type Input = typeof input;
export type Stick = Values<Input>["move"];

export const AIMS = ["none", "left", "right", "up", "down"] as const;
export type Aim = (typeof AIMS)[number];

/** A stick that is tilted less than this is at rest. */
const DEAD_ZONE = 0.25;
/** A tilt that chooses an attack must be deliberate. */
const AIM_TILT = 0.4;
/** Low enough for a diagonal on a round gate, and too high for a thumb that sags while running. */
const DOWN_TILT = 0.65;

/** The sideways tilt from −1 to 1. A diagonal on a round gate counts in full, as it does on a keyboard. */
export function tiltOf({ x }: Stick): number {
  return Math.abs(x) < DEAD_ZONE ? 0 : Math.max(-1, Math.min(1, x / 0.6875));
}

/** Up and down win on a diagonal: on a keyboard, the sideways key is usually still held from moving. */
export function aimOf({ x, y }: Stick): Aim {
  if (Math.abs(y) >= AIM_TILT && Math.abs(y) >= Math.abs(x)) return y > 0 ? "up" : "down";
  if (Math.abs(x) >= AIM_TILT) return x > 0 ? "right" : "left";
  return "none";
}

export function isDown({ y }: Stick): boolean {
  return y <= -DOWN_TILT;
}

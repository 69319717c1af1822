import { button, stick, type Values } from "trifulca";

export const input = {
  move: stick(),
  /** A gamepad's second stick: a smash or an aerial in its direction. */
  strike: stick(),
  jump: button(),
  attack: button(),
  smash: button(),
  special: button(),
  shield: button(),
  grab: button(),
  /** Keys have no slight tilt, so this stands in for one. */
  walk: button(),
  /** Only in training. */
  pause: button(),
  step: button(),
};

export type Input = typeof input;
export type Stick = Values<Input>["move"];

/** The buttons that fight. */
export const BUTTONS = ["jump", "attack", "smash", "special", "shield", "grab"] as const;
export type Button = (typeof BUTTONS)[number];

export const AIMS = ["none", "left", "right", "up", "down"] as const;
export type Aim = (typeof AIMS)[number];

/** A stick that is tilted less than this is at rest. */
const DEAD_ZONE = 0.25;
/** A tilt that chooses an attack must be deliberate. */
const AIM_TILT = 0.4;
/** Low enough for a diagonal on a round gate, and too high for a thumb that sags or only walks. */
const FULL_TILT = 0.65;

/** The sideways tilt from −1 to 1. A diagonal on a round gate counts in full, as it does on a keyboard. */
export function tiltOf({ x }: Stick): number {
  return Math.abs(x) < DEAD_ZONE ? 0 : Math.max(-1, Math.min(1, x / FULL_TILT));
}

/** −1 or 1 for a stick pushed far enough sideways to dash or roll, and otherwise 0. */
export function pushOf({ x }: Stick): number {
  return Math.abs(x) < FULL_TILT ? 0 : Math.sign(x);
}

/** Up and down win on a diagonal: on a keyboard, the sideways key is usually still held from moving. */
export function aimOf({ x, y }: Stick): Aim {
  if (Math.abs(y) >= AIM_TILT && Math.abs(y) >= Math.abs(x)) return y > 0 ? "up" : "down";
  if (Math.abs(x) >= AIM_TILT) return x > 0 ? "right" : "left";
  return "none";
}

export function isDown({ y }: Stick): boolean {
  return y <= -FULL_TILT;
}

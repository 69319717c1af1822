import { type Tilt, withDeadZone } from "./gamepad.ts";

export const STICK_RADIUS_PX = 52;
const DEAD_ZONE = 0.15;

/** A stick that is centred where a thumb lands. Past its rim it is dragged along, so a turn is never far. */
export class FloatingStick {
  readonly centre: { x: number; y: number };
  /** From the centre to the thumb, in pixels. */
  readonly offset = { x: 0, y: 0 };

  constructor(x: number, y: number) {
    this.centre = { x, y };
  }

  get tilt(): Tilt {
    const { x, y } = this.offset;
    return withDeadZone({ x: x / STICK_RADIUS_PX, y: 0 - y / STICK_RADIUS_PX }, DEAD_ZONE);
  }

  moveTo(x: number, y: number): void {
    const { centre, offset } = this;
    const share = Math.min(1, STICK_RADIUS_PX / Math.hypot(x - centre.x, y - centre.y));
    offset.x = (x - centre.x) * share;
    offset.y = (y - centre.y) * share;
    centre.x = x - offset.x;
    centre.y = y - offset.y;
  }
}

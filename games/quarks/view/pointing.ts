/** The two ends of a pointer's way: what is worth sending, and how it is smoothed. */
import { math } from "trifulca";
import { REACH } from "../rules/pointers.ts";

/** From 0 at the board's left or top edge to 1 at the other, so that it means the same on any screen. */
export interface Spot {
  readonly x: number;
  readonly y: number;
}

/** As a share of the board's width. */
const THRESHOLD = 0.02;
const LEAST_GAP_SECONDS = 1 / 15;
/** The last message is sent once more after this long, since it may have been lost. */
const REPEAT_SECONDS = 0.4;

export function isInReach({ x, y }: Spot): boolean {
  return Math.min(x, y) >= -REACH && Math.max(x, y) <= 1 + REACH;
}

export class PointerSender {
  private readonly send: (spot: Spot | undefined) => void;
  private sent: Spot | undefined;
  private quietSeconds = LEAST_GAP_SECONDS;
  private repeated = true;

  constructor(send: (spot: Spot | undefined) => void) {
    this.send = send;
  }

  /** Call it each frame. `spot` is undefined while the pointer is away from the board. */
  update(spot: Spot | undefined, deltaSeconds: number): void {
    const { sent } = this;
    this.quietSeconds += deltaSeconds;
    const moved = spot && sent ? Math.hypot(spot.x - sent.x, spot.y - sent.y) > THRESHOLD : spot !== sent;
    const isDue = moved
      ? this.quietSeconds >= LEAST_GAP_SECONDS
      : !this.repeated && this.quietSeconds >= REPEAT_SECONDS;
    if (!isDue) return;
    this.send(spot);
    this.sent = spot;
    this.quietSeconds = 0;
    this.repeated = !moved;
  }
}

/** Follows a target that moves in steps along a smooth path, by trailing a point that itself trails the target. */
export class Glide {
  spot: Spot;
  private lead: Spot;

  constructor(spot: Spot) {
    this.spot = spot;
    this.lead = spot;
  }

  /** From −1 to 1: how hard it is heading right. */
  get lean(): number {
    return math.clamp((this.lead.x - this.spot.x) * 9, -1, 1);
  }

  follow(target: Spot, lagSeconds: number, deltaSeconds: number): void {
    const share = 1 - Math.exp((-2 * deltaSeconds) / lagSeconds);
    const toward = (from: Spot, to: Spot): Spot => ({
      x: from.x + (to.x - from.x) * share,
      y: from.y + (to.y - from.y) * share,
    });
    this.lead = toward(this.lead, target);
    this.spot = toward(this.spot, this.lead);
  }
}

import { RateLimit } from "./rate-limit.ts";

/** An honest client offends now and then, when what it did crosses with news from the host. */
const FORGIVEN_PER_SECOND = 0.2;
const FORGIVEN_AT_ONCE = 20;

/** Counts the things that a client tried and was not allowed, and expels one that keeps at it. */
export class Offences {
  private readonly limit = new RateLimit(FORGIVEN_PER_SECOND, FORGIVEN_AT_ONCE);
  private readonly expel: (reason: string) => void;
  private sparedUntilMs = 0;

  constructor(expel: (reason: string) => void) {
    this.expel = expel;
  }

  /** `what` completes "for repeatedly". */
  add(what: string, nowMs: number): void {
    if (!this.limit.allows(nowMs)) this.expel(`You were put out of the room for repeatedly ${what}.`);
  }

  /** For what shows in every packet while it lasts, as after a stall of the host. */
  addOncePerSecond(what: string, nowMs: number): void {
    if (nowMs < this.sparedUntilMs) return;
    this.sparedUntilMs = nowMs + 1000;
    this.add(what, nowMs);
  }
}

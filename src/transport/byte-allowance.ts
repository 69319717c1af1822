/** Unused allowance is kept for this long, so that a burst is small. */
const BURST_MS = 25;

/**
 * What a packet is for. `state` is replaced by the next and waits for a balance; a `message` may overdraw,
 * so that state cannot starve it. An `input` also goes during a pause: it is small, its moment does not come
 * again, and a long round trip is more often a queue on the way back.
 */
export type Urgency = "state" | "message" | "input";

const OVERDRAFT_BYTES = 1000;

/**
 * Lets bytes through at a rate. A packet may overdraw it; the next then waits for the debt to be paid.
 * A link with no limit, as most are, has none of these.
 */
export class ByteAllowance {
  /** Bytes a second. */
  rate: number;
  private balance = 0;
  private filledAtMs: number;

  constructor(rate: number, nowMs: number) {
    this.rate = rate;
    this.filledAtMs = nowMs;
  }

  allows(nowMs: number, urgency: Urgency): boolean {
    this.spend(0, nowMs);
    return this.balance + (urgency === "state" ? 0 : OVERDRAFT_BYTES) >= 0;
  }

  /** Forgives all of a debt that would take longer than this to pay. */
  limitDebt(ms: number): void {
    this.balance = Math.max(this.balance, (-this.rate * ms) / 1000);
  }

  spend(bytes: number, nowMs: number): void {
    const earned = (this.rate * Math.max(0, nowMs - this.filledAtMs)) / 1000;
    this.filledAtMs = Math.max(nowMs, this.filledAtMs);
    this.balance = Math.min((this.rate * BURST_MS) / 1000, this.balance + earned) - bytes;
  }
}

/** Allows so many events a second, and a burst of them after a quiet spell. */
export class RateLimit {
  private readonly perSecond: number;
  private readonly burst: number;
  private allowance: number;
  private atMs = 0;

  constructor(perSecond: number, burst: number) {
    this.perSecond = perSecond;
    this.burst = burst;
    this.allowance = burst;
  }

  /** Counts one event, and returns whether it is within the limit. */
  allows(nowMs: number): boolean {
    const earned = (Math.max(0, nowMs - this.atMs) * this.perSecond) / 1000;
    this.allowance = Math.min(this.burst, this.allowance + earned) - 1;
    this.atMs = Math.max(nowMs, this.atMs);
    return this.allowance >= 0;
  }
}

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

  /** Returns whether one more event is within the limit, and if so counts it. */
  allows(nowMs: number): boolean {
    this.earn(nowMs);
    if (this.allowance < 1) return false;
    this.allowance--;
    return true;
  }

  /** Whether it allows as much as a new one would. */
  isWhole(nowMs: number): boolean {
    this.earn(nowMs);
    return this.allowance === this.burst;
  }

  private earn(nowMs: number): void {
    const earned = (Math.max(0, nowMs - this.atMs) * this.perSecond) / 1000;
    this.allowance = Math.min(this.burst, this.allowance + earned);
    this.atMs = Math.max(nowMs, this.atMs);
  }
}

/** Stands in until the first measurement. */
const ASSUMED_RTT_MS = 100;
/** The shortest round trip is forgotten after one to two of these, since routes change. */
const MIN_RTT_PERIOD_MS = 10_000;

/** Running estimates of one link, made from acknowledgements. */
export class LinkQuality {
  rttMs = ASSUMED_RTT_MS;
  /** The mean distance of a round trip from `rttMs`. */
  jitterMs = 0;
  /** The share of our packets that did not arrive in time, over about the last hundred. */
  loss = 0;
  latestRttMs = ASSUMED_RTT_MS;
  private samples = 0;
  private settled = 0;
  private periodStartMs = Number.NEGATIVE_INFINITY;
  private periodMinMs = Number.POSITIVE_INFINITY;
  private lastPeriodMinMs = Number.POSITIVE_INFINITY;

  /** The round trip with no queue on the way. */
  get minRttMs(): number {
    return this.samples === 0 ? ASSUMED_RTT_MS : Math.min(this.periodMinMs, this.lastPeriodMinMs);
  }

  addRoundTrip(rttMs: number, nowMs: number): void {
    const weight = Math.max(1 / 8, 1 / ++this.samples);
    if (this.samples > 1) this.jitterMs += (Math.abs(rttMs - this.rttMs) - this.jitterMs) * weight;
    this.rttMs += (rttMs - this.rttMs) * weight;
    this.latestRttMs = rttMs;
    if (nowMs - this.periodStartMs > MIN_RTT_PERIOD_MS) {
      this.periodStartMs = nowMs;
      this.lastPeriodMinMs = this.periodMinMs;
      this.periodMinMs = rttMs;
    }
    this.periodMinMs = Math.min(this.periodMinMs, rttMs);
  }

  addFate(delivered: boolean): void {
    this.loss += ((delivered ? 0 : 1) - this.loss) / Math.min(100, ++this.settled + 10);
  }
}

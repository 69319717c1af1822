/** Stands in until the first measurement. */
const ASSUMED_RTT_MS = 100;
const LOSS_PACKETS = 100;

/** The share of packets that did not arrive in time, over about the last hundred. */
export class LossEstimate {
  share = 0;
  private packets = 0;

  add(arrived: boolean): void {
    this.share += ((arrived ? 0 : 1) - this.share) / Math.min(LOSS_PACKETS, ++this.packets + 10);
  }
}

/** Running estimates of one link, made from acknowledgements. */
export class LinkQuality {
  rttMs = ASSUMED_RTT_MS;
  /** The mean difference between one round trip and the next. A queue that grows slowly adds little to it. */
  jitterMs = 0;
  readonly sendLoss = new LossEstimate();
  private latestRttMs = 0;
  private samples = 0;

  addRoundTrip(rttMs: number): void {
    if (++this.samples > 1) this.jitterMs += (Math.abs(rttMs - this.latestRttMs) - this.jitterMs) / 16;
    this.rttMs += (rttMs - this.rttMs) * Math.max(1 / 8, 1 / this.samples);
    this.latestRttMs = rttMs;
  }
}

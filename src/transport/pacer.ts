/** One acknowledged packet. */
export interface RoundTrip {
  readonly sentAtMs: number;
  readonly rttMs: number;
  /** All that has crossed the link so far. Lost packets count: they took their share of it. */
  readonly settledBytes: number;
  /** This packet and all that have been sent since. */
  readonly trailingBytes: number;
}

/** Enough for a few small snapshots a second, however bad things look. */
const SLOWEST_BYTES_PER_SECOND = 300;
const QUEUE_MS = 15;
/** The shortest round trip lies about this many times the jitter below a usual one. */
const JITTER_ALLOWANCE = 3.5;
const FIRST_JITTER_MS = 10;
/** A queue must stand this long. Less could be a few late packets, or acknowledgements that came in a clump. */
const STANDING_MS = 160;
const CUT_TO = 0.85;
/** Each second, the rate's growth a second goes up by this: gently past the last limit, and then boldly. */
const GROWTH = 0.02;
/** The growth after a limit that has been met only once, which may have been a stall rather than a limit. */
const DOUBTFUL_GROWTH = 0.4;
/** A cut confirms the one before if it comes within this time, and to within this factor of the same rate. */
const CONFIRMS = { ms: 15_000, factor: 1.4 };
const LONGEST_PAUSE_MS = 2000;
const DELIVERY_SPAN_MS = 600;
/** Unused allowance is kept for this long, so that a burst is small. */
const BURST_MS = 25;

/**
 * Congestion control for one link. It watches for a queue, as a round trip that stays above the shortest
 * seen. Loss says nothing here: on a radio link it is rarely a full buffer, and a game's few kilobytes do
 * not cause it. At a queue it pauses until that has drained, and goes on just under the rate that got through.
 *
 * It never holds packets. A sender that finds `allows` false skips a turn, and sends newer state at the next.
 */
export class Pacer {
  /** Bytes a second. */
  rate: number;
  /** The round trip with no queue on the way. */
  private baseRttMs = Number.POSITIVE_INFINITY;
  private readonly cap: number;
  private lastRttMs = 0;
  private jitterMs = FIRST_JITTER_MS;
  private growth = GROWTH;
  private cutRate = 0;
  private allowance = 0;
  private filledAtMs = 0;
  private readonly deliveries: { readonly atMs: number; readonly bytes: number }[] = [];
  /** The first of the run of slow round trips that is going on. */
  private queue: { readonly sinceMs: number; readonly rttMs: number } | undefined;
  private cutAtMs = Number.NEGATIVE_INFINITY;
  /** How things stood before a pause whose effect has not been seen yet. */
  private beforePause:
    | { readonly rate: number; readonly rttMs: number; readonly cutAtMs: number }
    | undefined;

  constructor(capBytesPerSecond = Number.POSITIVE_INFINITY) {
    this.cap = capBytesPerSecond;
    this.rate = capBytesPerSecond;
  }

  /** `overdraftBytes` lets more important packets go ahead of those that wait for a balance. */
  allows(nowMs: number, overdraftBytes = 0): boolean {
    this.fill(nowMs);
    return this.allowance + overdraftBytes >= 0;
  }

  spend(bytes: number, nowMs: number): void {
    this.fill(nowMs);
    if (Number.isFinite(this.rate)) this.allowance -= bytes;
  }

  observe(trip: RoundTrip, nowMs: number): void {
    const { deliveries, beforePause } = this;
    const { rttMs } = trip;
    deliveries.push({ atMs: trip.sentAtMs + rttMs, bytes: trip.settledBytes });
    while (deliveries[2] && nowMs - (deliveries[1]?.atMs ?? 0) >= DELIVERY_SPAN_MS) deliveries.shift();
    if (trip.sentAtMs <= this.cutAtMs) return;

    const allowedMs = QUEUE_MS + JITTER_ALLOWANCE * this.jitterMs;
    // A queue only grows, so the jitter is judged by the falls. That leaves out the one that a pause brings.
    if (!beforePause) this.jitterMs += (2 * Math.max(0, this.lastRttMs - rttMs) - this.jitterMs) / 16;
    this.lastRttMs = rttMs;
    // The first packet after a pause met no queue of ours. If it was just as slow, the route itself is slower.
    if (beforePause && rttMs > beforePause.rttMs - allowedMs / 2) {
      this.rate = beforePause.rate;
      this.cutAtMs = beforePause.cutAtMs;
    }
    this.baseRttMs = beforePause ? rttMs : Math.min(this.baseRttMs, rttMs);
    this.beforePause = undefined;

    if (rttMs - this.baseRttMs <= allowedMs) this.queue = undefined;
    // One that is already draining needs no help.
    else if (!this.queue || rttMs < this.queue.rttMs - QUEUE_MS) this.queue = { sinceMs: nowMs, rttMs };
    else if (nowMs - this.queue.sinceMs >= STANDING_MS) this.slowDown(trip, nowMs);
  }

  private slowDown({ sentAtMs, rttMs, trailingBytes }: RoundTrip, nowMs: number): void {
    const [first, last] = [this.deliveries[0], this.deliveries.at(-1)];
    if (!first || !last || last.atMs <= first.atMs) return;
    const delivered = ((last.bytes - first.bytes) * 1000) / (last.atMs - first.atMs);
    this.fill(nowMs);
    this.beforePause = { rate: this.rate, rttMs, cutAtMs: this.cutAtMs };
    this.cutAtMs = nowMs;
    this.queue = undefined;
    this.rate = Math.max(
      Math.min(this.cap, SLOWEST_BYTES_PER_SECOND),
      Math.min(this.rate, delivered) * CUT_TO,
    );
    const factor = Math.max(this.rate / this.cutRate, this.cutRate / this.rate);
    const confirmed = nowMs - this.beforePause.cutAtMs < CONFIRMS.ms && factor < CONFIRMS.factor;
    this.growth = confirmed ? GROWTH : DOUBTFUL_GROWTH;
    this.cutRate = this.rate;
    // This packet reached the head of the queue that long after it was sent.
    const drainedAtMs =
      sentAtMs + (rttMs - this.baseRttMs) + (trailingBytes * 1000) / Math.max(delivered * CUT_TO, this.rate);
    const pauseMs = Math.max(0, Math.min(LONGEST_PAUSE_MS, drainedAtMs - nowMs));
    this.allowance = Math.min(this.allowance, (-this.rate * pauseMs) / 1000 - 1);
  }

  private fill(nowMs: number): void {
    const seconds = (nowMs - this.filledAtMs) / 1000;
    if (seconds <= 0) return;
    this.filledAtMs = nowMs;
    if (this.rate < this.cap && !this.queue) {
      this.rate = Math.min(
        this.cap,
        this.rate * (1 + (this.growth * seconds * (nowMs - this.cutAtMs)) / 1000),
      );
    }
    this.allowance = Number.isFinite(this.rate)
      ? Math.min((this.rate * BURST_MS) / 1000, this.allowance + this.rate * seconds)
      : 0;
  }
}

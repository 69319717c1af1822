import { ByteAllowance, type Urgency } from "./byte-allowance.ts";

/** One acknowledged packet. */
export interface RoundTrip {
  readonly sentAtMs: number;
  readonly rttMs: number;
  /** All that has crossed the link so far. Lost packets count: they took their share of it. */
  readonly settledBytes: number;
}

/** A whole datagram a second, however bad things look. */
const SLOWEST_BYTES_PER_SECOND = 1200;
/** A rate that has grown past this holds nothing back, and is forgotten. */
const UNLIMITED_BYTES_PER_SECOND = 1e8;
/** The rate is only an estimate, and nothing corrects it while nothing is sent. */
const LONGEST_DEBT_MS = 2000;
const QUEUE_MS = 15;
/** The shortest round trip lies about this many times the jitter below a usual one. */
const JITTER_ALLOWANCE = 3;
const FIRST_JITTER_MS = 10;
const SLIGHT_JITTER_MS = 20;
/** A queue must stand this long. Less could be a few late packets, or acknowledgements that came in a clump. */
const STANDING_MS = 160;
const CUT_TO = 0.85;
/** The rate's growth a second near a limit that has been met twice, so that passing it builds little queue. */
const CAREFUL_GROWTH = 0.02;
/** Otherwise the cut may have been for a mere stall, or the limit is gone. */
const BOLD_GROWTH = 0.35;
/** A limit is gone once the rate has grown by this factor since the cut. */
const GONE_FACTOR = 1.4;
/** A cut confirms the one before if it comes within this time, and to within this factor of the same rate. */
const CONFIRMS = { ms: 25_000, factor: 1.6 };

const arrivedAtMs = ({ sentAtMs, rttMs }: RoundTrip): number => sentAtMs + rttMs;

/**
 * Congestion control for one link. It watches for a queue, as a round trip that stays above the shortest
 * seen. Loss says nothing here: on a radio link it is rarely a full buffer, and a game's few kilobytes do
 * not cause it. At a queue it pauses until all that was sent has arrived, and goes on just under the rate
 * at which it did.
 *
 * It never holds packets. A sender that finds `allows` false skips a turn, and sends newer state at the next.
 */
export class Pacer {
  /** There is none until the first cut. */
  private allowance: ByteAllowance | undefined;
  private grownAtMs = 0;
  /** The round trip with no queue on the way. */
  private baseRttMs = Number.POSITIVE_INFINITY;
  private jitterMs = FIRST_JITTER_MS;
  private last: RoundTrip | undefined;
  /** The first of the run of slow round trips that is going on. */
  private queue: { readonly trip: RoundTrip; readonly sinceMs: number } | undefined;
  private drainingSinceMs: number | undefined;
  private cut = { atMs: Number.NEGATIVE_INFINITY, rate: 0, confirmed: false };
  /** How things stood before a pause whose effect has not been seen yet. */
  private beforePause: { readonly rate: number; readonly cut: Pacer["cut"] } | undefined;

  private get rate(): number {
    return this.allowance?.rate ?? Number.POSITIVE_INFINITY;
  }

  /** Whether a queue is to be expected. */
  private get isNearLimit(): boolean {
    return this.allowance !== undefined && this.cut.confirmed && this.rate < this.cut.rate * GONE_FACTOR;
  }

  /** Whether it has cause to want many round trips measured. */
  get isWary(): boolean {
    return this.queue !== undefined || this.beforePause !== undefined || this.isNearLimit;
  }

  allows(nowMs: number, urgency: Urgency): boolean {
    const { allowance } = this;
    const isOpen = this.drainingSinceMs === undefined || urgency === "input";
    if (!allowance) return isOpen;
    const growth = this.isNearLimit ? CAREFUL_GROWTH : BOLD_GROWTH;
    if (!this.queue && nowMs > this.grownAtMs)
      allowance.rate *= 1 + (growth * (nowMs - this.grownAtMs)) / 1000;
    this.grownAtMs = nowMs;
    if (allowance.rate > UNLIMITED_BYTES_PER_SECOND) this.allowance = undefined;
    return isOpen && allowance.allows(nowMs, urgency);
  }

  spend(bytes: number, nowMs: number): void {
    this.allowance?.spend(bytes, nowMs);
    this.allowance?.limitDebt(LONGEST_DEBT_MS);
  }

  observe(trip: RoundTrip, nowMs: number): void {
    const { beforePause, last = trip } = this;
    const { rttMs } = trip;
    this.last = trip;
    if (this.drainingSinceMs !== undefined) return;

    // Near a known limit, slight jitter is our own packets waiting for each other, and excuses little.
    const isOurs = this.isNearLimit && this.jitterMs < SLIGHT_JITTER_MS;
    const allowedMs = QUEUE_MS + (isOurs ? 1 : JITTER_ALLOWANCE) * this.jitterMs;
    if (beforePause) {
      // The first packet after a pause met no queue of ours. If it was just as slow, the route itself is slower.
      if (rttMs > last.rttMs - allowedMs / 2) {
        this.setRate(beforePause.rate, nowMs);
        // Nor is a known limit trusted any longer, since near one each waver of the delay would be another cut.
        this.cut = { ...beforePause.cut, confirmed: false };
      }
      this.baseRttMs = rttMs;
      this.beforePause = undefined;
      return;
    }
    // A queue only grows, so the jitter is judged by the falls.
    this.jitterMs += (2 * Math.max(0, last.rttMs - rttMs) - this.jitterMs) / 16;
    this.baseRttMs = Math.min(this.baseRttMs, rttMs);

    if (rttMs - this.baseRttMs <= allowedMs) this.queue = undefined;
    // One that is already shrinking needs no help.
    else if (!this.queue || rttMs < this.queue.trip.rttMs - QUEUE_MS) this.queue = { trip, sinceMs: nowMs };
    else if (nowMs - this.queue.sinceMs >= (this.isNearLimit ? STANDING_MS / 3 : STANDING_MS)) {
      this.beforePause = { rate: this.rate, cut: this.cut };
      this.drainingSinceMs = nowMs;
    }
  }

  /** Call after each acknowledgement, with when the oldest packet that is still on its way was sent. */
  resumeIfDrained(oldestAtMs: number | undefined, nowMs: number): void {
    const { queue, last, cut, drainingSinceMs } = this;
    if (
      drainingSinceMs === undefined ||
      (oldestAtMs ?? Number.POSITIVE_INFINITY) <= drainingSinceMs ||
      !queue ||
      !last
    )
      return;
    // While the queue stood the link was never idle, so what crossed it in that time is what it can take.
    const busyMs = Math.max(1, arrivedAtMs(last) - arrivedAtMs(queue.trip));
    const capacity = ((last.settledBytes - queue.trip.settledBytes) * 1000) / busyMs;
    const rate = Math.max(SLOWEST_BYTES_PER_SECOND, Math.min(this.rate, capacity) * CUT_TO);
    const confirmed =
      nowMs - cut.atMs < CONFIRMS.ms && Math.max(rate / cut.rate, cut.rate / rate) < CONFIRMS.factor;
    this.setRate(rate, nowMs);
    this.cut = { atMs: nowMs, rate, confirmed };
    this.queue = undefined;
    this.drainingSinceMs = undefined;
  }

  private setRate(rate: number, nowMs: number): void {
    if (!Number.isFinite(rate)) this.allowance = undefined;
    else if (this.allowance) this.allowance.rate = rate;
    else {
      this.allowance = new ByteAllowance(rate, nowMs);
      this.grownAtMs = nowMs;
    }
  }
}

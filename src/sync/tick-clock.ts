import { TICK_MS } from "../sim/sync-settings.ts";

/** The most by which the clock runs fast or slow. Players do not notice it. */
const STEERING = 0.05;
/** Further behind than this, inputs would be late for seconds while steering caught up: jump. */
const JUMP_TICKS = 4;
/** Further ahead than this, the host has stalled or the route has changed: stand still. */
const HOLD_TICKS = 15;
/** Covers our own timer firing late. */
const MARGIN_TICKS = 0.5;
/** Stalls longer than this are not worth covering with deeper rollbacks all the time. */
const JITTER_COVER_TICKS = 6;
const REPORTS_KEPT = 15;
const AGREEING_TICKS = 2;
const AGREEING_REPORTS = 2;
const HEARD_PERIOD_MS = 1000;

/**
 * Tells a client which tick it is, so that its inputs reach the host just before they are needed.
 *
 * Each measurement is an offset between our own time and the host's ticks. None depends on how this clock
 * was steered, so there is no feedback loop to oscillate, however long the round trip.
 */
export class TickClock {
  /** The tick that the client should have reached, with a fraction. */
  position = 0;
  private readonly inputDelayTicks: number;
  private advancedAtMs: number | undefined;
  /** When each recent stamp was sent, or NaN if more than once. */
  private readonly sentAtMs = new Map<number, number>();
  private readonly reports: number[] = [];
  private arrivalOffset: number | undefined;
  /** How many reports in a row were as expected. */
  private agreeing = 0;
  private heard = { sinceMs: 0, best: Number.NEGATIVE_INFINITY, before: Number.NEGATIVE_INFINITY };

  constructor(inputDelayTicks: number) {
    this.inputDelayTicks = inputDelayTicks;
  }

  /** Whether the host's reports agree, so that few more are needed. */
  get isSettled(): boolean {
    return this.reports.length === REPORTS_KEPT && this.agreeing >= AGREEING_REPORTS;
  }

  /** The host's tick that would be arriving now on a link with no jitter. */
  heardTick(nowMs: number): number {
    return nowMs / TICK_MS + Math.max(this.heard.best, this.heard.before);
  }

  /** A packet that the host sent at `tick` has arrived. */
  hear(tick: number, nowMs: number): void {
    const { heard } = this;
    if (nowMs - heard.sinceMs > HEARD_PERIOD_MS) {
      heard.sinceMs = nowMs;
      heard.before = heard.best;
      heard.best = Number.NEGATIVE_INFINITY;
    }
    heard.best = Math.max(heard.best, tick - nowMs / TICK_MS);
  }

  sent(stamp: number, nowMs: number): void {
    this.sentAtMs.set(stamp, this.sentAtMs.has(stamp) ? Number.NaN : nowMs);
    for (const old of this.sentAtMs.keys()) {
      if (old > stamp - 300) break;
      this.sentAtMs.delete(old);
    }
  }

  /** The host says that our packet for `stamp` came when its next tick was `nextTick`. */
  report(stamp: number, nextTick: number): void {
    const offset = nextTick - (this.sentAtMs.get(stamp) ?? Number.NaN) / TICK_MS;
    if (Number.isNaN(offset)) return;
    const isExpected = Math.abs(offset - (this.arrivalOffset ?? offset)) <= AGREEING_TICKS;
    this.agreeing = isExpected ? this.agreeing + 1 : 0;
    if (this.reports.push(offset) > REPORTS_KEPT) this.reports.shift();
    const sorted = this.reports.toSorted((a, b) => a - b);
    const rank = (share: number): number => sorted[Math.floor((sorted.length - 1) * share)] ?? offset;
    this.arrivalOffset = Math.min(rank(0.9), rank(0.5) + JITTER_COVER_TICKS);
  }

  /** Moves on to `nowMs`. Call it only after `hear`. `rttMs` serves until the host's first report. */
  advance(nowMs: number, rttMs: number): void {
    const heard = this.heardTick(nowMs);
    const arrival =
      this.arrivalOffset === undefined ? heard + rttMs / TICK_MS + 1 : nowMs / TICK_MS + this.arrivalOffset;
    // With a long input delay on a short link, stay ahead of the snapshots even so.
    const target = Math.max(heard + MARGIN_TICKS, arrival + MARGIN_TICKS - this.inputDelayTicks);
    const elapsed = Math.max(0, nowMs - (this.advancedAtMs ?? nowMs)) / TICK_MS;
    const behind = target - this.position - elapsed;
    if (behind > JUMP_TICKS || this.advancedAtMs === undefined) this.position = target;
    else if (behind > -HOLD_TICKS)
      this.position += elapsed * (1 + STEERING * Math.max(-1, Math.min(1, behind)));
    this.advancedAtMs = Math.max(nowMs, this.advancedAtMs ?? nowMs);
  }
}

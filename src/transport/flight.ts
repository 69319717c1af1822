import { LinkQuality } from "./link-quality.ts";
import { Pacer } from "./pacer.ts";
import type { Gap } from "./receipts.ts";

/** Told once whether a packet arrived. It is not told when the link ends first. */
export type Fate = (delivered: boolean) => void;

/**
 * The numbers that are kept of each packet. `bytes` counts the framing below us, and is 0 for a packet with no body,
 * which is not acknowledged promptly. `reported` is the newest of the other end's packets that it reported on.
 */
const SENT = { atMs: 0, bytes: 1, reported: 2 } as const;
const SENT_NUMBERS = 3;

/** A quarter of what 12 bits can tell apart. A receiver takes half as new, and the other half as stale. */
export const WIDEST_WINDOW = 1024;
const NARROWEST_WINDOW = 64;

/** Our packets whose fate is not known yet. */
export class Flight {
  readonly quality = new LinkQuality();
  readonly pacer = new Pacer();
  /** Packets are counted from 1. */
  sent = 0;
  settled = 0;
  /** The newest of the other end's packets whose report is known to have arrived. */
  reportArrived = 0;
  /** When the oldest unsettled packet with a body left, if there is one. */
  oldestAtMs: number | undefined;
  private settledBytes = 0;
  /** The unsettled packets, each at its count under `mask`. As objects they would live just long enough to be costly. */
  private ring = Array.from({ length: SENT_NUMBERS * 8 }, () => Number.NaN);
  private mask = 7;
  private readonly fates = new Map<number, Fate>();
  private packetsPerSecond = 60;
  private markedAtMs = 0;
  private markedSent = 0;
  private readonly onLost: (() => void) | undefined;

  constructor(onLost?: () => void) {
    this.onLost = onLost;
  }

  /** How many packets may be unsettled: twice what the present rate sends in a round trip and a second. */
  get window(): number {
    const expected = this.packetsPerSecond * (this.quality.rttMs / 1000 + 1);
    return Math.max(NARROWEST_WINDOW, Math.min(WIDEST_WINDOW, Math.ceil(2 * expected)));
  }

  /** Whether the window takes another packet, when it is `extra` wider. */
  hasRoom(extra: number): boolean {
    const unsettled = this.sent - this.settled - extra;
    return unsettled < NARROWEST_WINDOW || unsettled < this.window;
  }

  add(nowMs: number, bytes: number, reported: number, fate?: Fate): void {
    this.pacer.spend(bytes, nowMs);
    if (this.sent++ - this.settled === this.mask + 1) this.grow();
    const at = (this.sent & this.mask) * SENT_NUMBERS;
    const { ring } = this;
    ring[at + SENT.atMs] = nowMs;
    ring[at + SENT.bytes] = bytes;
    ring[at + SENT.reported] = reported;
    if (fate) this.fates.set(this.sent, fate);
    if (bytes > 0) this.oldestAtMs ??= nowMs;
    if (this.sent > 1 && nowMs - this.markedAtMs < 1000) return;
    if (this.sent > 1)
      this.packetsPerSecond = ((this.sent - this.markedSent) * 1000) / (nowMs - this.markedAtMs);
    this.markedAtMs = Math.round(nowMs);
    this.markedSent = this.sent;
  }

  /** Takes in a report. `heldMs` is how long the other end sat on packet `through`, if it said. */
  settle(through: number, gaps: readonly Gap[], nowMs: number, heldMs?: number): void {
    while (this.settled < through) {
      const count = ++this.settled;
      const bytes = this.kept(count, SENT.bytes);
      const delivered = gaps.length === 0 || !gaps.some(({ first, last }) => count >= first && count <= last);
      if (delivered) this.reportArrived = Math.max(this.reportArrived, this.kept(count, SENT.reported));
      else this.onLost?.();
      this.settledBytes += bytes;
      if (count === through && heldMs !== undefined) {
        const sentAtMs = this.kept(count, SENT.atMs);
        const rttMs = Math.max(0, nowMs - sentAtMs - heldMs);
        // A bare acknowledgement is so short that it would make every other packet look delayed.
        if (bytes > 0) this.pacer.observe({ sentAtMs, rttMs, settledBytes: this.settledBytes }, nowMs);
        this.quality.addRoundTrip(rttMs);
      }
      this.quality.sendLoss.add(delivered);
      const fate = this.fates.size > 0 ? this.fates.get(count) : undefined;
      if (fate && this.fates.delete(count)) fate(delivered);
    }
    let oldest = this.settled + 1;
    while (oldest <= this.sent && this.kept(oldest, SENT.bytes) === 0) oldest++;
    this.oldestAtMs = oldest <= this.sent ? this.kept(oldest, SENT.atMs) : undefined;
    this.pacer.resumeIfDrained(this.oldestAtMs, nowMs);
  }

  private kept(count: number, which: number): number {
    return this.ring[(count & this.mask) * SENT_NUMBERS + which] ?? 0;
  }

  private grow(): void {
    // Twice the ring has every packet at its place for the wider mask.
    this.ring = this.ring.concat(this.ring);
    this.mask = this.mask * 2 + 1;
  }
}

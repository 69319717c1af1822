import { LinkQuality } from "./link-quality.ts";
import { Pacer } from "./pacer.ts";
import type { Gap } from "./receipts.ts";

/** Told once whether a packet arrived. It is not told when the link ends first. */
export type Fate = (delivered: boolean) => void;

interface Sent {
  readonly count: number;
  readonly atMs: number;
  /** With the framing below us. It is 0 for a packet with no body, which is not acknowledged promptly. */
  readonly bytes: number;
  /** The newest of the other end's packets that this one reported on. */
  readonly reported: number;
  readonly fate: Fate | undefined;
}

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
  private settledBytes = 0;
  private readonly packets: Sent[] = [];
  private packetsPerSecond = 60;
  private rateMark = { atMs: 0, sent: 0 };
  private readonly onLost: (() => void) | undefined;

  constructor(onLost?: () => void) {
    this.onLost = onLost;
  }

  /** How many packets may be unsettled: twice what the present rate sends in a round trip and a second. */
  get window(): number {
    const expected = this.packetsPerSecond * (this.quality.rttMs / 1000 + 1);
    return Math.max(NARROWEST_WINDOW, Math.min(WIDEST_WINDOW, Math.ceil(2 * expected)));
  }

  /** When the oldest unsettled packet with a body left, if there is one. */
  get oldestAtMs(): number | undefined {
    for (const { bytes, atMs } of this.packets) if (bytes > 0) return atMs;
    return undefined;
  }

  add(nowMs: number, bytes: number, reported: number, fate?: Fate): void {
    this.pacer.spend(bytes, nowMs);
    this.packets.push({ count: ++this.sent, atMs: nowMs, bytes, reported, fate });
    if (this.sent === 1) this.rateMark = { atMs: nowMs, sent: 1 };
    const elapsedMs = nowMs - this.rateMark.atMs;
    if (elapsedMs < 1000) return;
    this.packetsPerSecond = ((this.sent - this.rateMark.sent) * 1000) / elapsedMs;
    this.rateMark = { atMs: nowMs, sent: this.sent };
  }

  /** Takes in a report. `heldMs` is how long the other end sat on packet `through`, if it said. */
  settle(through: number, gaps: readonly Gap[], nowMs: number, heldMs?: number): void {
    this.settled = through;
    while (this.packets[0] !== undefined && this.packets[0].count <= through) {
      const { count, atMs, bytes, reported, fate } = this.packets[0];
      this.packets.shift();
      const delivered = gaps.length === 0 || !gaps.some(({ first, last }) => count >= first && count <= last);
      if (delivered) this.reportArrived = Math.max(this.reportArrived, reported);
      else this.onLost?.();
      this.settledBytes += bytes;
      if (count === through && heldMs !== undefined) {
        const rttMs = Math.max(0, nowMs - atMs - heldMs);
        // A bare acknowledgement is so short that it would make every other packet look delayed.
        if (bytes > 0) this.pacer.observe({ sentAtMs: atMs, rttMs, settledBytes: this.settledBytes }, nowMs);
        this.quality.addRoundTrip(rttMs);
      }
      this.quality.sendLoss.add(delivered);
      fate?.(delivered);
    }
    this.pacer.resumeIfDrained(this.oldestAtMs, nowMs);
  }
}

import type { BitReader } from "../wire/bit-reader.ts";
import type { BitWriter } from "../wire/bit-writer.ts";
import { LossEstimate } from "./link-quality.ts";

/** Packets from `first` to `last` that never came. */
export interface Gap {
  readonly first: number;
  readonly last: number;
}

const GAP_COUNT_BITS = 3;
const MOST_GAPS = 1 << GAP_COUNT_BITS;
const LONGEST_COUNTED_GAP = 100;
export const NO_GAPS: readonly Gap[] = [];

/**
 * Which packets have arrived. Stale packets are dropped, so a gap is never filled, and one report settles
 * the fate of every packet up to `newest`. A gap is repeated until the other end is known to have read it.
 */
export class Receipts {
  /** Packets are counted from 1. */
  newest = 0;
  newestAtMs = 0;
  readonly loss = new LossEstimate();
  /** Oldest first. */
  private readonly gaps: Gap[] = [];

  add(count: number, nowMs: number): void {
    if (count > this.newest + 1) this.gaps.push({ first: this.newest + 1, last: count - 1 });
    const [oldest, next] = this.gaps;
    // Calling a packet lost when it came is safe: it costs only a repeat.
    if (oldest && next && this.gaps.length > MOST_GAPS) {
      this.gaps.splice(0, 2, { first: oldest.first, last: next.last });
    }
    for (let missed = Math.min(count - this.newest - 1, LONGEST_COUNTED_GAP); missed > 0; missed--)
      this.loss.add(false);
    this.loss.add(true);
    this.newest = count;
    this.newestAtMs = nowMs;
  }

  /** The other end has read a report that reached this far. */
  forgetThrough(count: number): void {
    while (this.gaps[0] !== undefined && this.gaps[0].last <= count) this.gaps.shift();
  }

  writeGaps(writer: BitWriter): void {
    if (!writer.flag(this.gaps.length > 0)) return;
    writer.bits(this.gaps.length - 1, GAP_COUNT_BITS);
    let above = this.newest + 1;
    for (const { first, last } of this.gaps.toReversed()) {
      writer.unsigned(above - last - 2, 1);
      writer.unsigned(last - first);
      above = first;
    }
  }
}

export function readGaps(reader: BitReader, newest: number): readonly Gap[] {
  if (!reader.flag()) return NO_GAPS;
  const gaps: Gap[] = [];
  let above = newest + 1;
  for (let left = reader.bits(GAP_COUNT_BITS); left >= 0; left--) {
    const last = above - reader.unsigned(1) - 2;
    above = last - reader.unsigned();
    gaps.push({ first: above, last });
  }
  return gaps;
}

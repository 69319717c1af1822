import { TICKS_PER_SECOND } from "../sim/sync-settings.ts";
import { Encoding } from "./codec/encoding.ts";
import type { Lessons } from "./codec/lessons.ts";
import type { Held } from "./holdings.ts";

const LEAST_GAP_TICKS = TICKS_PER_SECOND / 2;
/** The bits that may be coded twice before all start anew. It doubles each time, up to the most. */
const WASTE_BITS = { first: 1 << 9, most: 1 << 17 };

/**
 * One tick's encodings, for clients that have the same baselines and have learnt the same.
 *
 * A client that came later or missed a snapshot has learnt other odds, and would never share again. So when there is
 * one, all start to learn anew together. That costs bytes, so it waits until enough work has been done twice.
 */
export class SharedEncodings {
  private readonly encodings: Encoding[] = [];
  private count = 0;
  private forgetAfterTick = Number.NEGATIVE_INFINITY;
  private wastedBits = 0;
  private allowedBits = WASTE_BITS.first;

  /** An encoding to make. It is good until the next is asked for, unless it is offered. */
  get blank(): Encoding {
    const blank = this.encodings[this.count] ?? new Encoding();
    this.encodings[this.count] = blank;
    return blank;
  }

  offerBlank(): void {
    this.count++;
  }

  clear(): void {
    this.count = 0;
  }

  /** Whether the snapshot of `tick` must do without the lessons of its baseline. */
  mustForget(baselineTick: number, tick: number): boolean {
    return baselineTick <= this.forgetAfterTick && this.forgetAfterTick < tick;
  }

  find({ newer, older }: Held, lessons: Lessons | undefined, tick: number): Encoding | undefined {
    let apartBits = 0;
    for (let index = 0; index < this.count; index++) {
      const encoding = this.encodings[index];
      if (encoding?.usual?.newer !== newer || encoding.usual.older !== older) continue;
      if (encoding.from === lessons) return encoding;
      apartBits = encoding.mostBits;
    }
    this.wastedBits += apartBits;
    if (
      apartBits > 0 &&
      this.wastedBits >= this.allowedBits &&
      tick >= this.forgetAfterTick + LEAST_GAP_TICKS
    ) {
      this.forgetAfterTick = tick;
      this.wastedBits = 0;
      this.allowedBits = Math.min(WASTE_BITS.most, this.allowedBits * 2);
    }
    return undefined;
  }
}

import { TICKS_PER_SECOND } from "../sim/sync-settings.ts";
import { Encoding } from "./codec/encoding.ts";
import type { Lessons } from "./codec/lessons.ts";
import type { Held } from "./holdings.ts";

const FIRST_GAP_TICKS = TICKS_PER_SECOND / 2;
const LONGEST_GAP_TICKS = 30 * TICKS_PER_SECOND;

/**
 * One tick's encodings, for clients that have the same baselines and have learnt the same.
 *
 * A client that came later or missed a snapshot has learnt other odds, and would never share again. So when there is
 * one, all start to learn anew together. That costs bytes, and is done ever less often.
 */
export class SharedEncodings {
  private readonly encodings: Encoding[] = [];
  private count = 0;
  private forgetAfterTick = Number.NEGATIVE_INFINITY;
  private gapTicks = FIRST_GAP_TICKS;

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
    let isApart = false;
    for (let index = 0; index < this.count; index++) {
      const encoding = this.encodings[index];
      if (encoding?.usual?.newer !== newer || encoding.usual.older !== older) continue;
      if (encoding.from === lessons) return encoding;
      isApart = true;
    }
    if (isApart && tick >= this.forgetAfterTick + this.gapTicks) {
      this.forgetAfterTick = tick;
      this.gapTicks = Math.min(LONGEST_GAP_TICKS, this.gapTicks * 2);
    }
    return undefined;
  }
}

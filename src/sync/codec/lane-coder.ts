import { bitsFor } from "../../wire/bit-writer.ts";
import { holdsTicks, type Lane } from "../../wire/field.ts";
import { codeTree, type Decisions, type Model } from "../../wire/range-coder.ts";
import { COUNT_DIGIT_SLOTS, COUNT_WIDTH_SLOTS, codeCount } from "./counts.ts";

/** What the baselines say of a word. Each case learns odds of its own. */
export const PAST = { still: 0, rising: 1, falling: 2, seenOnce: 3, unseen: 4 } as const;

/** Choices of up to this many bits are learnt value by value, and wider ones bit by bit. */
const TREE_BITS = 7;

/** Where a lane's slots lie, from its first. `recent` is not odds, but the two halves of a word. */
const SLOT = { recent: 0, missed: 2, value: 12 } as const;
const NUMBER = { special: 12, zero: 17, negative: 18, digits: 23, widths: 23 + COUNT_DIGIT_SLOTS } as const;
/** For each past, which of three sets of widths it uses. */
const WIDTHS = [0, 1, 1, 1, 2];

/** Codes the words of one lane, given a guess at each. */
export class LaneCoder {
  readonly isText: boolean;
  readonly glides: boolean;
  /** How many slots of a model it uses. */
  readonly size: number;
  private readonly at: number;
  private readonly min: number;
  private readonly max: number;
  /** Zero is always allowed: it fills the unused items of an array. */
  private readonly low: number;
  /** For a lane that jumps, the bits of its choices. For any other it is −1. */
  private readonly choiceBits: number;
  private readonly holdsTicks: boolean;
  /** Shifting up and down by this wraps a difference, into the lane's range or else into 32 bits. */
  private readonly wrapShift: number;

  constructor(lane: Lane, at: number) {
    this.at = at;
    this.isText = lane.change === "text";
    this.glides = lane.change === "glides";
    this.min = lane.min;
    this.max = lane.max;
    this.low = Math.min(lane.min, 0);
    this.choiceBits = lane.change === "jumps" ? bitsFor(Math.max(lane.max, 0) - this.low) : -1;
    this.holdsTicks = holdsTicks(lane);
    this.wrapShift = lane.wraps ? 32 - bitsFor(lane.max - lane.min) : 0;
    const { choiceBits } = this;
    if (this.isText) this.size = SLOT.value;
    else if (choiceBits < 0) this.size = NUMBER.widths + 3 * COUNT_WIDTH_SLOTS;
    else this.size = SLOT.value + (choiceBits > TREE_BITS ? 2 * choiceBits : 1 << choiceBits);
  }

  /** The guess for a word that no baseline has: the last such word that was coded. */
  recent(odds: Model): number {
    return (odds[this.at + SLOT.recent] ?? 0) | ((odds[this.at + SLOT.recent + 1] ?? 0) << 16);
  }

  /** Where a word that went from `older` to `newer` will be, `reach` times as long after. */
  extend(newer: number, older: number, reach: number): number {
    const { wrapShift } = this;
    const moved = ((newer - older) << wrapShift) >> wrapShift;
    const ahead = newer + (reach === 1 ? moved : Math.floor(moved * reach + 0.5));
    if (wrapShift > 0) return (ahead << wrapShift) >> wrapShift;
    return Math.max(this.min, Math.min(this.max, ahead)) | 0;
  }

  /** Codes whether the guess is wrong. `afterMiss` is whether that of the lane before was. */
  missed(coder: Decisions, odds: Model, past: number, afterMiss: boolean, value: boolean): boolean {
    return coder.flag(odds, this.at + SLOT.missed + past * 2 + (afterMiss ? 1 : 0), value);
  }

  /** Codes a word that is not `guess`. `last` is the newer baseline's. */
  word(
    coder: Decisions,
    odds: Model,
    past: number,
    guess: number,
    last: number,
    tick: number,
    given: number,
  ): number {
    const word =
      this.choiceBits < 0
        ? this.number(coder, odds, past, guess, last, tick, given)
        : this.choice(coder, odds, guess, past === PAST.unseen ? 0 : guess - this.low, given - this.low);
    if (word !== 0 && (word < this.min || word > this.max))
      coder.refuse(`a field holds ${word}, outside ${this.min} to ${this.max}`);
    if (past === PAST.unseen) {
      odds[this.at + SLOT.recent] = word;
      odds[this.at + SLOT.recent + 1] = word >> 16;
    }
    return word;
  }

  private choice(coder: Decisions, odds: Model, guess: number, was: number, given: number): number {
    const { choiceBits, low } = this;
    const at = this.at + SLOT.value;
    if (choiceBits === 1) return low + 1 - (guess - low);
    if (choiceBits <= TREE_BITS) return low + codeTree(coder, odds, at, choiceBits, given);
    let flips = 0;
    for (let bit = 0; bit < choiceBits; bit++) {
      const flipped = (((given ^ was) >> bit) & 1) === 1;
      if (coder.flag(odds, at + bit * 2 + (flips === 0 ? 0 : 1), flipped)) flips |= 1 << bit;
    }
    return low + (was ^ flips);
  }

  private number(
    coder: Decisions,
    odds: Model,
    past: number,
    guess: number,
    last: number,
    tick: number,
    given: number,
  ): number {
    const { at, wrapShift } = this;
    // What moves often stops dead, and speeds and timers often drop to zero.
    const mayStop = last !== guess;
    const mayClear = guess !== 0 && last !== 0;
    const isSpecial = (mayStop && given === last) || (mayClear && given === 0);
    if ((mayStop || mayClear) && coder.flag(odds, at + NUMBER.special + past, isSpecial))
      return mayClear && (!mayStop || coder.flag(odds, at + NUMBER.zero, given === 0)) ? 0 : last;

    const base = this.holdsTicks ? tick : guess;
    const off = ((given - base) << wrapShift) >> wrapShift;
    const isNegative = coder.flag(odds, at + NUMBER.negative + past, off < 0);
    const least = this.holdsTicks ? 0 : 1;
    const widthsAt = at + NUMBER.widths + (WIDTHS[past] ?? 0) * COUNT_WIDTH_SLOTS;
    const count = codeCount(coder, odds, widthsAt, at + NUMBER.digits, isNegative ? ~off : off - least);
    return ((base + (isNegative ? ~count : count + least)) << wrapShift) >> wrapShift;
  }
}

import { codeTree, type Decisions, type Model } from "../../wire/range-coder.ts";

/** Widths past this share one slot. */
const WIDTH_SLOTS = 16;
/** Numbers up to this wide are learnt one by one. */
const LEARNT_WIDTH = 4;

/** How many slots `codeCount` uses from `widthsAt`, and from `digitsAt`. */
export const COUNT_WIDTH_SLOTS = WIDTH_SLOTS;
export const COUNT_DIGIT_SLOTS = 2 << LEARNT_WIDTH;
export const COUNT_SLOTS = COUNT_WIDTH_SLOTS + COUNT_DIGIT_SLOTS;

/**
 * A number from 0 to 2³¹ − 1, as the width of its successor in unary, and then that one's lower digits.
 * Unlike `Coder.unsigned` it takes a single decision for 0, which is what a good guess mostly leaves.
 */
export function codeCount(
  coder: Decisions,
  odds: Model,
  widthsAt: number,
  digitsAt: number,
  value: number,
): number {
  const given = 31 - Math.clz32(value + 1);
  let width = 0;
  while (width < 31 && coder.flag(odds, widthsAt + Math.min(width, WIDTH_SLOTS - 1), width < given)) width++;
  if (width === 0) return 0;
  if (width > LEARNT_WIDTH) return ((1 << width) >>> 0) + coder.bits(width, value + 1) - 1;
  return (1 << width) + codeTree(coder, odds, digitsAt + (1 << width), width, value + 1) - 1;
}

/** A count with `COUNT_SLOTS` of its own, that must not pass `limit`. `what` names it in the error. */
export function codeAtMost(
  coder: Decisions,
  odds: Model,
  at: number,
  value: number,
  limit: number,
  what: string,
): number {
  const coded = codeCount(coder, odds, at, at + WIDTH_SLOTS, value);
  return coded <= limit ? coded : coder.refuse(`${what} is ${coded}, past the limit of ${limit}`);
}

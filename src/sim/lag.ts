import { fixed } from "../wire/number-fields.ts";
import { declareComponent } from "./component.ts";

/** A lag is a multiple of this many ticks, and travels in this many bits. */
export const LAG_STEP = 1 / 4;
export const LAG_BITS = 8;
const MOST_LAG_TICKS = ((1 << LAG_BITS) - 1) * LAG_STEP;

/** On a player: how far behind the tick of their last input the others were on their screen. */
export const Lag = declareComponent(
  "$lag",
  { ticks: fixed(0, MOST_LAG_TICKS, LAG_STEP, { smooth: false }) },
  "none",
);

/** The nearest lag that can be sent and stored. */
export function roundLag(ticks: number): number {
  return Math.max(0, Math.min(MOST_LAG_TICKS, Math.round(ticks / LAG_STEP) * LAG_STEP));
}

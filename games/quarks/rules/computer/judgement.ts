import { type Board, type Cells, signOf } from "../board.ts";

/** What one particle is worth, in the units of `judge`. */
export const PARTICLE = 16;

/** The share of a cell, in sixteenths, that counts as lost to a neighbour that needs so many more particles to react. */
const PERIL = [0, 20, 15, 12, 10, 8, 6, 5, 4, 3];

/**
 * How good a position is for `seat`, whose turn it is: the lead in particles, less what stands to be
 * captured. Of two hostile neighbours, the one nearer to reacting takes the other, and a tie goes to the mover.
 */
export function judge(board: Board, cells: Cells, seat: number): number {
  const sign = signOf(seat);
  let value = 0;
  for (let cell = 0; cell < board.cellCount; cell++) {
    const charge = (cells[cell] ?? 0) * sign;
    if (charge === 0) continue;
    const needs = board.capacity(cell) + 1 - Math.abs(charge);
    const safeFrom = charge > 0 ? needs : needs + 1;
    let soonest = safeFrom;
    for (const next of board.around(cell)) {
      const other = (cells[next] ?? 0) * sign;
      if (other * charge < 0) soonest = Math.min(soonest, board.capacity(next) + 1 - Math.abs(other));
    }
    value += charge * (PARTICLE - (soonest < safeFrom ? (PERIL[soonest] ?? 0) : 0));
  }
  return value;
}

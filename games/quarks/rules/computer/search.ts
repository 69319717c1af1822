import type { Random } from "trifulca";
import { type Board, type Cells, holdsAll, scoreOf } from "../board.ts";
import { judge, PARTICLE } from "./judgement.ts";

/** How well a computer plays. */
export interface Skill {
  /** The most moves that it looks ahead, counting both players'. */
  readonly depth: number;
  /** The most slices of work that it spends on one move. */
  readonly slices: number;
  /** By how many particles it may misjudge a move. */
  readonly error: number;
}

export const SKILLS = {
  easy: { depth: 1, slices: 1, error: 4 },
  medium: { depth: 2, slices: 10, error: 1 },
  hard: { depth: 12, slices: 60, error: 0 },
} as const satisfies Record<string, Skill>;

export interface Position {
  readonly board: Board;
  readonly cells: Cells;
  readonly seat: number;
  readonly target: number;
}

/** A position costs about as much as it has cells, so a slice is this many cells' worth of positions. */
const SLICE_CELLS = 25_000;
const WON = 1_000_000;

/** Alpha-beta search that yields after each slice of work. */
class Search {
  private readonly position: Position;
  /** The cells after each number of moves from the root. */
  private readonly line: Cells[];
  /** For each seat and cell, how often playing there has refuted a move. Such moves are tried first. */
  private readonly merits: Int32Array;
  private spent = 0;

  constructor(position: Position) {
    this.position = position;
    this.line = [position.cells];
    this.merits = new Int32Array(2 * position.board.cellCount);
  }

  /** What playing `cell` is worth to the mover at `ply`. The value is exact only between `floor` and `ceiling`. */
  *value(cell: number, ply: number, depth: number, floor: number, ceiling: number): Generator<void, number> {
    const settled = this.play(cell, ply, depth);
    if (settled !== undefined) return settled;
    const { board, seat } = this.position;
    const { merits } = this;
    const replier = (seat + ply + 1) % 2;
    const first = replier * board.cellCount;
    const replies = board.moves(this.cellsAt(ply + 1), replier);
    replies.sort((a, b) => (merits[first + b] ?? 0) - (merits[first + a] ?? 0));
    let best = -ceiling;
    for (const reply of replies) {
      if (this.spent >= SLICE_CELLS) {
        this.spent = 0;
        yield;
      }
      // Most positions are leaves, which need no generator of their own.
      const leaf = depth === 2 ? this.play(reply, ply + 1, 1) : undefined;
      best = Math.max(best, leaf ?? (yield* this.value(reply, ply + 1, depth - 1, best, -floor)));
      if (best < -floor) continue;
      merits[first + reply] = (merits[first + reply] ?? 0) + depth * depth;
      break;
    }
    return -best;
  }

  /** Makes a move, and returns its value if it wins or the search ends with it. */
  private play(cell: number, ply: number, depth: number): number | undefined {
    const { board, seat, target } = this.position;
    const mover = (seat + ply) % 2;
    const cells = this.cellsAt(ply + 1);
    cells.set(this.cellsAt(ply));
    this.spent += board.cellCount * (1 + board.play(cells, mover, cell));
    if (scoreOf(cells, mover) >= target || holdsAll(cells, mover)) return WON - ply;
    return depth === 1 ? -judge(board, cells, 1 - mover) : undefined;
  }

  private cellsAt(ply: number): Cells {
    this.line[ply] ??= new Int8Array(this.position.board.cellCount);
    return this.line[ply];
  }
}

/** Chooses a cell, yielding after each slice of work. The same position, skill and seed give the same cell. */
export function* chooseMove(position: Position, skill: Skill, random: Random): Generator<void, number> {
  const { board, cells, seat } = position;
  const moves = board
    .moves(cells, seat)
    .map((cell) => ({ cell, bias: random.next() * Math.max(1, skill.error * PARTICLE) }))
    .sort((a, b) => b.bias - a.bias);
  const search = new Search(position);
  let choice = random.pick(moves);
  let slices = 0;
  for (let depth = 1; depth <= skill.depth; depth++) {
    let best = Number.NEGATIVE_INFINITY;
    // The last choice goes first, so an unfinished round can only improve on it.
    for (const move of [choice, ...moves.filter((each) => each !== choice)]) {
      const work = search.value(move.cell, 0, depth, Math.floor(best - move.bias), Number.POSITIVE_INFINITY);
      let step = work.next();
      for (; !step.done; step = work.next()) {
        if (++slices >= skill.slices) return choice.cell;
        yield;
      }
      if (step.value + move.bias > best) [best, choice] = [step.value + move.bias, move];
    }
    if (Math.abs(best) > WON / 2) break;
  }
  return choice.cell;
}

import type { Board, Cells } from "../rules/board.ts";
import { chainTicks, waveStart } from "../rules/timing.ts";

/** The share of a wave that its particles spend in flight. */
const FLIGHT = 0.7;

export interface Move {
  readonly seat: number;
  readonly cell: number;
  readonly tick: number;
  readonly before: readonly number[];
}

/** The board at one instant. */
export interface Moment {
  /** It leaves out particles in flight. */
  readonly cells: Cells;
  /** The cells that the score is read from, which change only as particles land. */
  readonly scored: Cells;
  /** The cells that changed last, and how many ticks ago. */
  readonly struck: readonly number[];
  readonly struckTicks: number;
  /** The wave that is running. `flown` passes 1 when its particles land, and `progress` reaches 1 at its end. */
  readonly wave?: {
    readonly index: number;
    readonly reacting: readonly number[];
    readonly flown: number;
    readonly progress: number;
  };
  readonly settled: boolean;
}

/** One move, to be shown at any instant. It keeps no time of its own, so a replay may seek. */
export class Playback {
  readonly board: Board;
  readonly move: Move | undefined;
  private readonly after: Cells;
  private readonly waves: { readonly cells: Cells; readonly reacting: readonly number[] }[] = [];

  constructor(board: Board, after: readonly number[], move?: Move) {
    this.board = board;
    this.move = move;
    this.after = Int8Array.from(after);
    if (!move) return;
    const cells = Int8Array.from(move.before);
    board.play(cells, move.seat, move.cell, (reacting) =>
      this.waves.push({ cells: cells.slice(), reacting }),
    );
    // A replay that was made under other rules shows the outcome alone.
    if (cells.some((charge, cell) => charge !== after[cell])) this.waves.length = 0;
  }

  get waveCount(): number {
    return this.waves.length;
  }

  at(time: number): Moment {
    const { board, move, waves, after } = this;
    const age = move ? Math.max(0, time - move.tick) : 0;
    const index = waves.findLastIndex((_, each) => age >= waveStart(each));
    const settled = age >= chainTicks(waves.length);
    const placed = waves[0]?.cells ?? after;
    const running = waves[index];
    if (!running)
      return { cells: placed, scored: placed, struck: move ? [move.cell] : [], struckTicks: age, settled };

    const { reacting } = running;
    const [start, length] = [waveStart(index), waveStart(index + 1) - waveStart(index)];
    const progress = (age - start) / length;
    const wave = settled ? undefined : { index, reacting, progress, flown: progress / FLIGHT };
    if (progress < FLIGHT) {
      const cells = running.cells.map((charge, cell) =>
        reacting.includes(cell) ? charge - Math.sign(charge) * board.capacity(cell) : charge,
      );
      return { cells, scored: running.cells, struck: reacting, struckTicks: age - start, wave, settled };
    }
    const cells = waves[index + 1]?.cells ?? after;
    const struck = reacting.flatMap((cell) => board.around(cell));
    return { cells, scored: cells, struck, struckTicks: age - start - FLIGHT * length, wave, settled };
  }
}

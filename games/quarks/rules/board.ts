/** The board and what a move does to it, with no notion of turns or time. */

export const LARGEST_SIZE = 8;
export const MOST_CELLS = LARGEST_SIZE * LARGEST_SIZE;
/** A full inner cell, fed by all eight neighbours in one wave. */
export const MOST_IN_CELL = 16;

/** Each cell's particles, row by row from the top left: positive for seat 0, and negative for seat 1. */
export type Cells = Int8Array;

export interface BoardRules {
  readonly size: number;
  /** Whether an opponent's cell may be played. */
  readonly steal: boolean;
  /** Under `plain`, neighbours only change colour. */
  readonly reaction: "chain" | "plain";
}

export const signOf = (seat: number): number => 1 - 2 * seat;

/** Undefined for an empty cell. */
export const ownerOf = (charge: number): number | undefined =>
  charge === 0 ? undefined : charge > 0 ? 0 : 1;

export function scoreOf(cells: Cells, seat: number): number {
  const sign = signOf(seat);
  let score = 0;
  for (let cell = 0; cell < cells.length; cell++) score += Math.max(0, (cells[cell] ?? 0) * sign);
  return score;
}

export function holdsAll(cells: Cells, seat: number): boolean {
  const sign = signOf(seat);
  for (let cell = 0; cell < cells.length; cell++) if ((cells[cell] ?? 0) * sign <= 0) return false;
  return true;
}

/** The geometry and rules of one kind of board. It holds no position. */
export class Board {
  readonly rules: BoardRules;
  readonly cellCount: number;
  private readonly neighbours: readonly (readonly number[])[];
  private readonly capacities: Uint8Array;

  constructor({ size, steal, reaction }: BoardRules) {
    this.rules = { size, steal, reaction };
    this.cellCount = size * size;
    this.neighbours = Array.from({ length: this.cellCount }, (_, cell) => {
      const [column, row] = [cell % size, Math.floor(cell / size)];
      const around: number[] = [];
      for (let y = Math.max(0, row - 1); y <= Math.min(size - 1, row + 1); y++) {
        for (let x = Math.max(0, column - 1); x <= Math.min(size - 1, column + 1); x++) {
          if (x !== column || y !== row) around.push(y * size + x);
        }
      }
      return around;
    });
    this.capacities = Uint8Array.from(this.neighbours, ({ length }) => length);
  }

  around(cell: number): readonly number[] {
    return this.neighbours[cell] ?? [];
  }

  /** How many particles a cell holds without reacting. */
  capacity(cell: number): number {
    return this.capacities[cell] ?? 0;
  }

  allows(cells: Cells, seat: number, cell: number): boolean {
    return cell < this.cellCount && (this.rules.steal || (cells[cell] ?? 0) * signOf(seat) >= 0);
  }

  moves(cells: Cells, seat: number): number[] {
    const moves: number[] = [];
    for (let cell = 0; cell < this.cellCount; cell++) if (this.allows(cells, seat, cell)) moves.push(cell);
    return moves;
  }

  /**
   * Adds a particle and runs the chain, changing `cells`. Returns the number of waves, and tells `onWave`
   * of the cells that are about to react in each.
   *
   * A chain stops when the mover holds every cell. One that ran for ever would get there, since a cell that
   * keeps reacting makes all its neighbours keep reacting.
   */
  play(cells: Cells, seat: number, cell: number, onWave?: (reacting: readonly number[]) => void): number {
    const sign = signOf(seat);
    const count = Math.abs(cells[cell] ?? 0) + 1;
    cells[cell] = count * sign;
    if (count <= this.capacity(cell)) return 0;

    const gain = this.rules.reaction === "chain" ? 1 : 0;
    let reacting = [cell];
    let waves = 0;
    do {
      onWave?.(reacting);
      waves++;
      for (const source of reacting) {
        cells[source] = (cells[source] ?? 0) - this.capacity(source) * sign;
        for (const next of this.around(source)) cells[next] = (Math.abs(cells[next] ?? 0) + gain) * sign;
      }
      reacting = [];
      for (let each = 0; each < this.cellCount; each++) {
        if ((cells[each] ?? 0) * sign > this.capacity(each)) reacting.push(each);
      }
    } while (reacting.length > 0 && !holdsAll(cells, seat));
    return waves;
  }
}

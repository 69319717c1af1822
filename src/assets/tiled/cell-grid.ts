import { LIMITS } from "./limits.ts";
import type { Cell, Cells, Rectangle } from "./model.ts";

const SHIFT = 4;
const SIDE = 1 << SHIFT;
const BLOCKS_A_ROW = (2 * LIMITS.column) >> SHIFT;

const keyOf = (column: number, row: number): number =>
  ((row + LIMITS.column) >> SHIFT) * BLOCKS_A_ROW + ((column + LIMITS.column) >> SHIFT);
const slotOf = (column: number, row: number): number => (row & (SIDE - 1)) * SIDE + (column & (SIDE - 1));

/** Cells in blocks of 16 by 16, so that the space between the islands of an infinite map costs nothing. */
export class CellGrid implements Cells {
  count = 0;
  extent: Rectangle = { x: 0, y: 0, width: 0, height: 0 };
  kinds: readonly Cell[] = [];
  private readonly blocks = new Map<number, (Cell | undefined)[]>();

  at(column: number, row: number): Cell | undefined {
    const { x, y, width, height } = this.extent;
    if (!(column >= x && row >= y && column < x + width && row < y + height)) return undefined;
    return this.blocks.get(keyOf(column, row))?.[slotOf(column, row)];
  }

  forEach(visit: (cell: Cell, column: number, row: number) => void): void {
    const bands = new Map<number, number[]>();
    for (const key of Int32Array.from(this.blocks.keys()).sort()) {
      const top = Math.floor(key / BLOCKS_A_ROW) * SIDE - LIMITS.column;
      if (!bands.get(top)?.push(key)) bands.set(top, [key]);
    }
    for (const [top, keys] of bands) {
      for (let row = top; row < top + SIDE; row++) {
        for (const key of keys) {
          const block = this.blocks.get(key);
          const left = (key % BLOCKS_A_ROW) * SIDE - LIMITS.column;
          for (let column = left; column < left + SIDE; column++) {
            const cell = block?.[slotOf(column, row)];
            if (cell) visit(cell, column, row);
          }
        }
      }
    }
  }

  /** For the reader, which calls `finish` after the last one. */
  set(column: number, row: number, cell: Cell): void {
    const key = keyOf(column, row);
    let block = this.blocks.get(key);
    if (!block) {
      block = new Array(SIDE * SIDE).fill(undefined);
      this.blocks.set(key, block);
    }
    block[slotOf(column, row)] = cell;
  }

  finish(): this {
    const kinds = new Set<Cell>();
    let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
    this.forEach((cell, column, row) => {
      this.count++;
      kinds.add(cell);
      left = Math.min(left, column);
      right = Math.max(right, column);
      top = Math.min(top, row);
      bottom = row;
    });
    this.kinds = [...kinds];
    if (this.count > 0) this.extent = { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
    return this;
  }
}

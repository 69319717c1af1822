const END = -1;

/** Finds the slots near a point, in square cells that are hashed into buckets. It is filled anew for each survey. */
export class Grid {
  private readonly cellSize: number;
  private heads = new Int32Array(1);
  private next = new Int32Array(0);
  private columns = new Int32Array(0);
  private rows = new Int32Array(0);
  private readonly slots: number[] = [];

  constructor(cellSize: number) {
    this.cellSize = cellSize;
  }

  clear(slotCount: number): void {
    if (this.next.length < slotCount) {
      const length = 1 << (32 - Math.clz32(slotCount));
      this.heads = new Int32Array(2 * length);
      this.next = new Int32Array(length);
      this.columns = new Int32Array(length);
      this.rows = new Int32Array(length);
    }
    this.heads.fill(END);
    this.slots.length = 0;
  }

  add(slot: number, x: number, y: number): void {
    const [column, row] = [this.cellOf(x), this.cellOf(y)];
    const bucket = this.bucketOf(column, row);
    this.columns[slot] = column;
    this.rows[slot] = row;
    this.next[slot] = this.heads[bucket] ?? END;
    this.heads[bucket] = slot;
    this.slots.push(slot);
  }

  /** Appends to `found`, once each, every slot within `reach` of the point along both axes, and maybe some more. */
  near(x: number, y: number, reach: number, found: number[]): void {
    const [left, right] = [this.cellOf(x - reach), this.cellOf(x + reach)];
    const [bottom, top] = [this.cellOf(y - reach), this.cellOf(y + reach)];
    if ((right - left + 1) * (top - bottom + 1) > this.slots.length) {
      for (const slot of this.slots) found.push(slot);
      return;
    }
    for (let row = bottom; row <= top; row++) {
      for (let column = left; column <= right; column++) {
        for (
          let slot = this.heads[this.bucketOf(column, row)] ?? END;
          slot !== END;
          slot = this.next[slot] ?? END
        ) {
          if (this.columns[slot] === column && this.rows[slot] === row) found.push(slot);
        }
      }
    }
  }

  private cellOf(coordinate: number): number {
    return Math.floor(coordinate / this.cellSize);
  }

  private bucketOf(column: number, row: number): number {
    return (column + Math.imul(row, 0x9e3779b1)) & (this.heads.length - 1);
  }
}

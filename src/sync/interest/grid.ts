/** Slots near a point, each with the square of its distance. */
export class Found {
  readonly slots: Int32Array;
  readonly squares: Float64Array;
  count = 0;

  constructor(length: number) {
    this.slots = new Int32Array(length);
    this.squares = new Float64Array(length);
  }
}

/** Whoever asks has the last word on what lies just at the edge. */
const ROUNDING = 1 + 1e-9;

/**
 * Finds the slots near a point, in square cells that are hashed into buckets. It is filled anew for each census.
 * Entries are sorted by bucket, and cells side by side have buckets side by side, so a row is one run through memory.
 */
export class Grid {
  private readonly perCell: number;
  private count = 0;
  /** Where each bucket's entries start. One more marks the end. */
  private starts = new Int32Array(2);
  private added = new Int32Array(0);
  private buckets = new Int32Array(0);
  private slots = new Int32Array(0);
  private rows = new Int32Array(0);
  /** The x and y of each entry. */
  private points = new Float64Array(0);

  constructor(cellSize: number) {
    this.perCell = 1 / cellSize;
  }

  clear(slotCount: number): void {
    this.count = 0;
    if (this.added.length >= slotCount) return;
    const length = 1 << (32 - Math.clz32(slotCount));
    this.starts = new Int32Array(length + 1);
    this.added = new Int32Array(length);
    this.buckets = new Int32Array(length);
    this.slots = new Int32Array(length);
    this.rows = new Int32Array(length);
    this.points = new Float64Array(2 * length);
  }

  add(slot: number): void {
    this.added[this.count++] = slot;
  }

  /** Call after the last `add`, with where each slot is. */
  sort(xs: Float64Array, ys: Float64Array): void {
    const { starts, added, buckets, slots, rows, points, count } = this;
    starts.fill(0);
    for (let index = 0; index < count; index++) {
      const slot = added[index] ?? 0;
      const bucket = this.bucketOf(this.cellOf(xs[slot] ?? 0), this.cellOf(ys[slot] ?? 0));
      buckets[index] = bucket;
      starts[bucket] = (starts[bucket] ?? 0) + 1;
    }
    for (let bucket = 1; bucket < starts.length; bucket++)
      starts[bucket] = (starts[bucket] ?? 0) + (starts[bucket - 1] ?? 0);
    for (let index = 0; index < count; index++) {
      const slot = added[index] ?? 0;
      const bucket = buckets[index] ?? 0;
      const at = (starts[bucket] ?? 0) - 1;
      starts[bucket] = at;
      slots[at] = slot;
      rows[at] = this.cellOf(ys[slot] ?? 0);
      points[2 * at] = xs[slot] ?? 0;
      points[2 * at + 1] = ys[slot] ?? 0;
    }
  }

  /**
   * Puts into `found` every slot within `reach` of the point, once each. With `inSquare` that is along both axes, and a
   * few that are further may come too.
   */
  near(x: number, y: number, reach: number, inSquare: boolean, found: Found): void {
    const { starts } = this;
    const bucketCount = starts.length - 1;
    const left = this.cellOf(x - reach);
    const columns = this.cellOf(x + reach) - left + 1;
    const bottom = this.cellOf(y - reach);
    const top = this.cellOf(y + reach);
    const limit = reach * reach * (inSquare ? 2 : 1) * ROUNDING;
    found.count = 0;
    if (columns * (top - bottom + 1) > this.count) {
      for (let at = 0; at < this.count; at++) this.gather(at, at + 1, x, y, limit, this.rows[at] ?? 0, found);
      return;
    }
    for (let row = bottom; row <= top; row++) {
      const first = this.bucketOf(left, row);
      const end = first + columns;
      this.gather(starts[first] ?? 0, starts[Math.min(end, bucketCount)] ?? 0, x, y, limit, row | 0, found);
      if (end > bucketCount) this.gather(0, starts[end - bucketCount] ?? 0, x, y, limit, row | 0, found);
    }
  }

  /** Another row may share the buckets of `row`, and has its own turn. */
  private gather(
    from: number,
    to: number,
    x: number,
    y: number,
    limit: number,
    row: number,
    found: Found,
  ): void {
    const { points, slots, rows } = this;
    const { slots: foundSlots, squares } = found;
    let { count } = found;
    for (let at = from; at < to; at++) {
      const dx = (points[2 * at] ?? 0) - x;
      const dy = (points[2 * at + 1] ?? 0) - y;
      const squared = dx * dx + dy * dy;
      // About half are near, which no processor can guess: each is written, and only counted if it is.
      foundSlots[count] = slots[at] ?? 0;
      squares[count] = squared;
      count += +(squared <= limit) & +(rows[at] === row);
    }
    found.count = count;
  }

  private cellOf(coordinate: number): number {
    return Math.floor(coordinate * this.perCell);
  }

  private bucketOf(column: number, row: number): number {
    return (column + Math.imul(row, 0x9e3779b1)) & (this.starts.length - 2);
  }
}

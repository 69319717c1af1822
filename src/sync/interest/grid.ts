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
    this.points = new Float64Array(2 * length);
  }

  add(slot: number): void {
    this.added[this.count++] = slot;
  }

  /** Call after the last `add`, with where each slot is. */
  sort(xs: Float64Array, ys: Float64Array): void {
    const { starts, added, buckets, slots, points, count } = this;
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
      points[2 * at] = xs[slot] ?? 0;
      points[2 * at + 1] = ys[slot] ?? 0;
    }
  }

  /** Puts into `found` every slot within `reach` of the point along both axes, once each, and returns how many. */
  near(x: number, y: number, reach: number, found: Int32Array): number {
    const { starts } = this;
    const bucketCount = starts.length - 1;
    const left = this.cellOf(x - reach);
    const columns = this.cellOf(x + reach) - left + 1;
    const [bottom, top] = [this.cellOf(y - reach), this.cellOf(y + reach)];
    if (columns * (top - bottom + 1) > this.count)
      return this.gather(0, this.count, x, y, reach, undefined, found, 0);
    let count = 0;
    for (let row = bottom; row <= top; row++) {
      const first = this.bucketOf(left, row);
      const end = first + columns;
      count = this.gather(
        starts[first] ?? 0,
        starts[Math.min(end, bucketCount)] ?? 0,
        x,
        y,
        reach,
        row,
        found,
        count,
      );
      if (end > bucketCount)
        count = this.gather(0, starts[end - bucketCount] ?? 0, x, y, reach, row, found, count);
    }
    return count;
  }

  /** Another row may share the buckets of `row`, and has its own turn. */
  private gather(
    from: number,
    to: number,
    x: number,
    y: number,
    reach: number,
    row: number | undefined,
    found: Int32Array,
    foundCount: number,
  ): number {
    const { points, slots } = this;
    let count = foundCount;
    for (let at = from; at < to; at++) {
      const pointY = points[2 * at + 1] ?? 0;
      const isNear = Math.abs((points[2 * at] ?? 0) - x) <= reach && Math.abs(pointY - y) <= reach;
      if (isNear && (row === undefined || this.cellOf(pointY) === row)) found[count++] = slots[at] ?? 0;
    }
    return count;
  }

  private cellOf(coordinate: number): number {
    return Math.floor(coordinate * this.perCell);
  }

  private bucketOf(column: number, row: number): number {
    return (column + Math.imul(row, 0x9e3779b1)) & (this.starts.length - 2);
  }
}

import type { Held } from "../holdings.ts";

/** The clearance of an entity that the client must forget. */
export const GONE = -1;

/** One entity that a snapshot has news of. */
export class Entry {
  /** Its slot, or for a filtered client its handle. */
  name = 0;
  slot = 0;
  clearance = GONE;
  /** Its baselines, unless they are the usual ones. */
  own: Held | undefined;
  /** Where there is no room for all, the highest rank waits. One below 0 never does. */
  rank = 0;
  /** What it took when last written. */
  bits = 0;
  postponed = false;
}

/** What goes into one snapshot, in order of name. It is used again for the next. */
export class Listing {
  /** Only the first `count` are in use. */
  readonly entries: Entry[] = [];
  readonly names: number[] = [];
  count = 0;

  add(name: number, slot: number, clearance: number, own: Held | undefined, rank: number): void {
    if (this.count === this.entries.length) this.entries.push(new Entry());
    const entry = this.entries[this.count];
    if (entry === undefined) return;
    entry.name = name;
    entry.slot = slot;
    entry.clearance = clearance;
    entry.own = own;
    entry.rank = rank;
    entry.postponed = false;
    this.names[this.count++] = name;
  }

  /**
   * Takes out the least urgent until `bits` are saved, and returns them. They are good until the next `add`.
   * The most urgent always stays, or an entity that is larger than the budget would never be sent.
   */
  postpone(bits: number): Entry[] {
    const listed = this.entries.slice(0, this.count);
    const queue = listed.filter(({ rank }) => rank >= 0).sort((a, b) => a.rank - b.rank);
    let kept = queue.length;
    for (let left = bits; left > 0 && kept > 1; ) left -= queue[--kept]?.bits ?? 0;
    const postponed = queue.slice(kept);
    for (const entry of postponed) entry.postponed = true;
    const staying = listed.filter((entry) => !entry.postponed);
    for (const [index, entry] of [...staying, ...postponed].entries()) {
      this.entries[index] = entry;
      this.names[index] = entry.name;
    }
    this.count = staying.length;
    return postponed;
  }
}

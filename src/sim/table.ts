import type { Store, Words } from "../wire/field.ts";

/**
 * One component's values for every entity: a row of `stride` words for each slot.
 * Rows that are not in use are zero, and so is everything past the end.
 */
export class Table<W extends Words = Int32Array> implements Store {
  readonly stride: number;
  words: W;
  texts: string[] = [];
  misfit: Store["misfit"] = () => {};
  private readonly allocate: (length: number) => W;

  constructor(stride: number, allocate: (length: number) => W) {
    this.stride = stride;
    this.allocate = allocate;
    this.words = allocate(0);
  }

  /** Makes room for a slot's row and returns where it starts. */
  reach(slot: number): number {
    const end = (slot + 1) * this.stride;
    if (end > this.words.length) {
      const grown = this.allocate(end + (slot >> 2) * this.stride);
      grown.set(this.words);
      this.words = grown;
    }
    return slot * this.stride;
  }

  clearRow(slot: number): void {
    const { words, stride } = this;
    // For a row this short, a loop is faster than a call to `fill`.
    for (let at = slot * stride, end = Math.min(at + stride, words.length); at < end; at++) words[at] = 0;
  }

  copyRow(slot: number, source: Table<Words>, sourceSlot = slot): void {
    const at = this.reach(slot);
    const { words, stride } = this;
    const from = sourceSlot * stride;
    for (let lane = 0; lane < stride; lane++) words[at + lane] = source.words[from + lane] ?? 0;
    for (let lane = 0; lane < stride && from + lane < source.texts.length; lane++) {
      const text = source.texts[from + lane];
      if (text !== undefined) this.texts[at + lane] = text;
    }
  }

  /** The first lane in which a slot's row differs from another table's, or −1. */
  differingLane(slot: number, other: Table<Words>, otherSlot = slot): number {
    const { words, stride } = this;
    for (let lane = 0; lane < stride; lane++) {
      if ((words[slot * stride + lane] ?? 0) !== (other.words[otherSlot * stride + lane] ?? 0)) return lane;
    }
    return -1;
  }

  copyFrom(source: Table<Words>): void {
    const length = source.words.length;
    if (length > this.words.length) this.words = this.allocate(length);
    else if (length < this.words.length) this.words.fill(0, length);
    if (length > 0) this.words.set(source.words);
    if (source.texts.length > 0) this.texts = source.texts.slice();
  }
}

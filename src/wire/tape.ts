import type { Decisions, Model } from "./range-coder.ts";

/**
 * Notes decisions for `Encoder.play` to code later. Which decisions there are does not depend on their odds, so
 * one tape serves for clients whose odds differ.
 */
export class Tape implements Decisions {
  readonly bitCount = 0;
  notes = new Int32Array(256);
  length = 0;

  flag(_model: Model, at: number, value: boolean): boolean {
    this.add(at * 2 + (value ? 1 : 0));
    return value;
  }

  bits(count: number, value: number): number {
    for (let left = count; left > 0; left -= 8) {
      const some = Math.min(8, left);
      this.add(~((some << 8) | ((value >>> (left - some)) & ((1 << some) - 1))));
    }
    return count === 32 ? value >>> 0 : value & ~(-1 << count);
  }

  refuse(cause: string): never {
    throw new RangeError(cause);
  }

  add(note: number): void {
    if (this.length === this.notes.length) this.grow();
    this.notes[this.length++] = note;
  }

  private grow(): void {
    const grown = new Int32Array(this.length * 2);
    grown.set(this.notes);
    this.notes = grown;
  }
}

import { finishHash, mix } from "../wire/hash.ts";

/** Seeded random numbers that are the same on every machine. They are not fit for keys or tokens. */
export class Random {
  private low = 0;
  private high = 0;
  private stream = 0;
  private draws = 0;

  /** @internal */
  constructor(seed: number) {
    this.restart(seed | 0, Math.floor(seed / 0x100000000), 0);
  }

  /**
   * @internal Each draw is a hash of the seed, the stream and a count. A world starts a stream at every
   * tick, so its random state is only the seed, which never changes and is sent once.
   */
  restart(low: number, high: number, stream: number): void {
    this.low = low;
    this.high = high;
    this.stream = stream;
    this.draws = 0;
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    const keyed = finishHash(mix(mix(this.low, this.stream), this.draws++));
    return finishHash(mix(mix(keyed, this.high), this.stream)) / 0x100000000;
  }

  /** From `min` up to, but not including, `max`. */
  between(min: number, max: number): number {
    return min + this.next() * (max - min);
  }

  /** A whole number from `min` to `max`, both included. */
  int(min: number, max: number): number {
    return min + Math.floor(this.next() * (max - min + 1));
  }

  /** True with the given probability. */
  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    const item = items[this.int(0, items.length - 1)];
    if (item === undefined) throw new Error("cannot pick from an empty list");
    return item;
  }
}

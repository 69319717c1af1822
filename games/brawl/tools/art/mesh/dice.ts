import { Color } from "three";

/** Seeded variation, so that a model is irregular yet the same on every run. */
export class Dice {
  constructor(private state: number) {}

  between(low: number, high: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return low + (this.state / 2 ** 32) * (high - low);
  }

  /** Up to `amount` either side of zero. */
  spread(amount: number): number {
    return this.between(-amount, amount);
  }

  /** The colour, a little lighter or darker. */
  shade(colour: number | Color, amount = 0.1): Color {
    return new Color(colour).multiplyScalar(1 + this.spread(amount));
  }
}

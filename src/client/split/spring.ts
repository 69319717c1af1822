/** A value that glides to a target, critically damped. It is solved exactly, so any frame rate gives one path. */
export class Spring {
  value = 0;
  private velocity = 0;

  jumpTo(value: number): void {
    this.value = value;
    this.velocity = 0;
  }

  /** From rest, nine tenths of the way take `3.9 / rate` seconds. */
  glide(target: number, rate: number, seconds: number): number {
    const offset = this.value - target;
    const push = this.velocity + rate * offset;
    const decay = Math.exp(-rate * seconds);
    this.value = target + (offset + push * seconds) * decay;
    this.velocity = (this.velocity - rate * push * seconds) * decay;
    return this.value;
  }
}

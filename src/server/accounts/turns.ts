/** Runs so many jobs at once, and the rest in the order in which they came. */
export class Turns {
  private readonly atOnce: number;
  private readonly queue: (() => void)[] = [];
  private running = 0;

  constructor(atOnce: number) {
    this.atOnce = atOnce;
  }

  get waiting(): number {
    return this.queue.length;
  }

  get idle(): boolean {
    return this.running === 0;
  }

  async run<T>(job: () => Promise<T>): Promise<T> {
    if (this.running < this.atOnce) this.running++;
    else await new Promise<void>((resolve) => this.queue.push(resolve));
    try {
      return await job();
    } finally {
      const next = this.queue.shift();
      if (next) next();
      else this.running--;
    }
  }
}

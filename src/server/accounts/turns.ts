interface Line {
  running: number;
  readonly waiting: (() => void)[];
}

/** Runs so many jobs of each key at once, and the rest in the order in which they came. */
export class Turns {
  private readonly atOnce: number;
  private readonly mostWaiting: number;
  private readonly refusal: () => Error;
  private readonly lines = new Map<string, Line>();

  /** A job for which there is no space in its line is rejected with `refusal`. */
  constructor(atOnce: number, mostWaiting: number, refusal: () => Error) {
    this.atOnce = atOnce;
    this.mostWaiting = mostWaiting;
    this.refusal = refusal;
  }

  async run<T>(key: string, job: () => Promise<T>): Promise<T> {
    const line = this.lines.get(key) ?? { running: 0, waiting: [] };
    if (line.waiting.length >= this.mostWaiting) throw this.refusal();
    this.lines.set(key, line);
    if (line.running < this.atOnce) line.running++;
    else await new Promise<void>((resolve) => line.waiting.push(resolve));
    try {
      return await job();
    } finally {
      const next = line.waiting.shift();
      if (next) next();
      else if (--line.running === 0) this.lines.delete(key);
    }
  }
}

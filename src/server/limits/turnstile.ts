import { RightOfWay } from "./right-of-way.ts";

const BUDGET_MS = 2;
const MOST_PER_TURN = 16;

/**
 * Lets requests through in order, for only so long in each turn of the event loop. Without it, a few dozen costly ones
 * that arrive together are all answered before the next tick can run.
 */
export class Turnstile {
  private readonly waiting = new Set<() => void>();
  private readonly way = new RightOfWay();
  private isDue = false;

  pass(): Promise<void> {
    return new Promise((resolve) => {
      this.waiting.add(resolve);
      this.schedule();
    });
  }

  /** Each gets an immediate of its own, so that the work which it sets off is done before the clock is read again. */
  private schedule(): void {
    if (this.isDue || this.waiting.size === 0) return;
    this.isDue = true;
    let untilMs: number | undefined;
    const letOneThrough = (): void => {
      const nowMs = performance.now();
      untilMs ??= this.way.mustYield() ? 0 : nowMs + BUDGET_MS;
      const [next] = this.waiting;
      if (!next || nowMs > untilMs) return;
      this.waiting.delete(next);
      next();
    };
    for (let count = Math.min(MOST_PER_TURN, this.waiting.size); count > 0; count--)
      setImmediate(letOneThrough);
    setImmediate(() => {
      this.isDue = false;
      this.schedule();
    });
  }
}

import { TICK_MS } from "../sim/sync-settings.ts";

/** After a longer stall the lost time is given up: racing through it would be worse for players. */
const MOST_CATCH_UP_TICKS = 6;

/** One timer for every room. It keeps to 60 ticks a second without drift, and sleeps while stopped. */
export class Ticker {
  private readonly tick: (nowMs: number, late: boolean) => void;
  private timer: NodeJS.Timeout | undefined;
  private dueMs = 0;

  /** `late` means that the tick began more than a tick after it was due. */
  constructor(tick: (nowMs: number, late: boolean) => void) {
    this.tick = tick;
  }

  start(): void {
    if (this.timer) return;
    this.dueMs = performance.now();
    this.sleep();
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private sleep(): void {
    // Even when behind, go through the event loop between ticks, so that inputs that are waiting get read.
    this.timer = setTimeout(() => this.wake(), Math.ceil(this.dueMs - performance.now()));
  }

  private wake(): void {
    const nowMs = performance.now();
    const late = nowMs - this.dueMs > TICK_MS;
    this.dueMs = Math.max(this.dueMs, nowMs - MOST_CATCH_UP_TICKS * TICK_MS) + TICK_MS;
    this.tick(nowMs, late);
    if (this.timer) this.sleep();
  }
}

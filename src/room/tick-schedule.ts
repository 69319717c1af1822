import { TICK_MS } from "../sim/sync-settings.ts";

/** After a longer stall the lost time is given up: racing through it would be worse for players. */
const MOST_CATCH_UP_TICKS = 6;

/** When a host's ticks are due: 60 a second, with no drift however late a timer fires. */
export class TickSchedule {
  private dueMs: number;

  constructor(nowMs: number) {
    this.dueMs = nowMs;
  }

  waitMs(nowMs: number): number {
    return Math.max(0, Math.ceil(this.dueMs - nowMs));
  }

  /** Notes that a tick begins, and returns whether it is more than a tick late. */
  begin(nowMs: number): boolean {
    const late = nowMs - this.dueMs > TICK_MS;
    this.dueMs = Math.max(this.dueMs, nowMs - MOST_CATCH_UP_TICKS * TICK_MS) + TICK_MS;
    return late;
  }
}

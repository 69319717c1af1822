import { TickSchedule } from "../room/tick-schedule.ts";

/** One timer for every room. It sleeps while stopped. */
export class Ticker {
  private readonly tick: (nowMs: number, late: boolean) => void;
  private timer: NodeJS.Timeout | undefined;

  /** `late` means that the tick began more than a tick after it was due. */
  constructor(tick: (nowMs: number, late: boolean) => void) {
    this.tick = tick;
  }

  start(): void {
    if (!this.timer) this.sleep(new TickSchedule(performance.now()));
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private sleep(schedule: TickSchedule): void {
    // Even when behind, go through the event loop between ticks, so that inputs that are waiting get read.
    this.timer = setTimeout(() => {
      const nowMs = performance.now();
      this.tick(nowMs, schedule.begin(nowMs));
      if (this.timer) this.sleep(schedule);
    }, schedule.waitMs(performance.now()));
  }
}

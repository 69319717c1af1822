import { TickSchedule } from "../room/tick-schedule.ts";
import { TICK_MS } from "../sim/sync-settings.ts";

/** Runs a tick, and returns until when there is no need of another. `late` means that it began over a tick late. */
type Tick = (nowMs: number, late: boolean) => number;

/** One timer for every room. It sleeps while stopped, and dozes while all of them are idle. */
export class Ticker {
  private readonly tick: Tick;
  private timer: NodeJS.Timeout | undefined;
  private dozing = false;

  constructor(tick: Tick) {
    this.tick = tick;
  }

  start(): void {
    if (!this.timer) this.restart();
    else this.wake();
  }

  /** Ends a doze. Call it whenever a room may have something to do. */
  wake(): void {
    if (this.dozing) this.restart();
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.dozing = false;
  }

  private restart(): void {
    this.stop();
    this.sleep(new TickSchedule(performance.now()));
  }

  private sleep(schedule: TickSchedule): void {
    // Even when behind, go through the event loop between ticks, so that inputs that are waiting get read.
    this.timer = setTimeout(() => this.run(schedule), schedule.waitMs(performance.now()));
  }

  private run(schedule: TickSchedule): void {
    const nowMs = performance.now();
    const idleMs = this.tick(nowMs, schedule.begin(nowMs)) - nowMs;
    if (!this.timer) return;
    this.dozing = idleMs > 2 * TICK_MS;
    if (this.dozing) this.timer = setTimeout(() => this.restart(), idleMs);
    else this.sleep(schedule);
  }
}

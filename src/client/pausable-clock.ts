/** The page's or worker's time, less whatever was spent paused. */
export class PausableClock {
  private skippedMs = 0;
  private stoppedAtMs: number | undefined;

  get paused(): boolean {
    return this.stoppedAtMs !== undefined;
  }

  get nowMs(): number {
    return this.stoppedAtMs ?? performance.now() - this.skippedMs;
  }

  pause(paused: boolean): void {
    const { nowMs } = this;
    this.skippedMs = performance.now() - nowMs;
    this.stoppedAtMs = paused ? nowMs : undefined;
  }
}

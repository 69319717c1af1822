import type { Model } from "../../wire/range-coder.ts";

/** All that the coder has learnt by the end of one snapshot. A later one that builds on it starts from here. */
export class Lessons {
  readonly odds: Model;
  /** The names that the snapshot listed, in order. Each is doubled, plus one if its baseline listed it too. */
  readonly listed: number[] = [];
  private readonly spares: Lessons[];
  private holders = 0;

  constructor(size: number, spares: Lessons[]) {
    this.odds = new Uint16Array(size);
    this.spares = spares;
  }

  hold(): this {
    this.holders++;
    return this;
  }

  /** Once all its holders have let go, it is used again for another snapshot. */
  release(): void {
    if (--this.holders === 0 && this.spares.length < MOST_SPARES) this.spares.push(this);
  }
}

const MOST_SPARES = 256;

/** The lessons of those snapshots that may yet be a baseline, in order of tick. */
export class LessonShelf {
  private readonly ticks: number[] = [];
  private readonly lessons: Lessons[] = [];

  get oldestTick(): number {
    return this.ticks[0] ?? -1;
  }

  at(tick: number): Lessons | undefined {
    const index = this.ticks.lastIndexOf(tick);
    return index < 0 ? undefined : this.lessons[index];
  }

  keep(tick: number, lessons: Lessons): void {
    this.ticks.push(tick);
    this.lessons.push(lessons.hold());
  }

  dropBefore(tick: number): void {
    while ((this.ticks[0] ?? tick) < tick) {
      this.ticks.shift();
      this.lessons.shift()?.release();
    }
  }
}

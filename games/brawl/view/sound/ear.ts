import type { PlayOptions, Sound } from "trifulca/client";

/** Where Brawl's sounds go. */
export interface Ear {
  /** A sound of the fight, at a point of the play plane. */
  at(x: number, y: number, sound: Sound, options?: PlayOptions): void;
  /** A sound from nowhere in particular. */
  call(sound: Sound, options?: PlayOptions): void;
}

/** A rollback seldom moves a moment further than this, and nobody repeats a deed sooner. */
const SAME_MOMENT_TICKS = 7;
/** What is noticed later than this, as after a stall or on joining, is let go. */
const STALE_TICKS = 20;

/** Remembers when things were last heard, so that a rollback that shows one again does not sound it again. */
export class Moments {
  private readonly lastTicks = new Map<string, number>();

  /** Whether what happened `ageTicks` before `tick` should be heard. It answers yes once. */
  isNew(what: string, tick: number, ageTicks: number): boolean {
    const moment = tick - ageTicks;
    const last = this.lastTicks.get(what);
    if (ageTicks > STALE_TICKS || (last !== undefined && moment <= last + SAME_MOMENT_TICKS)) return false;
    this.lastTicks.set(what, moment);
    return true;
  }
}

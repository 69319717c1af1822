import type { Note, Tune } from "./tune.ts";

/** Walks through a tune and round its loop. Time is counted from the tune's start. */
export class Playhead {
  private readonly tune: Tune;
  private readonly loopIndex: number;
  private index = 0;
  private laps = 0;

  constructor(tune: Tune) {
    this.tune = tune;
    this.loopIndex = tune.notes.findIndex(({ atSeconds }) => atSeconds >= tune.introSeconds);
  }

  /**
   * Gives each note that begins before `untilSeconds`, once. Those before `fromSeconds` were missed and are passed
   * over, so that after a stall the tune keeps its beat and does not play them in a heap.
   */
  advance(fromSeconds: number, untilSeconds: number, play: (note: Note, atSeconds: number) => void): void {
    const { notes, loopSeconds } = this.tune;
    for (let note = notes[this.index]; note; note = notes[this.index]) {
      const atSeconds = note.atSeconds + this.laps * loopSeconds;
      if (atSeconds >= untilSeconds) return;
      if (atSeconds >= fromSeconds) play(note, atSeconds);
      if (++this.index < notes.length) continue;
      // With no note in the loop this is −1, which ends the tune.
      this.index = this.loopIndex;
      this.laps++;
    }
  }
}

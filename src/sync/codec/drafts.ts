/** The decisions that code each entity in one tick. They are worked out once, however many clients are sent them. */
import type { Encoder, Model } from "../../wire/range-coder.ts";
import { Tape } from "../../wire/tape.ts";
import { type Baselines, UNUSUAL_AT } from "./entity-coder.ts";

/** Clients on datagram links are spread over a few pairs of baselines. The rarest go without. */
const MOST_DRAFTS = 12;

/** Those against one pair of baselines, of the entities that are ordinary and have no new string. */
export class Draft {
  /** The one that most clients have. */
  readonly clearance: number;
  from: Baselines = { newer: undefined, older: undefined };
  /** For each entity where its notes end, and then those. */
  private readonly tape = new Tape();
  /** By slot, where its notes start, or 0. */
  private starts = new Int32Array(0);

  constructor(clearance: number) {
    this.clearance = clearance;
  }

  begin(from: Baselines, slotCount: number): void {
    this.from = from;
    this.tape.length = 0;
    if (this.starts.length < slotCount) this.starts = new Int32Array(slotCount + (slotCount >> 2));
    else this.starts.fill(0);
  }

  keep(slot: number, { notes, length }: Tape): void {
    const { tape } = this;
    tape.add(tape.length + 1 + length);
    this.starts[slot] = tape.length;
    for (let index = 0; index < length; index++) tape.add(notes[index] ?? 0);
  }

  /** Codes an entity, or returns false if it has not been kept. Only its first decision depends on the client. */
  play(encoder: Encoder, odds: Model, slot: number, again: number): boolean {
    const start = this.starts[slot] ?? 0;
    if (start === 0) return false;
    const { notes } = this.tape;
    notes[start] = (UNUSUAL_AT + again) * 2;
    encoder.play(odds, notes, start, notes[start - 1] ?? 0);
    return true;
  }
}

export class Drafts {
  private readonly clearance: number;
  private readonly drafts: Draft[] = [];
  private count = 0;
  private slotCount = 0;

  constructor(clearance: number) {
    this.clearance = clearance;
  }

  /** Starts on another tick. */
  clear(slotCount: number): void {
    this.count = 0;
    this.slotCount = slotCount;
  }

  against(from: Baselines): Draft | undefined {
    if (!from.newer) return undefined;
    for (let index = 0; index < this.count; index++) {
      const draft = this.drafts[index];
      if (draft?.from.newer === from.newer && draft.from.older === from.older) return draft;
    }
    if (this.count === MOST_DRAFTS) return undefined;
    const draft = this.drafts[this.count] ?? new Draft(this.clearance);
    this.drafts[this.count++] = draft;
    draft.begin(from, this.slotCount);
    return draft;
  }
}

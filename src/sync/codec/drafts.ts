/** The decisions that code each entity in one tick. They are worked out once, however many clients are sent them. */
import type { State } from "../../sim/state.ts";
import type { Encoder, Model } from "../../wire/range-coder.ts";
import { Tape } from "../../wire/tape.ts";
import type { ChangeLog } from "../change-log.ts";
import { type Baselines, EntityCoder, UNUSUAL_AT } from "./entity-coder.ts";
import type { Pass } from "./row-coder.ts";

/** Clients on datagram links are spread over a few pairs of baselines. The rarest go without. */
const MOST_DRAFTS = 12;
/** In `starts`: an entity that has not been looked at, and one that must be coded for each client. */
const [UNTRIED, UNFIT] = [0, -1];

/** Those against one pair of baselines, of the entities that have kept their shape and have no new string. */
export class Draft implements Pass {
  /** The one that most clients have. */
  readonly clearance: number;
  /** For each entity where its notes end, and then those. */
  readonly coder = new Tape();
  /** Only a row that no baseline has is guessed from the odds, and a draft has none of those. */
  readonly odds: Model = new Uint16Array(0);
  tick = 0;
  from: Baselines = { newer: undefined, older: undefined };
  private state: State;
  private readonly entities: EntityCoder;
  /** By slot, where its notes start. */
  private starts = new Int32Array(0);
  private hasText = false;
  private plays = 0;

  constructor(state: State, clearance: number) {
    this.state = state;
    this.clearance = clearance;
    this.entities = EntityCoder.of(state.schema);
  }

  text(value: string): string {
    this.hasText = true;
    return value;
  }

  begin(state: State, from: Baselines, changes: ChangeLog): void {
    const { slotCount } = state;
    this.state = state;
    this.tick = state.tick;
    this.from = from;
    this.coder.length = 0;
    if (this.starts.length < slotCount) this.starts = new Int32Array(slotCount + (slotCount >> 2));
    else this.starts.fill(UNTRIED);
    // Clients ask for scattered slots. If they wanted many last time, one pass through memory in order is far quicker.
    const sinceTick = from.newer?.tick ?? 0;
    if (this.plays * 2 > slotCount) {
      for (let slot = 0; slot < slotCount; slot++)
        if (changes.changedAt(this.clearance, slot) > sinceTick) this.note(slot);
    }
    this.plays = 0;
  }

  /** Codes an entity, or returns false if it is not of a draft's kind. Only its first decision depends on the client. */
  play(encoder: Encoder, odds: Model, slot: number, again: number): boolean {
    const start = this.starts[slot] || this.note(slot);
    if (start === UNFIT) return false;
    const { notes } = this.coder;
    notes[start] = (UNUSUAL_AT + again) * 2;
    encoder.play(odds, notes, start, notes[start - 1] ?? 0);
    this.plays++;
    return true;
  }

  private note(slot: number): number {
    const { coder, state, from, clearance } = this;
    let start = UNFIT;
    if (from.newer && state.sameMeta(slot, from.newer, clearance)) {
      const endAt = coder.length;
      coder.add(0);
      coder.add(0);
      this.hasText = false;
      this.entities.values(this, state, slot, from, clearance);
      coder.notes[endAt] = coder.length;
      if (!this.hasText) start = endAt + 1;
    }
    this.starts[slot] = start;
    return start;
  }
}

export class Drafts {
  private readonly clearance: number;
  private readonly changes: ChangeLog;
  private readonly drafts: Draft[] = [];
  private count = 0;

  constructor(changes: ChangeLog, clearance: number) {
    this.changes = changes;
    this.clearance = clearance;
  }

  /** Starts on another tick. */
  clear(): void {
    this.count = 0;
  }

  /** `state` is the tick's. */
  of(state: State, from: Baselines): Draft | undefined {
    if (!from.newer) return undefined;
    for (let index = 0; index < this.count; index++) {
      const draft = this.drafts[index];
      if (draft?.from.newer === from.newer && draft.from.older === from.older) return draft;
    }
    if (this.count === MOST_DRAFTS) return undefined;
    const draft = this.drafts[this.count] ?? new Draft(state, this.clearance);
    this.drafts[this.count++] = draft;
    draft.begin(state, from, this.changes);
    return draft;
  }
}

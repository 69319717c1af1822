import { CLEARANCE, type Schema } from "../sim/schema.ts";
import { State } from "../sim/state.ts";
import { TICKS_PER_SECOND } from "../sim/sync-settings.ts";
import { DeadReckoning } from "./dead-reckoning.ts";
import { StateHistory } from "./state-history.ts";

/** How long a snapshot can serve as a baseline. A client that is further behind gets a full state. */
export const BASELINE_TICKS = 4 * TICKS_PER_SECOND;

export interface Encoding {
  readonly bytes: Uint8Array;
  readonly bitLength: number;
}

/** The work of making snapshots that is done once for all of a match's clients. */
export class SnapshotSource {
  readonly history: StateHistory;
  /** The state last captured, as clients are told it. */
  current: State;
  /** For each slot, the last captured tick at which it was different from the one before. */
  readonly changedAt: number[] = [];
  /** Encodings of `current`, for clients that have the same baselines. */
  readonly encodings = new Map<number, Encoding>();
  /** In a filtered game, the same for each clearance below the owner's. A secret's change must not show as a delta. */
  private readonly changedBelow: number[][] = [[], [], []];
  private readonly reckoning: DeadReckoning | undefined;
  private currentHash: number | undefined;

  constructor(schema: Schema) {
    this.history = new StateHistory(schema);
    this.current = State.empty(schema);
    this.current.tick = -1;
    if (schema.reckons) this.reckoning = new DeadReckoning(schema);
  }

  get hash(): number {
    this.currentHash ??= this.current.hash("shared");
    return this.currentHash;
  }

  /** The last captured tick at which a slot changed, as far as a client with that clearance can tell. */
  changedFor(clearance: number, slot: number): number {
    return (this.changedBelow[clearance] ?? this.changedAt)[slot] ?? -1;
  }

  /** Call before sending snapshots of a tick. A second call in the same tick does nothing. */
  capture(truth: State): void {
    if (truth.tick === this.current.tick) return;
    const state = this.reckoning?.tell(truth, this.current) ?? truth;
    for (let slot = 0; slot < state.slotCount; slot++) {
      if (slot >= this.changedAt.length)
        for (const ticks of [this.changedAt, ...this.changedBelow]) ticks.push(-1);
      if (state.sameSlot(slot, this.current, "shared")) continue;
      this.changedAt[slot] = state.tick;
      if (state.schema.filtered) this.noteChange(state, slot);
    }
    this.history.dropBefore(state.tick - BASELINE_TICKS);
    this.current = this.history.save(state);
    this.currentHash = undefined;
    this.encodings.clear();
  }

  private noteChange(state: State, slot: number): void {
    let differs = false;
    for (let clearance: number = CLEARANCE.roster; clearance < CLEARANCE.owner; clearance++) {
      differs ||= !state.looksSame(slot, this.current, clearance);
      const ticks = this.changedBelow[clearance];
      if (differs && ticks) ticks[slot] = state.tick;
    }
  }
}

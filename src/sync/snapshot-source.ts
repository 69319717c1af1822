import type { Schema } from "../sim/schema.ts";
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

  /** Call before sending snapshots of a tick. A second call in the same tick does nothing. */
  capture(truth: State): void {
    if (truth.tick === this.current.tick) return;
    const state = this.reckoning?.tell(truth, this.current) ?? truth;
    for (let slot = 0; slot < state.slotCount; slot++) {
      const known = slot < this.changedAt.length;
      if (!state.sameSlot(slot, this.current, "shared")) this.changedAt[slot] = state.tick;
      else if (!known) this.changedAt[slot] = -1;
    }
    this.history.dropBefore(state.tick - BASELINE_TICKS);
    this.current = this.history.save(state);
    this.currentHash = undefined;
    this.encodings.clear();
  }
}

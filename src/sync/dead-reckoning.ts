import { META, type Schema } from "../sim/schema.ts";
import { State } from "../sim/state.ts";
import type { Lane } from "../wire/field.ts";

/**
 * Makes the state that clients are told from the true one. A field with a tolerance is reported as moving
 * in a straight line for as long as the truth stays near it, and snapshots leave out whatever moves so.
 * Speeds are whole words a tick, so any two snapshots on a line lead to exactly the next.
 *
 * It is done once for all clients, and a lost packet cannot make the host and a client disagree on the line.
 */
export class DeadReckoning {
  private readonly told: State;
  private readonly truthBefore: State;
  private readonly speeds: State;
  private readonly components: readonly { readonly index: number; readonly lanes: readonly Lane[] }[];

  constructor(schema: Schema) {
    this.told = State.empty(schema);
    this.truthBefore = State.empty(schema);
    this.speeds = State.empty(schema);
    this.components = schema.components
      .map(({ layout }, index) => ({ index, lanes: layout.lanes }))
      .filter(({ lanes }) => lanes.some(({ tolerance }) => tolerance));
  }

  /** `toldBefore` is what the last call returned. The result is good until the next call. */
  tell(truth: State, toldBefore: State): State {
    const { told, truthBefore } = this;
    told.copyFrom(truth);
    for (const { index, lanes } of this.components) {
      for (let slot = 0; slot < truth.slotCount; slot++) {
        if (!truth.has(slot, index)) continue;
        const goesOn =
          toldBefore.has(slot, index) &&
          toldBefore.keyOf(slot) === truth.keyOf(slot) &&
          toldBefore.metaOf(slot, META.teleports) === truth.metaOf(slot, META.teleports);
        if (goesOn) this.reckon(index, lanes, slot, toldBefore);
        else this.speeds.table(index).clearRow(slot);
      }
    }
    truthBefore.copyFrom(truth);
    return told;
  }

  private reckon(index: number, lanes: readonly Lane[], slot: number, toldBefore: State): void {
    const ticks = this.told.tick - toldBefore.tick;
    const at = this.speeds.table(index).reach(slot);
    const speeds = this.speeds.table(index).words;
    const words = this.told.table(index).words;
    const estimate = (word: number): number =>
      (toldBefore.table(index).words[word] ?? 0) + (speeds[word] ?? 0) * ticks;
    const moved = (word: number): number =>
      (words[word] ?? 0) - (this.truthBefore.table(index).words[word] ?? 0);

    const isNear = lanes.every(({ tolerance, min, max }, lane) => {
      if (!tolerance) return true;
      const guess = estimate(at + lane);
      return guess >= min && guess <= max && Math.abs(guess - (words[at + lane] ?? 0)) <= tolerance;
    });
    // What has come to rest is told exactly.
    const coasts = isNear && lanes.some(({ tolerance }, lane) => tolerance && moved(at + lane) !== 0);
    for (const [lane, { tolerance }] of lanes.entries()) {
      if (!tolerance) continue;
      if (coasts) words[at + lane] = estimate(at + lane);
      else speeds[at + lane] = Math.round(moved(at + lane) / ticks);
    }
  }
}

import type { State } from "../sim/state.ts";
import type { Words } from "../wire/field.ts";
import { BASELINE_TICKS } from "./codec/entity-coder.ts";

/** Copying one slot takes about as long as this many take in a copy of the whole. */
const SLOT_COST = 16;
/** A state that is older than this is rare, and is copied whole. */
const KEPT_TICKS = BASELINE_TICKS / 8;

/** Which slots the latest snapshots wrote. A client sees little of a large world, and need copy only that. */
export class TouchLog {
  private readonly touchedAt = new Map<number, number>();
  /** It knows all that changed after a snapshot of this tick or a later one. */
  private fromTick = Number.POSITIVE_INFINITY;

  /** Call before the `touch`es of a snapshot that lists `count` entities. It says whether they are wanted. */
  begin(state: State, count: number, isFull: boolean): boolean {
    const isSparse = !isFull && count * SLOT_COST < state.slotCount;
    this.fromTick = isSparse ? Math.max(this.fromTick, state.tick - KEPT_TICKS) : state.tick + 1;
    return isSparse;
  }

  touch(slot: number, tick: number): void {
    this.touchedAt.set(slot, tick);
  }

  /** Makes `target`, which is empty or as an earlier snapshot left it, a copy of the newest. */
  catchUp(target: State<Words>, newest: State): void {
    if (target.tick < this.fromTick) {
      target.copyFrom(newest);
      return;
    }
    this.touchedAt.forEach((tick, slot) => {
      if (tick > target.tick) target.copySlot(slot, newest, slot);
      else if (tick <= this.fromTick) this.touchedAt.delete(slot);
    });
    target.tick = newest.tick;
  }
}

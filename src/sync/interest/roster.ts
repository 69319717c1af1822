import { CLEARANCE, slotOfSeat } from "../../sim/schema.ts";
import { GONE } from "../codec/listing.ts";
import { hashOfEntity } from "../codec/view-hash.ts";
import type { SnapshotSource } from "../snapshot-source.ts";

/**
 * What every filtered client knows of the seats, worked out once for them all: who is playing, and the whole of a
 * player who is nowhere in particular. Its arrays are by slot.
 */
export class Roster {
  /** The least clearance that any client has, or `GONE` for an empty seat. */
  readonly clearances: Int8Array;
  /** When that, or what it shows, last changed. */
  readonly changedAt: Int32Array;
  /** The latest of those. */
  changedTick = -1;
  private readonly source: SnapshotSource;
  private ofTick = -1;
  private currentHash: number | undefined;

  constructor(source: SnapshotSource) {
    const length = slotOfSeat(source.current.schema.seatCount);
    this.source = source;
    this.clearances = new Int8Array(length).fill(GONE);
    this.changedAt = new Int32Array(length).fill(-1);
  }

  /** Its part of the hash of a client that knows no more. */
  get hash(): number {
    this.currentHash ??= this.clearances.reduce(
      (hash, clearance, slot) =>
        clearance === GONE ? hash : (hash + hashOfEntity(this.source.current, slot, clearance)) | 0,
      0,
    );
    return this.currentHash;
  }

  /** Catches up with the source's current state. */
  update(places: { isEverywhere(slot: number): boolean }): void {
    const { current, changes } = this.source;
    if (this.ofTick === current.tick) return;
    this.ofTick = current.tick;
    this.currentHash = undefined;
    const { clearances, changedAt } = this;
    for (let slot = slotOfSeat(0); slot < clearances.length; slot++) {
      const shown = places.isEverywhere(slot) ? CLEARANCE.all : CLEARANCE.roster;
      const clearance = current.isAlive(slot) ? shown : GONE;
      const tick = clearance === clearances[slot] ? changes.changedAt(shown, slot) : current.tick;
      clearances[slot] = clearance;
      changedAt[slot] = Math.max(changedAt[slot] ?? 0, tick);
      this.changedTick = Math.max(this.changedTick, tick);
    }
  }
}

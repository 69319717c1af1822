import { CLEARANCE, slotOfSeat } from "../../sim/schema.ts";
import { hashOfEntity } from "../codec/view-hash.ts";
import type { SnapshotSource } from "../snapshot-source.ts";

/** What every filtered client knows of the seats in a source's current state, worked out once for them all. */
export class Roster {
  private readonly source: SnapshotSource;
  private changed = { ofTick: -1, tick: -1 };
  private hashed = { ofTick: -1, hash: 0 };

  constructor(source: SnapshotSource) {
    this.source = source;
  }

  /** When any of it last changed. */
  get changedTick(): number {
    const { current, changes } = this.source;
    if (this.changed.ofTick !== current.tick) {
      let tick = -1;
      for (let seat = 0; seat < current.schema.seatCount; seat++)
        tick = Math.max(tick, changes.changedAt(CLEARANCE.roster, slotOfSeat(seat)));
      this.changed = { ofTick: current.tick, tick };
    }
    return this.changed.tick;
  }

  /** Its part of the hash of a client that perceives no player. */
  get hash(): number {
    const { current } = this.source;
    if (this.hashed.ofTick !== current.tick) {
      let hash = 0;
      for (let slot = slotOfSeat(0); slot < slotOfSeat(current.schema.seatCount); slot++)
        if (current.isAlive(slot)) hash = (hash + hashOfEntity(current, slot, CLEARANCE.roster)) | 0;
      this.hashed = { ofTick: current.tick, hash };
    }
    return this.hashed.hash;
  }
}

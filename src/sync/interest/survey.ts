import { MAX_SLOTS } from "../../sim/entity.ts";
import { GONE } from "../codec/listing.ts";

/** The distance of the client's own entities, which never wait. */
export const OWN = -1;

/** What one client perceives in one tick, by slot. Its outlook takes it all, which leaves it empty for the next client. */
export class Survey {
  /** Only the first `count` are in use. */
  readonly slots = new Int32Array(MAX_SLOTS);
  count = 0;
  /** From the nearest focus. It is 0 for a slot that was taken and not perceived. */
  readonly distances = new Float32Array(MAX_SLOTS);
  /** 1 for the slots that the client perceived in its last survey, which was of `lastTick`. */
  readonly known = new Uint8Array(MAX_SLOTS);
  lastTick = -1;
  private readonly clearances = new Int8Array(MAX_SLOTS).fill(GONE);

  /** Where an entity is added twice, the first clearance and the least distance count. */
  add(slot: number, clearance: number, distance: number): void {
    if (this.clearances[slot] === GONE) {
      this.clearances[slot] = clearance;
      this.distances[slot] = distance;
      this.slots[this.count++] = slot;
    } else if (distance < (this.distances[slot] ?? 0)) this.distances[slot] = distance;
  }

  has(slot: number): boolean {
    return this.clearances[slot] !== GONE;
  }

  /** Returns a slot's clearance, and forgets it. */
  take(slot: number): number {
    const clearance = this.clearances[slot] ?? GONE;
    this.clearances[slot] = GONE;
    this.known[slot] = 0;
    if (clearance === GONE) this.distances[slot] = 0;
    return clearance;
  }

  /** A game's exception can cut a survey short. What that leaves must not reach the next client. */
  clear(): void {
    this.clearances.fill(GONE);
    this.known.fill(0);
    this.count = 0;
  }
}

import { CLEARANCE } from "../../sim/schema.ts";

/** The clearance of an entity that the client must forget. */
export const GONE = -1;
/** The distance of the client's own entities, which never wait. */
export const OWN = -1;

/** One slot that a client is told of, or was until lately. */
export class Sighting {
  readonly slot: number;
  /** What snapshots call it. These stay small however large the world is, which slots do not. */
  readonly handle: number;
  clearance = GONE;
  /** When `clearance` last changed. No earlier snapshot can be its baseline. */
  sinceTick = 0;
  /** The entity that was last perceived there. */
  key = 0;
  /** From the nearest focus. */
  distance = 0;
  surveyedTick = -1;
  /** Snapshots in a row that had no room for it. */
  waits = 0;
  /** What it took when last written. It is 0 if there was nothing to say. */
  bits = 0;
  postponed = false;

  constructor(slot: number, handle: number) {
    this.slot = slot;
    this.handle = handle;
  }
}

const byHandle = (a: Sighting, b: Sighting): number => a.handle - b.handle;

/** What one client perceives. A survey is `add` for each entity, and then `settle`. */
export class Outlook {
  /** In order of handle. */
  sightings: Sighting[] = [];
  private readonly bySlot = new Map<number, Sighting>();
  /** Handles whose sighting the client is known to have forgotten, highest first. */
  private readonly spareHandles: number[] = [];
  private isSorted = true;

  /** Whether the last survey, or this one, perceived that entity. */
  knows(slot: number, key: number): boolean {
    const sighting = this.bySlot.get(slot);
    return sighting?.key === key && sighting.clearance > CLEARANCE.roster;
  }

  /** Where an entity is added twice in a survey, the first clearance and the least distance count. */
  add(slot: number, key: number, clearance: number, distance: number, tick: number): void {
    let sighting = this.bySlot.get(slot);
    if (!sighting) {
      sighting = new Sighting(slot, this.spareHandles.pop() ?? this.sightings.length);
      this.bySlot.set(slot, sighting);
      this.sightings.push(sighting);
      this.isSorted = false;
    }
    if (sighting.surveyedTick === tick) {
      sighting.distance = Math.min(sighting.distance, distance);
      return;
    }
    if (sighting.clearance !== clearance) sighting.sinceTick = tick;
    sighting.clearance = clearance;
    sighting.key = key;
    sighting.distance = distance;
    sighting.surveyedTick = tick;
  }

  /** `ackedTick` gives the newest snapshot that is known to have brought the client a slot. */
  settle(tick: number, ackedTick: (slot: number) => number): void {
    let kept = 0;
    for (const sighting of this.sightings) {
      if (sighting.surveyedTick !== tick && sighting.clearance !== GONE) {
        sighting.clearance = GONE;
        sighting.sinceTick = tick;
        sighting.distance = 0;
      }
      if (sighting.clearance === GONE && ackedTick(sighting.slot) >= sighting.sinceTick) {
        this.bySlot.delete(sighting.slot);
        this.spareHandles.push(sighting.handle);
      } else this.sightings[kept++] = sighting;
    }
    if (kept < this.sightings.length) this.spareHandles.sort((a, b) => b - a);
    this.sightings.length = kept;
    if (!this.isSorted) this.sightings.sort(byHandle);
    this.isSorted = true;
  }
}

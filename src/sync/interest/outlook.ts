import { CLEARANCE, slotOfSeat } from "../../sim/schema.ts";
import { GONE } from "../codec/listing.ts";
import type { Holdings } from "../holdings.ts";
import type { SnapshotSource } from "../snapshot-source.ts";
import type { Roster } from "./roster.ts";
import type { Survey } from "./survey.ts";

/** The words of one handle's row. `sinceTick` is when `clearance` last changed: no earlier snapshot can be its baseline. */
export const SIGHTING = { slot: 0, clearance: 1, sinceTick: 2, isActive: 3 } as const;
export const SIGHTING_WORDS = 4;

const ascending = (a: number, b: number): number => a - b;

/**
 * The slots that one client is told of, or was until lately, by the handles that its snapshots call them. Handles stay
 * small however large the world is, which slots do not. Those of the root and the seats are their slots.
 *
 * A seat that is known no better than the roster tells everyone is left out of `active`
 * until it changes, or each snapshot would take time for every player in the room.
 */
export class Outlook {
  rows: Int32Array;
  /** The handles that need looking at, in order. */
  readonly active: number[] = [];
  private readonly source: SnapshotSource;
  private readonly roster: Roster;
  private readonly holdings: Holdings;
  private readonly firstFree: number;
  /** Handles whose entity the client is known to have forgotten, highest first. */
  private readonly spareHandles: number[] = [];
  private handleCount: number;
  private surveyedTick = -1;

  constructor(source: SnapshotSource, roster: Roster, holdings: Holdings) {
    this.roster = roster;
    this.source = source;
    this.holdings = holdings;
    this.firstFree = this.handleCount = slotOfSeat(source.current.schema.seatCount);
    this.rows = new Int32Array((this.firstFree + 64) * SIGHTING_WORDS);
    for (let slot = 0; slot < this.firstFree; slot++) this.assign(slot, slot);
  }

  /** The clearance that a slot has even if it is not perceived. */
  leastOf(slot: number): number {
    return slot < this.firstFree ? (this.roster.clearances[slot] ?? GONE) : GONE;
  }

  /** Tells a survey that is about to be made what was perceived in the last. */
  prepare(survey: Survey): void {
    const { rows } = this;
    survey.lastTick = this.surveyedTick;
    for (const handle of this.active) {
      const at = handle * SIGHTING_WORDS;
      if ((rows[at + SIGHTING.clearance] ?? GONE) > CLEARANCE.roster)
        survey.known[rows[at + SIGHTING.slot] ?? 0] = 1;
    }
  }

  /** Takes in the survey, and the roster's news. */
  settle(survey: Survey): void {
    const { active, source, roster, firstFree, surveyedTick } = this;
    const { current } = source;
    const count = active.length;
    const isFull = this.holdings.usual.newer < 0;
    for (let slot = slotOfSeat(0); (isFull || roster.changedTick > surveyedTick) && slot < firstFree; slot++)
      if (isFull ? current.isAlive(slot) : (roster.changedAt[slot] ?? 0) > surveyedTick) this.activate(slot);
    let isSorted = active.length === count;
    let kept = 0;
    let found = 0;
    for (const handle of active) {
      const clearance = survey.take(this.rows[handle * SIGHTING_WORDS + SIGHTING.slot] ?? 0);
      if (clearance !== GONE) found++;
      if (this.update(handle, clearance)) active[kept++] = handle;
    }
    if (kept < active.length) {
      active.length = kept;
      this.spareHandles.sort((a, b) => b - a);
    }
    if (found < survey.count) {
      this.admit(survey);
      isSorted = false;
    }
    if (!isSorted) active.sort(ascending);
    survey.count = 0;
    this.surveyedTick = current.tick;
  }

  /** Gives handles to what is left of a survey. They go in order of slot, so as to say nothing of what was not seen. */
  private admit(survey: Survey): void {
    const slots: number[] = [];
    for (let index = 0; index < survey.count; index++) {
      const slot = survey.slots[index] ?? 0;
      if (survey.has(slot)) slots.push(slot);
    }
    for (const slot of slots.sort(ascending)) {
      const handle = slot < this.firstFree ? slot : (this.spareHandles.pop() ?? this.handleCount++);
      if (handle >= this.firstFree) this.assign(handle, slot);
      this.activate(handle);
      this.update(handle, survey.take(slot));
    }
  }

  /** Returns whether the handle stays active. */
  private update(handle: number, surveyed: number): boolean {
    const { rows } = this;
    const at = handle * SIGHTING_WORDS;
    if (surveyed !== GONE && surveyed === rows[at + SIGHTING.clearance]) return true;
    const { current, changes } = this.source;
    const slot = rows[at + SIGHTING.slot] ?? 0;
    const clearance = surveyed === GONE ? this.leastOf(slot) : surveyed;
    if (clearance !== rows[at + SIGHTING.clearance]) {
      rows[at + SIGHTING.clearance] = clearance;
      rows[at + SIGHTING.sinceTick] = current.tick;
      return true;
    }
    const changedAt = clearance === GONE ? 0 : changes.changedAt(clearance, slot);
    if (this.holdings.of(slot).newer < Math.max(changedAt, rows[at + SIGHTING.sinceTick] ?? 0)) return true;
    rows[at + SIGHTING.isActive] = 0;
    if (handle >= this.firstFree) this.spareHandles.push(handle);
    return false;
  }

  private activate(handle: number): void {
    const at = handle * SIGHTING_WORDS + SIGHTING.isActive;
    if (this.rows[at] === 0) this.active.push(handle);
    this.rows[at] = 1;
  }

  private assign(handle: number, slot: number): void {
    const at = handle * SIGHTING_WORDS;
    if (at >= this.rows.length) {
      const grown = new Int32Array(this.rows.length * 2);
      grown.set(this.rows);
      this.rows = grown;
    }
    this.rows[at + SIGHTING.slot] = slot;
    this.rows[at + SIGHTING.clearance] = GONE;
  }
}

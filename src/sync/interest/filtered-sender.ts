import { type Entry, GONE, type Listing } from "../codec/listing.ts";
import { hashOfEntity } from "../codec/view-hash.ts";
import { DeltaSender } from "../delta-sender.ts";
import { type Held, NOTHING } from "../holdings.ts";
import type { SnapshotSource } from "../snapshot-source.ts";
import { Outlook, SIGHTING, SIGHTING_WORDS } from "./outlook.ts";
import type { Perception } from "./perception.ts";
import type { Roster } from "./roster.ts";
import { OWN, Survey } from "./survey.ts";

let sharedSurvey: Survey | undefined;

/** Sends a client only what its seats perceive, and of each entity only what they have the clearance for. */
export class FilteredSender extends DeltaSender {
  private readonly perception: Perception;
  private readonly roster: Roster;
  /** Its seats, each plus one. */
  private readonly owners: readonly number[];
  private readonly outlook: Outlook;
  /** The handles for which the last snapshot had no room, each with how many in a row had none. */
  private waits = new Map<number, number>();
  private waitedBefore = new Map<number, number>();

  constructor(source: SnapshotSource, perception: Perception, roster: Roster, seats: readonly number[]) {
    super(source);
    this.perception = perception;
    this.roster = roster;
    this.owners = seats.map((seat) => seat + 1);
    this.outlook = new Outlook(source, roster, this.holdings);
  }

  protected list(listing: Listing): void {
    const { outlook, holdings } = this;
    const { changes } = this.source;
    const { distances } = this.survey();
    const { rows } = outlook;
    const isFull = holdings.usual.newer < 0;
    const hasWaits = this.waits.size > 0;
    for (const handle of outlook.active) {
      const at = handle * SIGHTING_WORDS;
      const slot = rows[at + SIGHTING.slot] ?? 0;
      const clearance = rows[at + SIGHTING.clearance] ?? GONE;
      const held = usable(holdings.of(slot), rows[at + SIGHTING.sinceTick] ?? 0);
      if (clearance === GONE ? isFull : held !== NOTHING && changes.changedAt(clearance, slot) <= held.newer)
        continue;
      const distance = distances[slot] ?? 0;
      // Nearer things go first, and waiting brings anything to the front in the end.
      const rank =
        distance === OWN ? OWN : (distance + 1) / (hasWaits ? (this.waits.get(handle) ?? 0) + 1 : 1);
      listing.add(handle, slot, clearance, held === holdings.usual ? undefined : held, rank);
    }
    if (this.waitedBefore.size > 0) this.waitedBefore.clear();
    if (hasWaits) [this.waits, this.waitedBefore] = [this.waitedBefore, this.waits];
  }

  protected postpone(entries: readonly Entry[]): void {
    for (const { name } of entries) this.waits.set(name, (this.waitedBefore.get(name) ?? 0) + 1);
  }

  protected hash(): number {
    const { current } = this.source;
    const { outlook } = this;
    let { hash } = this.roster;
    for (const handle of outlook.active) {
      const slot = outlook.rows[handle * SIGHTING_WORDS + SIGHTING.slot] ?? 0;
      const clearance = outlook.rows[handle * SIGHTING_WORDS + SIGHTING.clearance] ?? GONE;
      const least = outlook.leastOf(slot);
      if (clearance === least) continue;
      hash = (hash + hashOfEntity(current, slot, clearance)) | 0;
      if (least !== GONE) hash = (hash - hashOfEntity(current, slot, least)) | 0;
    }
    return hash;
  }

  /** Brings the outlook up to date. The distances of what it holds are good until the next survey. */
  private survey(): Survey {
    sharedSurvey ??= new Survey();
    const survey = sharedSurvey;
    try {
      this.outlook.prepare(survey);
      this.perception.survey(survey, this.owners);
      this.roster.update(this.perception);
      this.outlook.settle(survey);
    } catch (error) {
      survey.clear();
      throw error;
    }
    return survey;
  }
}

/** The client's snapshots from before its clearance changed hold something else than the source's of those ticks. */
function usable(held: Held, sinceTick: number): Held {
  if (held.older >= sinceTick) return held;
  if (held.newer < sinceTick) return NOTHING;
  return held.older < 0 ? held : { newer: held.newer, older: -1 };
}

import { CLEARANCE } from "../sim/schema.ts";
import type { Encoding } from "./codec/encoding.ts";
import type { Lessons } from "./codec/lessons.ts";
import { type Entry, GONE, type Listing } from "./codec/listing.ts";
import { DeltaSender } from "./delta-sender.ts";

/** Sends a client the whole world. Clients that hold the same baselines share one encoding. */
export class SnapshotSender extends DeltaSender {
  /** The entity that has waited longest for room. It and those after it go first in the next snapshot. */
  private firstSlot = 0;

  protected override encode(learnt: Lessons | undefined, budgetBits: number): Encoding {
    const { shared, current } = this.source;
    const { usual, lagging } = this.holdings;
    // One that has snapshots on their way has learnt from others than its peers have.
    const isInStep = usual.newer === this.writtenTick || usual.newer < 0;
    if (!isInStep || lagging.size > 0) return super.encode(learnt, budgetBits);

    const lessons = shared.mustForget(usual.newer, current.tick) ? undefined : learnt;
    const found = shared.find(usual, lessons, current.tick);
    if (found) return found.mostBits <= budgetBits ? found : super.encode(lessons, budgetBits);
    const encoding = super.encode(lessons, budgetBits, shared.blank);
    if (this.deferred.length === 0) shared.offerBlank();
    return encoding;
  }

  protected list(listing: Listing): void {
    const { current, changes } = this.source;
    const { holdings, firstSlot } = this;
    const { slotCount } = current;
    const isFull = holdings.usual.newer < 0;
    for (let slot = 0; slot < slotCount; slot++) {
      const held = holdings.of(slot);
      if (isFull ? !current.isAlive(slot) : changes.changedAt(CLEARANCE.owner, slot) <= held.newer) continue;
      const rank = slot < firstSlot ? slot + slotCount : slot;
      const clearance = current.isAlive(slot) ? CLEARANCE.owner : GONE;
      listing.add(slot, slot, clearance, held === holdings.usual ? undefined : held, rank);
    }
  }

  protected hash(): number {
    return this.source.hash;
  }

  protected postpone(entries: readonly Entry[]): void {
    let first = entries[0];
    for (const entry of entries) if (first && entry.rank < first.rank) first = entry;
    this.firstSlot = first?.slot ?? 0;
  }
}

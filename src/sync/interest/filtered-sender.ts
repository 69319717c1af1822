import { TICKS_PER_SECOND } from "../../sim/sync-settings.ts";
import { BitWriter } from "../../wire/bit-writer.ts";
import { finishHash } from "../../wire/hash.ts";
import { type Contents, DeltaSender, TRAILER_BYTES } from "../delta-sender.ts";
import { type Baselines, writeAbsence, writeEntity } from "../entity-codec.ts";
import { type Held, NOTHING, SLOT_ORDER, writeBaselines } from "../holdings.ts";
import type { SnapshotSource } from "../snapshot-source.ts";
import { GONE, Outlook, OWN, type Sighting } from "./outlook.ts";
import type { Perception } from "./perception.ts";

const scratch = new BitWriter();

/** Lower goes first. Waiting brings anything to the front in the end. */
const rankOf = ({ distance, waits }: Sighting): number => (distance + 1) / (waits + 1);

/** Sends a client only what its seats perceive, and of each entity only what they have the clearance for. */
export class FilteredSender extends DeltaSender {
  private readonly perception: Perception;
  private readonly seats: readonly number[];
  private readonly outlook = new Outlook();

  constructor(source: SnapshotSource, perception: Perception, seats: readonly number[]) {
    super(source);
    this.perception = perception;
    this.seats = seats;
  }

  protected writeDelta(writer: BitWriter, budgetBytes: number, contents: Contents): void {
    const { outlook, holdings } = this;
    const { tick, schema } = this.source.current;
    this.perception.survey(outlook, this.seats);
    outlook.settle(tick, (slot) => holdings.of(slot).newer);

    const excessBits = (): number => scratch.bitLength + (TRAILER_BYTES - budgetBytes) * 8;
    const coasts = schema.reckons && holdings.usual !== NOTHING;
    for (const sighting of outlook.sightings) sighting.postponed = false;
    this.encode(coasts, contents);
    // In a coasting snapshot, what is left out has moved on; so one that must defer cannot coast.
    if (coasts && excessBits() > 0) this.encode(false, contents);
    if (excessBits() > 0) {
      const queue = outlook.sightings.filter(({ bits, distance }) => bits > 0 && distance !== OWN);
      queue.sort((a, b) => rankOf(a) - rankOf(b));
      // The first always goes, or one entity that is larger than the budget would never be sent.
      while (excessBits() > 0 && queue.length > 1) {
        for (let excess = excessBits(); excess > 0 && queue.length > 1; ) {
          const last = queue.pop();
          if (last) last.postponed = true;
          excess -= last?.bits ?? 0;
        }
        this.encode(false, contents);
      }
    }
    for (const sighting of outlook.sightings) sighting.waits = sighting.postponed ? sighting.waits + 1 : 0;

    writer.appendWriter(scratch);
    if (writer.flag(contents.deferred.length === 0 && tick % TICKS_PER_SECOND === 0))
      writer.bits(this.hash(), 32);
  }

  /** Fills `scratch` with all but the hash. */
  private encode(coasts: boolean, contents: Contents): void {
    const { source, holdings } = this;
    contents.defined.length = contents.deferred.length = 0;
    scratch.rewind(0);
    const usual = writeBaselines(scratch, source, holdings.usual);
    scratch.flag(holdings.lagging.size > 0);
    if (source.current.schema.reckons) scratch.flag(coasts);

    let next = 0;
    for (const sighting of this.outlook.sightings) {
      const mark = scratch.bitLength;
      if (sighting.postponed) contents.deferred.push(sighting.slot);
      else if (this.writeIfNews(sighting, next, usual, coasts, contents)) next = sighting.handle + 1;
      sighting.bits = scratch.bitLength - mark;
    }
    scratch.flag(false);
  }

  private writeIfNews(
    sighting: Sighting,
    next: number,
    usual: Baselines,
    coasts: boolean,
    { texts }: Contents,
  ): boolean {
    const { source, holdings } = this;
    const { slot, handle, clearance } = sighting;
    const held = this.usableBaselines(sighting);
    const isUsual = held === holdings.usual;
    if (clearance === GONE) {
      if (!usual.newer) return false;
    } else if (held !== NOTHING && (isUsual || !coasts)) {
      const since = coasts ? (usual.older?.tick ?? held.newer) : held.newer;
      if (source.changedFor(clearance, slot) <= since) return false;
    }

    const mark = scratch.bitLength;
    scratch.flag(true);
    scratch.unsigned(handle - next);
    const from = scratch.flag(!isUsual) ? writeBaselines(scratch, source, held) : usual;
    if (!from.newer) scratch.unsigned(slot, SLOT_ORDER);
    if (clearance === GONE) writeAbsence(scratch);
    else if (!writeEntity(scratch, source.current, slot, from, texts, clearance) && coasts && isUsual) {
      scratch.rewind(mark);
      return false;
    }
    return true;
  }

  /** The client's snapshots from before its clearance changed hold something else than the source's of those ticks. */
  private usableBaselines({ slot, sinceTick }: Sighting): Held {
    const held = this.holdings.of(slot);
    if (held.newer < sinceTick) return NOTHING;
    return held.older >= 0 && held.older < sinceTick ? { newer: held.newer, older: -1 } : held;
  }

  private hash(): number {
    const { current } = this.source;
    let hash = current.tick;
    for (const { slot, clearance } of this.outlook.sightings.toSorted((a, b) => a.slot - b.slot)) {
      if (clearance !== GONE) hash = current.mixSlot(hash, slot, "shared", clearance);
    }
    return finishHash(hash);
  }
}

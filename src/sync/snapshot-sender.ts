import { MAX_SLOTS } from "../sim/entity.ts";
import { TICKS_PER_SECOND } from "../sim/sync-settings.ts";
import { BitWriter } from "../wire/bit-writer.ts";
import { type Contents, DeltaSender, TRAILER_BYTES } from "./delta-sender.ts";
import { writeEntity } from "./entity-codec.ts";
import { NOTHING, writeBaselines } from "./holdings.ts";
import { BASELINE_TICKS } from "./snapshot-source.ts";

const scratch = new BitWriter();

/** Sends a client the whole world. Clients that hold the same baselines share one encoding. */
export class SnapshotSender extends DeltaSender {
  /** The entity that has waited longest for room. The next snapshot starts with it. */
  private firstSlot = 0;

  protected writeDelta(writer: BitWriter, budgetBytes: number, contents: Contents): void {
    const { source } = this;
    const { usual, lagging } = this.holdings;
    const { defined, deferred } = contents;
    const age = (then: number): number => Math.min(source.current.tick - then, BASELINE_TICKS + 1);
    const key = age(usual.newer) * 1024 + age(usual.older);
    const shareable = usual !== NOTHING && lagging.size === 0;
    const shared = shareable ? source.encodings.get(key) : undefined;
    if (shared && shared.bytes.length <= budgetBytes) {
      writer.append(shared.bytes, shared.bitLength);
    } else {
      const coasts = shareable && source.current.schema.reckons;
      this.encode(budgetBytes, coasts, contents);
      // In a coasting snapshot, what is left out has moved on; so one that must defer cannot coast.
      if (coasts && deferred.length > 0) {
        defined.length = deferred.length = 0;
        this.encode(budgetBytes, false, contents);
      }
      writer.appendWriter(scratch);
      if (shareable && !contents.usesStrings && deferred.length === 0) {
        source.encodings.set(key, { bytes: scratch.toBytes(), bitLength: scratch.bitLength });
      }
    }
    this.firstSlot = deferred[0] ?? 0;
  }

  /** Fills `scratch`. */
  private encode(budgetBytes: number, coasts: boolean, { defined, deferred, texts }: Contents): void {
    const { source } = this;
    const { usual: held, lagging } = this.holdings;
    const { current, changedAt } = source;
    scratch.rewind(0);
    const usual = writeBaselines(scratch, source, held);
    const mixed = scratch.flag(lagging.size > 0);
    if (current.schema.reckons) scratch.flag(coasts);
    const since = coasts ? (usual.older?.tick ?? held.newer) : held.newer;

    let next = 0;
    let written = 0;
    for (let turn = 0; turn < current.slotCount; turn++) {
      const slot = (this.firstSlot + turn) % current.slotCount;
      const own = mixed ? lagging.get(slot) : undefined;
      const changed = usual.newer ? (changedAt[slot] ?? -1) > (own?.newer ?? since) : current.isAlive(slot);
      if (!changed) continue;
      if (deferred.length > 0) {
        deferred.push(slot);
        continue;
      }
      const mark = scratch.bitLength;
      const definedMark = defined.length;
      scratch.flag(true);
      scratch.unsigned((slot - next + MAX_SLOTS) % MAX_SLOTS);
      if (mixed) scratch.flag(own !== undefined);
      const differs = writeEntity(
        scratch,
        current,
        slot,
        own ? writeBaselines(scratch, source, own) : usual,
        texts,
      );
      if (coasts && !differs) {
        scratch.rewind(mark);
        continue;
      }
      if (written++ > 0 && scratch.byteLength + TRAILER_BYTES > budgetBytes) {
        scratch.rewind(mark);
        defined.length = definedMark;
        deferred.push(slot);
      }
      next = slot + 1;
    }
    scratch.flag(false);
    if (scratch.flag(deferred.length === 0 && current.tick % TICKS_PER_SECOND === 0))
      scratch.bits(source.hash, 32);
  }
}

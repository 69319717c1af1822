import { MAX_SLOTS } from "../sim/entity.ts";
import { TICKS_PER_SECOND } from "../sim/sync-settings.ts";
import { BitWriter } from "../wire/bit-writer.ts";
import { type StringEntry, StringSender } from "../wire/string-table.ts";
import { type Baselines, writeEntity } from "./entity-codec.ts";
import { BASELINE_TICKS, type SnapshotSource } from "./snapshot-source.ts";

/** The ticks of the two newest acknowledged snapshots that held an entity, or −1. */
interface Held {
  readonly newer: number;
  readonly older: number;
}

const NOTHING: Held = { newer: -1, older: -1 };
export const AGE_ORDER = 2;
/** The end mark and the hash. */
const TRAILER_BYTES = 5;

const scratch = new BitWriter();

/**
 * Writes one client's snapshots, each as the differences from what that client is known to hold.
 * Nothing is ever sent again: a lost change simply stays in the differences until it is acknowledged.
 */
export class SnapshotSender {
  private readonly source: SnapshotSource;
  private held = NOTHING;
  /** Entities that did not fit into an acknowledged snapshot, and so have older baselines than the rest. */
  private lagging = new Map<number, Held>();
  private strings = new StringSender();
  /** The entity that has waited longest for room. The next snapshot starts with it. */
  private firstSlot = 0;

  constructor(source: SnapshotSource) {
    this.source = source;
  }

  /** The newest tick that the client is known to hold, or −1. */
  get ackedTick(): number {
    return this.held.newer;
  }

  /** Whether the next snapshot will be a full state. */
  get startsOver(): boolean {
    return this.source.history.at(this.held.newer) === undefined;
  }

  /** Forgets what the client holds, and ignores acknowledgements of what was sent before. */
  reset(): void {
    this.held = NOTHING;
    this.lagging = new Map();
    this.strings = new StringSender();
  }

  /**
   * Writes the source's current state, and returns what to call if it arrives. Entities that would pass
   * `budgetBytes` wait for the next snapshot; a full state ignores the budget.
   */
  write(writer: BitWriter, budgetBytes = Number.POSITIVE_INFINITY): () => void {
    const { source, strings } = this;
    const { tick } = source.current;
    if (this.startsOver) {
      this.held = NOTHING;
      this.lagging.clear();
    }
    const defined: StringEntry[] = [];
    const deferred: number[] = [];
    const age = (then: number): number => Math.min(tick - then, BASELINE_TICKS + 1);
    const key = age(this.held.newer) * 1024 + age(this.held.older);
    const full = this.held === NOTHING;
    const shareable = !full && this.lagging.size === 0;
    const shared = shareable ? source.encodings.get(key) : undefined;
    if (shared && shared.bytes.length <= budgetBytes) {
      writer.append(shared.bytes, shared.bitLength);
    } else {
      const budget = full ? Number.POSITIVE_INFINITY : budgetBytes;
      const coasts = shareable && source.current.schema.reckons;
      let usedStrings = this.encode(budget, coasts, defined, deferred);
      // In a coasting snapshot, what is left out has moved on; so one that must defer cannot coast.
      if (coasts && deferred.length > 0) {
        defined.length = deferred.length = 0;
        usedStrings = this.encode(budget, false, defined, deferred);
      }
      writer.appendWriter(scratch);
      if (shareable && !usedStrings && deferred.length === 0) {
        source.encodings.set(key, { bytes: scratch.toBytes(), bitLength: scratch.bitLength });
      }
    }
    this.firstSlot = deferred[0] ?? 0;
    return () => {
      if (strings !== this.strings) return;
      strings.acknowledge(defined);
      this.acknowledge(tick, deferred);
    };
  }

  /** Fills `scratch`, and returns whether it holds anything from this client's string table. */
  private encode(budgetBytes: number, coasts: boolean, defined: StringEntry[], deferred: number[]): boolean {
    const { source, lagging } = this;
    const { current, changedAt } = source;
    let usedStrings = false;
    const texts = {
      write: (writer: BitWriter, text: string): void => {
        usedStrings = true;
        this.strings.write(writer, text, defined);
      },
    };
    scratch.rewind(0);
    const usual = this.writeBaselines(this.held);
    const mixed = scratch.flag(lagging.size > 0);
    if (current.schema.reckons) scratch.flag(coasts);
    const since = coasts ? (usual.older?.tick ?? this.held.newer) : this.held.newer;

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
      const differs = writeEntity(scratch, current, slot, own ? this.writeBaselines(own) : usual, texts);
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
    return usedStrings;
  }

  private writeBaselines(held: Held): Baselines {
    const { history, current } = this.source;
    const newer = history.at(held.newer);
    const older = newer && history.at(held.older);
    scratch.unsigned(newer ? current.tick - newer.tick : 0, AGE_ORDER);
    if (newer) scratch.unsigned(older ? newer.tick - older.tick : 0, AGE_ORDER);
    return { newer, older };
  }

  private acknowledge(tick: number, deferred: readonly number[]): void {
    if (tick <= this.held.newer) return;
    // A deferred entity has no baseline when all that came before this snapshot has been forgotten.
    if (deferred.length > 0 && this.held === NOTHING) return;
    if (deferred.length > 0 || this.lagging.size > 0) {
      const lagging = new Map<number, Held>();
      for (const [slot, { newer }] of this.lagging) {
        if (newer !== this.held.newer) lagging.set(slot, { newer: tick, older: newer });
      }
      for (const slot of deferred) lagging.set(slot, this.lagging.get(slot) ?? this.held);
      this.lagging = lagging;
    }
    this.held = { newer: tick, older: this.held.newer };
  }
}

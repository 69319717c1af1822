import { MAX_SLOTS } from "../sim/entity.ts";
import type { Schema } from "../sim/schema.ts";
import { State } from "../sim/state.ts";
import { type BitReader, WireError } from "../wire/bit-reader.ts";
import { StringReceiver } from "../wire/string-table.ts";
import type { ByteMeter } from "./byte-meter.ts";
import { type Baselines, readEntity } from "./entity-codec.ts";
import { AGE_ORDER, SLOT_ORDER } from "./holdings.ts";
import { BASELINE_TICKS } from "./snapshot-source.ts";
import { StateHistory } from "./state-history.ts";

/** Reads what a `DeltaSender` wrote. */
export class SnapshotReceiver {
  /** Snapshots that decoded to something other than the host's hash. */
  desyncs = 0;
  /** Set it to learn where the bits go. */
  meter: ByteMeter | undefined;
  private readonly history: StateHistory;
  private readonly nothing: State;
  private readonly strings = new StringReceiver();
  /** In a filtered game, by handle. */
  private readonly slots = new Map<number, number>();

  constructor(schema: Schema) {
    this.history = new StateHistory(schema);
    this.nothing = State.empty(schema);
  }

  /** The host's state as last heard. It is good until the next `read`. */
  get newest(): State | undefined {
    return this.history.newest;
  }

  /** Returns the state at `tick`, or undefined when a newer one has been read already. */
  read(reader: BitReader, tick: number): State | undefined {
    const { history, newest } = this;
    if (newest && tick < newest.tick) return undefined;
    const { bitsLeft } = reader;
    const usual = this.readBaselines(reader, tick);
    // A tick comes twice only as a full state, which fills in whatever the first had no room for.
    if (usual.newer && tick === newest?.tick) return undefined;
    const mixed = reader.flag();
    const { reckons, filtered } = this.nothing.schema;
    const coasts = reckons && reader.flag();

    // An entity that is not listed has not changed since a state we hold, so the newest has it right.
    const state = history.save(usual.newer && newest ? newest : this.nothing, tick);
    // When the snapshot coasts, it is instead wherever the baselines lead.
    for (let slot = 0; coasts && slot < state.slotCount; slot++)
      readEntity(undefined, state, slot, usual, this.strings);
    for (let next = 0; reader.flag(); ) {
      const name = (next + reader.atMost(MAX_SLOTS - 1, "a slot")) % MAX_SLOTS;
      const from = (mixed || filtered) && reader.flag() ? this.readBaselines(reader, tick) : usual;
      readEntity(
        reader,
        state,
        filtered ? this.readSlot(reader, name, from) : name,
        from,
        this.strings,
        this.meter,
      );
      next = name + 1;
    }
    if (reader.flag() && reader.bits(32) !== state.hash("shared")) this.desyncs++;
    if (this.meter) {
      this.meter.snapshots++;
      this.meter.bits += bitsLeft - reader.bitsLeft;
    }

    const oldestInUse = mixed ? undefined : (usual.older ?? usual.newer);
    history.dropBefore(oldestInUse?.tick ?? tick - BASELINE_TICKS);
    return state;
  }

  /** An entity that has no baseline says which slot its handle stands for from now on. */
  private readSlot(reader: BitReader, handle: number, { newer }: Baselines): number {
    const slot = newer ? this.slots.get(handle) : reader.unsigned(SLOT_ORDER);
    if (slot === undefined || slot >= MAX_SLOTS) throw new WireError(`handle ${handle} stands for no slot`);
    this.slots.set(handle, slot);
    return slot;
  }

  private readBaselines(reader: BitReader, tick: number): Baselines {
    const newer = this.readBaseline(reader, tick);
    return { newer, older: newer && this.readBaseline(reader, newer.tick) };
  }

  private readBaseline(reader: BitReader, after: number): State | undefined {
    const age = reader.unsigned(AGE_ORDER);
    if (age === 0) return undefined;
    const state = this.history.at(after - age);
    if (!state) throw new WireError(`a snapshot builds on tick ${after - age}, which was never received`);
    return state;
  }
}

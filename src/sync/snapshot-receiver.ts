import { MAX_SLOTS } from "../sim/entity.ts";
import { CLEARANCE, META, type Schema } from "../sim/schema.ts";
import { State } from "../sim/state.ts";
import { type BitReader, WireError } from "../wire/bit-reader.ts";
import { readTail } from "../wire/coded-tail.ts";
import type { Words } from "../wire/field.ts";
import { Decoder } from "../wire/range-coder.ts";
import { StringReceiver } from "../wire/string-table.ts";
import type { ByteMeter } from "./byte-meter.ts";
import { AGE, BASELINE_TICKS, type Baselines, EntityCoder, FLAG } from "./codec/entity-coder.ts";
import { LessonShelf } from "./codec/lessons.ts";
import { codeNames } from "./codec/name-list.ts";
import type { Pass } from "./codec/row-coder.ts";
import { hashOfView } from "./codec/view-hash.ts";
import { AGE_ORDER } from "./delta-sender.ts";
import { StateHistory } from "./state-history.ts";
import { TouchLog } from "./touch-log.ts";

const NO_NAMES: readonly number[] = [];
const NO_SLOT = -1;

const decoder = new Decoder({ noun: "a snapshot", error: (cause) => new WireError(cause) });

/** Reads what a `DeltaSender` wrote. */
export class SnapshotReceiver {
  /** Snapshots that decoded to something other than the host's hash. */
  desyncs = 0;
  /** Set it to learn where the bits go. */
  meter: ByteMeter | undefined;
  private readonly history: StateHistory;
  private readonly nothing: State;
  private readonly entities: EntityCoder;
  /** The presence bits of the components that hold text, or that are not sent. */
  private readonly fussy: Int32Array;
  private readonly shelf = new LessonShelf();
  private readonly touches = new TouchLog();
  private readonly strings = new StringReceiver();
  /** In a filtered game, by handle. */
  private readonly slots = new Map<number, number>();

  constructor(schema: Schema) {
    this.history = new StateHistory(schema);
    this.nothing = State.empty(schema);
    this.entities = EntityCoder.of(schema);
    this.fussy = schema.maskOf(
      (index) => !schema.replicated[index] || schema.components[index]?.layout.hasText === true,
    );
  }

  /** The host's state as last heard. It is good until the next `read`. */
  get newest(): State | undefined {
    return this.history.newest;
  }

  /** `target` must be empty, or as this left it. */
  copyNewestTo(target: State<Words>): void {
    this.touches.catchUp(target, this.newest ?? this.nothing);
  }

  /** Returns the state at `tick`, or undefined when a newer one has been read already. */
  read(reader: BitReader, tick: number): State | undefined {
    const { history, newest, entities, shelf, touches, meter } = this;
    if (newest && tick < newest.tick) return undefined;
    const { bitsLeft } = reader;
    const newer = this.baseline(tick, reader.unsigned(AGE_ORDER));
    // A tick comes twice only as a full state, which fills in whatever the first had no room for.
    if (newer && tick === newest?.tick) return undefined;
    const learnt = newer && reader.flag() ? (shelf.at(newer.tick) ?? missing(newer.tick)) : undefined;
    const lessons = entities.begin(learnt);
    const pass = this.open(reader, lessons.odds, tick);
    const usual = { newer, older: newer && this.baseline(newer.tick, entities.age(pass, AGE.usual, 0)) };
    const mixed = entities.flag(pass, FLAG.mixed, false);
    codeNames(decoder, pass.odds, learnt?.listed ?? NO_NAMES, NO_NAMES, 0, lessons.listed);

    // An entity that is not listed has not changed since a state we hold, so the newest has it right.
    const state = history.spare();
    if (newer) this.copyNewestTo(state);
    else {
      state.copyFrom(this.nothing);
      this.slots.clear();
    }
    state.tick = tick;
    const isLogged = touches.begin(state, lessons.listed.length, !newer);
    for (const listed of lessons.listed) {
      const slot = this.readEntity(pass, state, listed >> 1, listed & 1, usual);
      if (isLogged && slot !== NO_SLOT) touches.touch(slot, tick);
    }
    if (entities.flag(pass, FLAG.hashed, false) && (decoder.bits(32, 0) | 0) !== hashOfView(state))
      this.desyncs++;
    meter?.addSnapshot(bitsLeft);

    history.keep(state);
    const oldestInUse = mixed ? undefined : (usual.older ?? usual.newer);
    history.dropBefore(oldestInUse?.tick ?? tick - BASELINE_TICKS);
    shelf.keep(tick, lessons);
    shelf.dropBefore(newer?.tick ?? tick - BASELINE_TICKS);
    lessons.release();
    return state;
  }

  /** Reads the strings, and starts on the coded part. */
  private open(reader: BitReader, odds: Pass["odds"], tick: number): Pass {
    const { meter } = this;
    const { components } = this.nothing.schema;
    const texts: string[] = [];
    while (reader.flag()) texts.push(this.strings.read(reader));
    texts.reverse();
    readTail(reader, decoder);
    return {
      coder: decoder,
      odds,
      tick,
      text: () => texts.pop() ?? decoder.refuse("a snapshot has too few strings"),
      onRow: meter && ((component, bits) => meter.addRow(components[component], bits)),
      onMiss: meter && ((component, lane, bits) => meter.addLane(components[component], lane, bits)),
    };
  }

  /** Returns the slot that it replaced, if any. */
  private readEntity(pass: Pass, state: State, name: number, again: number, usual: Baselines): number {
    const { entities, slots } = this;
    const { filtered } = state.schema;
    let slot = filtered ? (slots.get(name) ?? NO_SLOT) : name;
    let from = usual;
    let reshaped = false;
    if (entities.flag(pass, FLAG.unusual + again, false)) {
      if (entities.flag(pass, FLAG.absent + again, false)) {
        // The snapshot that first named it may have been lost.
        slots.delete(name);
        if (slot === NO_SLOT || !state.isAlive(slot)) return NO_SLOT;
        state.clearSlot(slot);
        return slot;
      }
      const hasOwn = entities.flag(pass, FLAG.ownBaselines, false);
      if (hasOwn) {
        const newer = this.baseline(state.tick, entities.age(pass, AGE.own, 0));
        from = { newer, older: newer && this.baseline(newer.tick, entities.age(pass, AGE.own, 0)) };
      }
      if (!from.newer && filtered) {
        slot = entities.slot(pass, 0);
        slots.set(name, slot);
      }
      reshaped = !hasOwn || !from.newer || entities.flag(pass, FLAG.reshaped, false);
    }
    if (slot === NO_SLOT || slot >= MAX_SLOTS) throw new WireError(`handle ${name} stands for no slot`);
    this.readShape(pass, state, slot, from.newer, reshaped);
    entities.values(pass, state, slot, from, CLEARANCE.owner);
    return slot;
  }

  /** Gives a slot its meta words, and readies a row for each of its components. */
  private readShape(
    pass: Pass,
    state: State,
    slot: number,
    newer: State | undefined,
    reshaped: boolean,
  ): void {
    const { schema } = state;
    const at = state.reach(slot);
    if (reshaped || !newer || state.meta.differingLane(slot, newer.meta) >= 0) {
      state.clearSlot(slot);
      if (reshaped) state.meta.words.set(this.entities.shape(pass, state, slot, newer, CLEARANCE.owner), at);
      else if (newer) state.meta.copyRow(slot, newer.meta);
    } else if (state.isAlive(slot) && this.isPlain(state, at)) return;
    if (!state.isAlive(slot)) throw new WireError("a listed entity was never born");
    for (let index = state.nextComponent(slot, 0); index >= 0; index = state.nextComponent(slot, index + 1)) {
      const layout = schema.components[index]?.layout;
      const table = state.table(index);
      const start = table.reach(slot);
      if (!schema.replicated[index]) layout?.write(table, start, {});
      else if (layout?.hasText && newer?.has(slot, index)) table.copyRow(slot, newer.table(index));
    }
  }

  /** Whether reading its values fills all of an entity's rows. `at` is where its meta words start. */
  private isPlain({ meta }: State, at: number): boolean {
    const { fussy } = this;
    for (let word: number = META.masks; word < fussy.length; word++)
      if (((meta.words[at + word] ?? 0) & (fussy[word] ?? 0)) !== 0) return false;
    return true;
  }

  private baseline(after: number, age: number): State | undefined {
    if (age === 0) return undefined;
    return this.history.at(after - age) ?? missing(after - age);
  }
}

function missing(tick: number): never {
  throw new WireError(`a snapshot builds on tick ${tick}, which was never received`);
}

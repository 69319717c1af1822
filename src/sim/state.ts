import type { Words } from "../wire/field.ts";
import { finishHash, mix } from "../wire/hash.ts";
import { type Entity, entityAt, NO_ENTITY } from "./entity.ts";
import { CLEARANCE, MASK_BITS, META, type Schema } from "./schema.ts";
import { Table } from "./table.ts";

/** `shared` is what clients get; `all` adds the values that stay on one machine. */
export type Scope = "shared" | "all";

/** Everything that a world is at one tick. Saving and restoring are `copyFrom`. */
export class State<W extends Words = Int32Array> {
  readonly schema: Schema;
  readonly meta: Table<W>;
  readonly tables: readonly Table<W>[];
  tick = 0;
  /** No entity has ever had this slot or a higher one. */
  slotCount = 0;

  constructor(schema: Schema, allocate: (length: number) => W) {
    this.schema = schema;
    this.meta = new Table(schema.metaLanes.length, allocate);
    this.tables = schema.components.map(({ layout }) => new Table(layout.lanes.length, allocate));
  }

  static empty(schema: Schema): State {
    return new State(schema, (length) => new Int32Array(length));
  }

  /** A state that can lie between two ticks. */
  static fractional(schema: Schema): State<Float64Array> {
    return new State(schema, (length) => new Float64Array(length));
  }

  table(component: number): Table<W> {
    const table = this.tables[component];
    if (table === undefined) throw new RangeError(`there is no component ${component}`);
    return table;
  }

  metaOf(slot: number, word: number): number {
    return this.meta.words[slot * this.meta.stride + word] ?? 0;
  }

  setMeta(slot: number, word: number, value: number): void {
    const at = this.reach(slot);
    this.meta.words[at + word] = value;
  }

  /** Makes room for an entity in `slot`, and returns where its meta row starts. */
  reach(slot: number): number {
    if (slot >= this.slotCount) this.slotCount = slot + 1;
    return this.meta.reach(slot);
  }

  isAlive(slot: number): boolean {
    return this.metaOf(slot, META.born) !== 0;
  }

  bornTick(slot: number): number {
    return this.metaOf(slot, META.born) - 1;
  }

  entityIn(slot: number): Entity {
    return this.isAlive(slot) ? entityAt(slot, this.bornTick(slot)) : NO_ENTITY;
  }

  /**
   * Names an entity by its tick of birth, its first owner and its turn among their spawns in that tick.
   * A predicted spawn has the same key as the host's, even when unforeseen spawns gave it another slot.
   */
  keyOf(slot: number): number {
    return (this.metaOf(slot, META.born) % 0x400000) * 0x80000000 + this.metaOf(slot, META.ordinal);
  }

  /** The slot of the entity with this key, or −1. It looks in `likelySlot` first. */
  slotWithKey(key: number, likelySlot: number): number {
    if (this.keyOf(likelySlot) === key) return likelySlot;
    for (let slot = 0; slot < this.slotCount; slot++) if (this.keyOf(slot) === key) return slot;
    return -1;
  }

  has(slot: number, component: number): boolean {
    const mask = this.metaOf(slot, META.masks + ((component / MASK_BITS) | 0));
    return (mask & (1 << (component % MASK_BITS))) !== 0;
  }

  setPresence(slot: number, component: number, present: boolean): void {
    const word = META.masks + ((component / MASK_BITS) | 0);
    const bit = 1 << (component % MASK_BITS);
    const mask = this.metaOf(slot, word);
    this.setMeta(slot, word, present ? mask | bit : mask & ~bit);
  }

  /** The first component from `from` on that a slot has, or −1. */
  nextComponent(slot: number, from: number): number {
    for (let index = from; index < this.tables.length; ) {
      const shift = index % MASK_BITS;
      const rest = this.metaOf(slot, META.masks + (index - shift) / MASK_BITS) >> shift;
      if (rest !== 0) return index + 31 - Math.clz32(rest & -rest);
      index += MASK_BITS - shift;
    }
    return -1;
  }

  clearSlot(slot: number): void {
    for (let index = this.nextComponent(slot, 0); index >= 0; index = this.nextComponent(slot, index + 1)) {
      this.table(index).clearRow(slot);
    }
    this.meta.clearRow(slot);
  }

  copyFrom(source: State<Words>): void {
    this.tick = source.tick;
    this.slotCount = source.slotCount;
    this.meta.copyFrom(source.meta);
    for (let index = 0; index < this.tables.length; index++) this.table(index).copyFrom(source.table(index));
  }

  copySlot(slot: number, source: State<Words>, from: number): void {
    this.reach(slot);
    if (this.meta.differingLane(slot, source.meta, from) >= 0) {
      this.clearSlot(slot);
      this.meta.copyRow(slot, source.meta, from);
    }
    for (let index = this.nextComponent(slot, 0); index >= 0; index = this.nextComponent(slot, index + 1)) {
      this.table(index).copyRow(slot, source.table(index), from);
    }
  }

  /** A meta word as a client with that clearance is told it. */
  veiledMeta(slot: number, word: number, clearance: number): number {
    return this.metaOf(slot, word) & (this.schema.veils[clearance]?.[word] ?? 0);
  }

  /** Whether a client with that clearance is told the same meta words of a slot in both states. */
  sameMeta(slot: number, other: State<Words>, clearance: number): boolean {
    const { words, stride } = this.meta;
    const others = other.meta.words;
    const veil = this.schema.veils[clearance];
    for (let word = 0, at = slot * stride; word < stride; word++, at++) {
      const differing = (words[at] ?? 0) ^ (others[at] ?? 0);
      if (differing !== 0 && (differing & (veil?.[word] ?? 0)) !== 0) return false;
    }
    return true;
  }

  sameSlot(slot: number, other: State<Words>, scope: Scope): boolean {
    if (this.meta.differingLane(slot, other.meta) >= 0) return false;
    for (let index = this.nextComponent(slot, 0); index >= 0; index = this.nextComponent(slot, index + 1)) {
      if (scope === "shared" && !this.schema.replicated[index]) continue;
      if (this.table(index).differingLane(slot, other.table(index)) >= 0) return false;
    }
    return true;
  }

  /** The first slot that differs from another state's, or −1. */
  differingSlot(other: State<Words>, scope: Scope): number {
    const slotCount = Math.max(this.slotCount, other.slotCount);
    for (let slot = 0; slot < slotCount; slot++) if (!this.sameSlot(slot, other, scope)) return slot;
    return -1;
  }

  hash(scope: Scope): number {
    let hash = this.tick;
    for (let slot = 0; slot < this.slotCount; slot++)
      if (this.isAlive(slot)) hash = this.mixSlot(hash, slot, scope);
    return finishHash(hash);
  }

  /** One entity's part of a hash: all of it, or as much as a clearance shows. */
  mixSlot(start: number, slot: number, scope: Scope, clearance: number = CLEARANCE.owner): number {
    let hash = mix(start, slot);
    for (let word = 0; word < this.meta.stride; word++)
      hash = mix(hash, this.veiledMeta(slot, word, clearance));
    for (let index = this.nextComponent(slot, 0); index >= 0; index = this.nextComponent(slot, index + 1)) {
      if (scope === "all" || this.schema.tells(index, clearance))
        hash = mixRow(hash, this.table(index), slot);
    }
    return hash;
  }
}

function mixRow(start: number, { words, stride }: Table<Words>, slot: number): number {
  let hash = start;
  for (let at = slot * stride; at < (slot + 1) * stride; at++) hash = mix(hash, words[at] ?? 0);
  return hash;
}

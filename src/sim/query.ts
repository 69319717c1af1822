import type { Words } from "../wire/field.ts";
import { type Entity, slotOf } from "./entity.ts";
import { MASK_BITS, META } from "./schema.ts";
import type { State } from "./state.ts";

/** An entity, and then the live values of each component that was asked for. */
export type Row = [Entity, ...unknown[]];

/** One list of components in one world. It keeps a row for each slot, so that it allocates nothing per entity. */
export class Query {
  readonly indexes: readonly number[];
  private readonly state: State<Words>;
  private readonly valuesOf: (slot: number, index: number) => unknown;
  /** The presence bits that an entity needs, in each of its mask words. */
  private readonly masks: number[] = [];
  private readonly rows: Row[] = [];
  private readonly unwanted: number;

  /** It leaves out entities with the component `unwanted`, unless that is −1 or among `indexes`. */
  constructor(
    state: State<Words>,
    indexes: readonly number[],
    valuesOf: Query["valuesOf"],
    unwanted: number,
  ) {
    this.unwanted = indexes.includes(unwanted) ? -1 : unwanted;
    this.state = state;
    this.indexes = indexes;
    this.valuesOf = valuesOf;
    for (const index of indexes) {
      const word = Math.floor(index / MASK_BITS);
      while (this.masks.length <= word) this.masks.push(0);
      this.masks[word] = (this.masks[word] ?? 0) | (1 << (index % MASK_BITS));
    }
  }

  admits(slot: number): boolean {
    const { masks } = this;
    const { words, stride } = this.state.meta;
    for (let word = 0; word < masks.length; word++) {
      const mask = masks[word] ?? 0;
      if (((words[slot * stride + META.masks + word] ?? 0) & mask) !== mask) return false;
    }
    return this.unwanted < 0 || !this.state.has(slot, this.unwanted);
  }

  /** The entities that it admits now. Going through them skips those that it no longer does by then. */
  run(): Iterable<Row> {
    const { state } = this;
    const found: Row[] = [];
    // The last mask is never empty, and turns most slots away: a game with many seats has many that are vacant.
    const { words, stride } = state.meta;
    const mask = this.masks.at(-1) ?? 0;
    const { slotCount } = state;
    for (let slot = 0, at = META.masks + this.masks.length - 1; slot < slotCount; slot++, at += stride) {
      if (((words[at] ?? 0) & mask) !== mask || !this.admits(slot)) continue;
      const row = this.rows[slot] ?? this.makeRow(slot);
      row[0] = state.entityIn(slot);
      found.push(row);
    }
    return new Survivors(this, found);
  }

  private makeRow(slot: number): Row {
    const row: Row = [0, ...this.indexes.map((index) => this.valuesOf(slot, index))];
    this.rows[slot] = row;
    return row;
  }
}

/** A class and not a generator, which would cost several times as much in every system's loop. */
class Survivors implements IterableIterator<Row> {
  private readonly query: Query;
  private readonly found: readonly Row[];
  private position = 0;

  constructor(query: Query, found: readonly Row[]) {
    this.query = query;
    this.found = found;
  }

  [Symbol.iterator](): Survivors {
    return new Survivors(this.query, this.found);
  }

  next(): IteratorResult<Row> {
    while (this.position < this.found.length) {
      const row = this.found[this.position++];
      if (row && this.query.admits(slotOf(row[0]))) return { done: false, value: row };
    }
    return { done: true, value: undefined };
  }
}

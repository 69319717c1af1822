import { META } from "../../sim/schema.ts";
import type { State } from "../../sim/state.ts";
import { type Coder, type Model, NUMBER_SLOTS } from "../../wire/range-coder.ts";
import { type Row, RowCoder } from "./row-coder.ts";
import type { StoredSchema } from "./stored-schema.ts";

/** The most words that the entities of one stretch may take, with what it costs to keep each row. */
export const MOST_WORDS = 1 << 21;
const MOST_SLOTS = 0x10000;

/** What one slot of a stored world holds. The tick of birth, the seat and the slot are plus one: 0 is none. */
export interface StoredEntity {
  born: number;
  ordinal: number;
  owner: number;
  parent: number;
  teleports: number;
  /** Ascending indexes into the stored schema. */
  readonly components: number[];
  /** By the same indexes. It keeps rows that are no longer in use. */
  readonly rows: (Row | undefined)[];
}

const FLAG = { hash: 0, reborn: 1, head: 2 } as const;
const NUMBER = { gap: 1, slots: 2, age: 3, ordinal: 4, owner: 5, parent: 6, teleports: 7, first: 8, next: 9 };
const at = (number: number): number => number * NUMBER_SLOTS;

function isSameHead(entity: StoredEntity, state: State, slot: number): boolean {
  if (entity.born !== state.metaOf(slot, META.born)) return false;
  if (entity.born === 0) return true;
  let index = state.nextComponent(slot, 0);
  for (const component of entity.components) {
    if (component !== index) return false;
    index = state.nextComponent(slot, index + 1);
  }
  return (
    index < 0 &&
    entity.ordinal === state.metaOf(slot, META.ordinal) &&
    entity.owner === state.metaOf(slot, META.owner) &&
    entity.parent === state.metaOf(slot, META.parent) &&
    entity.teleports === state.metaOf(slot, META.teleports)
  );
}

/**
 * Writes or reads the states of one stretch, each against the one before. It starts from an empty world, so
 * the first is a keyframe. After `code` it holds that frame.
 */
export class FrameCoder {
  tick = 0;
  /** Of the host's whole state, in the frames that have one. */
  hash: number | undefined;
  /** By slot. */
  readonly entities: StoredEntity[] = [];
  private readonly coder: Coder;
  private readonly schema: StoredSchema;
  private readonly model: Model = new Uint16Array(at(NUMBER.next + 1));
  private readonly rowCoders: (RowCoder | undefined)[] = [];
  private frame = 0;
  private words = 0;

  constructor(coder: Coder, schema: StoredSchema) {
    this.coder = coder;
    this.schema = schema;
  }

  /** Writes `state`, or with none reads the next frame. */
  code(state?: State, hash?: number): void {
    const { coder, model, entities } = this;
    this.frame++;
    this.tick += coder.unsigned(model, at(NUMBER.gap), (state?.tick ?? 0) - this.tick);
    this.hash = coder.flag(model, FLAG.hash, hash !== undefined) ? coder.bits(32, hash ?? 0) : undefined;
    const known = entities.length;
    const more = Math.max(0, (state?.slotCount ?? 0) - known);
    const count = known + coder.atMost(MOST_SLOTS - known, "a slot", model, at(NUMBER.slots), more);
    while (entities.length < count) {
      entities.push({ born: 0, ordinal: 0, owner: 0, parent: 0, teleports: 0, components: [], rows: [] });
    }
    for (let slot = 0; slot < count; slot++) {
      const entity = entities[slot];
      if (!entity) continue;
      const context = FLAG.head + (this.frame === 1 ? 2 : entity.born === 0 ? 1 : 0);
      const differs = state !== undefined && !isSameHead(entity, state, slot);
      if (coder.flag(model, context, differs)) this.codeHead(entity, slot, state);
      for (const index of entity.components) {
        const rows = this.rowCoders[index] ?? this.startRows(index);
        const row = entity.rows[index] ?? this.addRow(entity, index, rows);
        rows.code(row, this.frame, this.tick, state?.table(index), slot);
      }
    }
  }

  private codeHead(entity: StoredEntity, slot: number, state: State | undefined): void {
    const { coder, model, schema, tick } = this;
    const { components } = entity;
    const born = state?.metaOf(slot, META.born) ?? 0;
    const ordinal = state?.metaOf(slot, META.ordinal) ?? 0;
    components.length = 0;
    if (entity.born === 0 || coder.flag(model, FLAG.reborn, born !== entity.born)) {
      const age = coder.atMost(tick + 1, "an age", model, at(NUMBER.age), born && tick + 2 - born);
      entity.born = age && tick + 2 - age;
      for (const row of entity.rows) if (row) row.codedIn = -1;
      if (age === 0) return;
    }
    const meta = (name: "owner" | "parent" | "teleports", limit: number): number =>
      coder.atMost(limit, name, model, at(NUMBER[name]), state?.metaOf(slot, META[name]) ?? 0);
    entity.ordinal = coder.atMost(0x7fffffff, "an ordinal", model, at(NUMBER.ordinal), ordinal);
    entity.owner = meta("owner", schema.seatCount);
    entity.parent = meta("parent", MOST_SLOTS);
    entity.teleports = meta("teleports", 7);
    // Each component is its distance from the one before, and 0 ends the list.
    for (let last = -1; ; components.push(last)) {
      const next = state?.nextComponent(slot, last + 1) ?? -1;
      const most = schema.components.length - 1 - last;
      const number = at(last < 0 ? NUMBER.first : NUMBER.next);
      const distance = coder.atMost(most, "a component", model, number, next < 0 ? 0 : next - last);
      if (distance === 0) return;
      last += distance;
    }
  }

  private startRows(index: number): RowCoder {
    const rows = new RowCoder(this.coder, this.schema.components[index]?.fields ?? []);
    this.rowCoders[index] = rows;
    return rows;
  }

  private addRow(entity: StoredEntity, index: number, rows: RowCoder): Row {
    this.words += rows.size + 16 + Math.max(0, index - entity.rows.length);
    if (this.words > MOST_WORDS) this.coder.refuse(`a world has more than ${MOST_WORDS} words`);
    const row = rows.newRow();
    entity.rows[index] = row;
    return row;
  }
}

/** Entities on their way from one zone's world to another's. Slots differ between worlds, so parcels name entities by key. */
import { isReference, slotOf } from "./entity.ts";
import { Mirrored } from "./marks.ts";
import { META, slotOfSeat } from "./schema.ts";
import type { State } from "./state.ts";
import type { World } from "./world.ts";

interface PackedRow {
  readonly component: number;
  /** The first word of an `entity()` field holds a key instead, or 0. */
  readonly words: readonly number[];
  readonly texts?: readonly string[];
}

/** One entity, as plain JSON. */
export interface Parcel {
  readonly key: number;
  readonly born: number;
  readonly ordinal: number;
  readonly owner: number;
  readonly teleports: number;
  readonly parentKey: number;
  readonly isPlayer: boolean;
  readonly rows: readonly PackedRow[];
}

/** All that passes one zone's borders before a tick. */
export interface Crossings {
  /** The keys of entities that another zone runs from now on. */
  readonly leaving: number[];
  /** Those that this one runs from now on. */
  readonly arrivals: Parcel[];
  /** Every entity that it mirrors. Those that it did before, and that are not here, are gone. */
  readonly mirrors: Parcel[];
}

function packRow(state: State, slot: number, component: number): PackedRow {
  const { words, texts, stride } = state.table(component);
  const layout = state.schema.components[component]?.layout;
  const at = slot * stride;
  // `Array.from` costs several times as much, and every mirrored row is packed in every tick.
  const row = new Array<number>(stride);
  for (let lane = 0; lane < stride; lane++) row[lane] = words[at + lane] ?? 0;
  for (let lane = 0; lane < stride; lane++) {
    if (!isReference(layout?.lanes[lane])) continue;
    const entity = ((row[lane + 1] ?? 0) << 16) | (row[lane] ?? 0);
    row[lane] = entity !== 0 && state.entityIn(slotOf(entity)) === entity ? state.keyOf(slotOf(entity)) : 0;
    row[lane + 1] = 0;
  }
  if (!layout?.hasText) return { component, words: row };
  return { component, words: row, texts: row.map((_, lane) => texts[at + lane] ?? "") };
}

export function pack(state: State, slot: number): Parcel {
  const rows: PackedRow[] = [];
  for (let index = state.nextComponent(slot, 0); index >= 0; index = state.nextComponent(slot, index + 1))
    rows.push(packRow(state, slot, index));
  const parent = state.metaOf(slot, META.parent);
  return {
    key: state.keyOf(slot),
    born: state.metaOf(slot, META.born),
    ordinal: state.metaOf(slot, META.ordinal),
    owner: state.metaOf(slot, META.owner),
    teleports: state.metaOf(slot, META.teleports),
    parentKey: parent === 0 ? 0 : state.keyOf(parent - 1),
    isPlayer: slot < slotOfSeat(state.schema.seatCount),
    rows,
  };
}

function unpackRow(state: State, slot: number, row: PackedRow, slots: ReadonlyMap<number, number>): void {
  const table = state.table(row.component);
  const lanes = state.schema.components[row.component]?.layout.lanes ?? [];
  const at = table.reach(slot);
  state.setPresence(slot, row.component, true);
  for (let lane = 0; lane < table.stride; lane++) {
    const word = row.words[lane] ?? 0;
    if (row.texts) table.texts[at + lane] = row.texts[lane] ?? "";
    if (!isReference(lanes[lane])) table.words[at + lane] = word;
    else {
      const target = slots.get(word);
      table.words[at + lane] = target ?? 0;
      table.words[at + ++lane] = target === undefined ? 0 : state.entityIn(target) >> 16;
    }
  }
}

/** An entity that the world already has, as its own or mirrored, keeps its slot: so views see it go on. */
export function applyCrossings(world: World, state: State, { leaving, arrivals, mirrors }: Crossings): void {
  const mirrored = state.schema.indexOf(Mirrored);
  const parcels = [...arrivals, ...mirrors];
  const coming = new Set(parcels.map(({ key }) => key));
  const slots = new Map<number, number>();
  for (let slot = 0; slot < state.slotCount; slot++) {
    const key = state.keyOf(slot);
    const isForeign = state.has(slot, mirrored) || leaving.includes(key);
    if (isForeign && !coming.has(key)) world.vacate(state.entityIn(slot));
  }
  for (let slot = 0; slot < state.slotCount; slot++)
    if (state.isAlive(slot)) slots.set(state.keyOf(slot), slot);

  const placed = parcels.map((parcel) => {
    const slot = parcel.isPlayer ? slotOfSeat(parcel.owner - 1) : (slots.get(parcel.key) ?? world.freeSlot());
    state.clearSlot(slot);
    for (const word of ["born", "ordinal", "owner", "teleports"] as const)
      state.setMeta(slot, META[word], parcel[word]);
    slots.set(parcel.key, slot);
    return { parcel, slot };
  });
  for (const [index, { parcel, slot }] of placed.entries()) {
    state.setMeta(slot, META.parent, (slots.get(parcel.parentKey) ?? -1) + 1);
    for (const row of parcel.rows) unpackRow(state, slot, row, slots);
    state.setPresence(slot, mirrored, index >= arrivals.length);
  }
}

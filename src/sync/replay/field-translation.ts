/** Turns a stored value into one of today's field, whatever has changed between them. */
import { NO_ENTITY } from "../../sim/entity.ts";
import type { Field, Fields, Store } from "../../wire/field.ts";
import { Layout } from "../../wire/layout.ts";
import type { Quaternion } from "../../wire/rotation.ts";
import type { Row } from "./row-coder.ts";
import { placed, type StoredField, type StoredFields, sizeOf } from "./stored-schema.ts";

/** Writes the value at `from` in a stored row to `at` in a store that holds zeros there. */
export type Copy = (row: Row, from: number, store: Store, at: number) => void;

export interface Surroundings {
  /** Where a stored slot is today, or −1. */
  slotToday(slot: number): number;
  /** Hears of a name that was met and no longer exists. */
  noteGone(name: string): void;
}

function rotationIn({ words }: Row, at: number, bits: number): Quaternion {
  const scale = ((1 << (bits - 1)) - 1) * Math.SQRT2;
  const parts = [1, 2, 3].map((offset) => (words[at + offset] ?? 0) / scale);
  const largest = Math.sqrt(Math.max(0, 1 - parts.reduce((sum, part) => sum + part * part, 0)));
  parts.splice((words[at] ?? 0) & 3, 0, largest);
  const [w = 1, x = 0, y = 0, z = 0] = parts;
  return { x, y, z, w };
}

/** The name that a string or a `oneOf` holds. */
export function nameIn(field: StoredField, row: Row, at: number): string {
  return (field.kind === "oneOf" ? field.names[row.words[at] ?? 0] : row.texts[at]) ?? "";
}

/** How many of a field's words make one of its value, if that is a number of some sort. */
function perUnitOf(field: StoredField): number | undefined {
  if (field.kind === "number") return field.perUnit;
  if (field.kind === "angle") return (1 << field.bits) / (2 * Math.PI);
  return field.kind === "bool" ? 1 : undefined;
}

function copyField(stored: StoredField | undefined, field: Field<unknown>, around: Surroundings): Copy {
  const { shape } = field;
  const writing =
    (read: (row: Row, from: number) => unknown): Copy =>
    (row, from, store, at) =>
      field.write(store, at, read(row, from), "");
  const perUnit = stored && perUnitOf(stored);
  const isName = stored?.kind === "string" || stored?.kind === "oneOf";

  if (perUnit && (shape.kind === "number" || shape.kind === "angle")) {
    return writing(({ words }, from) => (words[from] ?? 0) / perUnit);
  }
  if (perUnit && shape.kind === "bool") return writing(({ words }, from) => words[from] !== 0);
  if (isName && shape.kind === "string") return writing((row, from) => nameIn(stored, row, from));
  if (isName && shape.kind === "oneOf") {
    const names = new Set(shape.names);
    return writing((row, from) => {
      const name = nameIn(stored, row, from);
      if (names.has(name)) return name;
      around.noteGone(name);
      return field.initial;
    });
  }
  if (stored?.kind === "entity" && shape.kind === "entity") {
    return writing(({ words }, from) => {
      const slot = around.slotToday(words[from] ?? 0);
      return slot < 0 ? NO_ENTITY : ((words[from + 1] ?? 0) << 16) | slot;
    });
  }
  if (stored?.kind === "quaternion" && shape.kind === "quaternion") {
    if (stored.bits !== shape.bits) return writing((row, from) => rotationIn(row, from, stored.bits));
    // Packing it again might leave out another of two equal parts.
    return ({ words }, from, store, at) => {
      for (const [lane, { min, max }] of field.lanes.entries()) {
        store.words[at + lane] = Math.max(min, Math.min(max, words[from + lane] ?? 0));
      }
    };
  }
  if (stored?.kind === "struct" && shape.kind === "struct") {
    return copyFields(stored.fields, shape.fields, around);
  }
  if (stored?.kind === "array" && shape.kind === "array") {
    const copyItem = copyField(stored.item, shape.item, around);
    const storedSize = sizeOf(stored.item);
    const size = shape.item.lanes.length;
    return (row, from, store, at) => {
      const length = Math.max(0, Math.min(row.words[from] ?? 0, stored.maxLength, shape.maxLength));
      store.words[at] = length;
      for (let index = 0; index < length; index++) {
        copyItem(row, from + 1 + index * storedSize, store, at + 1 + index * size);
      }
    };
  }
  return writing(() => field.initial);
}

/** Matches fields by name. One that was not stored, or as something else altogether, takes its initial value. */
export function copyFields(stored: StoredFields, fields: Fields, around: Surroundings): Copy {
  const sources = placed(stored);
  const members = new Layout("", fields).members.map(({ key, field, offset }) => {
    const source = sources.get(key);
    return { copy: copyField(source?.field, field, around), storedOffset: source?.offset ?? 0, offset };
  });
  return (row, from, store, at) => {
    for (const { copy, storedOffset, offset } of members) copy(row, from + storedOffset, store, at + offset);
  };
}

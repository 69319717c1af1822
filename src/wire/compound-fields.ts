import { type Field, type Fields, refusal, type Values } from "./field.ts";
import { Layout } from "./layout.ts";
import { axis } from "./number-fields.ts";

const LONGEST_ARRAY = 4096;

/** Several fields as one value. It is read as a copy, and changed by assigning a whole new one. */
export function struct<F extends Fields>(fields: F): Field<Readonly<Values<F>>> {
  const layout = new Layout("struct", fields);
  return {
    shape: { kind: "struct", fields },
    lanes: layout.lanes,
    motions: layout.motions,
    initial: Object.freeze(layout.parse({}, "struct")),
    read: (store, at) => layout.read(store, at),
    write: (store, at, value, name) => layout.write(store, at, value, name),
    parse: (value, path) => layout.parse(value, path),
  };
}

/** An input with two axes from −1 to 1. Right and up are positive. */
export function stick(): Field<{ readonly x: number; readonly y: number }> {
  return struct({ x: axis(), y: axis() });
}

/** Up to `maxLength` items. It is read as a copy, and changed by assigning a whole new one. */
export function array<T>(item: Field<T>, maxLength: number): Field<readonly T[]> {
  if (!Number.isInteger(maxLength) || maxLength < 1 || maxLength > LONGEST_ARRAY) {
    throw new Error(`array(item, ${maxLength}) needs a length from 1 to ${LONGEST_ARRAY}`);
  }
  const size = item.lanes.length;
  return {
    shape: { kind: "array", item, maxLength },
    lanes: [
      { min: 0, max: maxLength, change: "steps" },
      ...Array.from({ length: maxLength }, () => item.lanes).flat(),
    ],
    // Items shift as an array changes, so there is no telling which one to blend with.
    motions: [],
    initial: Object.freeze([]),
    read(store, at) {
      const items: T[] = [];
      const length = store.words[at] ?? 0;
      for (let index = 0; index < length; index++) items.push(item.read(store, at + 1 + index * size));
      return items;
    },
    write(store, at, items, name) {
      if (items.length > maxLength) store.misfit(name, `${items.length} items`);
      const length = Math.min(items.length, maxLength);
      store.words[at] = length;
      for (let index = 0; index < length; index++) {
        item.write(store, at + 1 + index * size, items[index] ?? item.initial, name);
      }
      store.words.fill(0, at + 1 + length * size, at + 1 + maxLength * size);
    },
    parse(value, path) {
      if (!Array.isArray(value) || value.length > maxLength) {
        throw refusal(path, value, `a list of at most ${maxLength} items`);
      }
      return value.map((entry, index) => item.parse(entry, `${path}[${index}]`));
    },
  };
}

import { type Field, refusal } from "./field.ts";
import { suggest } from "./suggest.ts";

/** True or false. */
export function bool(): Field<boolean> {
  return {
    shape: { kind: "bool" },
    lanes: [{ min: 0, max: 1, change: "jumps" }],
    motions: [],
    initial: false,
    read: (store, at) => store.words[at] === 1,
    write(store, at, value) {
      store.words[at] = value ? 1 : 0;
    },
    parse(value, path) {
      if (typeof value === "boolean") return value;
      throw refusal(path, value, "true or false");
    },
  };
}

/** An input that is held or not. */
export function button(): Field<boolean> {
  return bool();
}

/** One of a few names. It starts as the first. */
export function oneOf<const Name extends string>(names: readonly Name[]): Field<Name> {
  const [first] = names;
  const indexes = new Map(names.map((name, index) => [name, index]));
  if (first === undefined || indexes.size !== names.length) {
    throw new Error(`oneOf(${JSON.stringify(names)}) needs at least one name, and each only once`);
  }
  return {
    shape: { kind: "oneOf", names },
    lanes: [{ min: 0, max: names.length - 1, change: "jumps" }],
    motions: [],
    initial: first,
    read: (store, at) => names[store.words[at] ?? 0] ?? first,
    write(store, at, value, name) {
      const index = indexes.get(value);
      if (index === undefined) store.misfit(name, value);
      store.words[at] = index ?? 0;
    },
    parse(value, path) {
      const found = names.find((name) => name === value);
      if (found !== undefined) return found;
      throw new Error(`${path} cannot be ${JSON.stringify(value)}; ${suggest(String(value), names)}`);
    },
  };
}

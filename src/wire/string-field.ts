import { type Field, INT_MAX, INT_MIN, refusal } from "./field.ts";
import { hashText } from "./hash.ts";

/** At three bytes a character, the longest string still leaves room in a datagram. */
const LONGEST = 256;

/** Half of a surrogate pair has no UTF-8 form, so it would not arrive as it was sent. */
const LONE_SURROGATE = /\p{Surrogate}/gu;

/** Text of up to `maxLength` UTF-16 units. It is sent once, and from then on by number. */
export function string(maxLength = 64): Field<string> {
  if (!Number.isInteger(maxLength) || maxLength < 1 || maxLength > LONGEST) {
    throw new Error(`string(${maxLength}) needs a length from 1 to ${LONGEST}`);
  }
  return {
    shape: { kind: "string" },
    lanes: [{ min: INT_MIN, max: INT_MAX, change: "text", maxLength }],
    motions: [],
    initial: "",
    read: (store, at) => (store.words[at] === 0 ? "" : (store.texts[at] ?? "")),
    write(store, at, value, name) {
      const text = String(value).slice(0, maxLength).replace(LONE_SURROGATE, "");
      if (text !== value) store.misfit(name, value);
      store.words[at] = hashText(text);
      store.texts[at] = text;
    },
    parse(value, path) {
      if (typeof value === "string" && value.length <= maxLength) return value;
      throw refusal(path, value, `text of at most ${maxLength} characters`);
    },
  };
}

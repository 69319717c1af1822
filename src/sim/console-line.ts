/** How a line that is typed into the console becomes a name and typed values. */
import type { Field, Fields, Values } from "../wire/field.ts";
import { looseStore } from "../wire/field.ts";
import { Layout } from "../wire/layout.ts";
import { entity } from "./entity.ts";

const SWITCHES: Readonly<Record<string, boolean>> = {
  on: true,
  true: true,
  1: true,
  off: false,
  false: false,
  0: false,
};

const WORD = /"(?:[^"\\]|\\.)*"|\S+/;
const TEXT_OR_BRACKET = /"(?:[^"\\]|\\.)*"|[[\]{}]/g;

/** The start of `text` through the bracket that closes its first, if it starts with one that is closed. */
function bracketed(text: string): string | undefined {
  if (!/^[[{]/.test(text)) return undefined;
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(TEXT_OR_BRACKET)) {
    if (mark === "[" || mark === "{") depth++;
    else if ((mark === "]" || mark === "}") && --depth === 0) return text.slice(0, index + 1);
  }
  return undefined;
}

/** Words are parted by spaces. One in double quotes, brackets or braces may hold spaces. */
export function wordsOf(line: string): string[] {
  const words: string[] = [];
  for (let rest = line.trim(); rest !== ""; ) {
    const word = bracketed(rest) ?? WORD.exec(rest)?.[0] ?? rest;
    words.push(word);
    rest = rest.slice(word.length).trimStart();
  }
  return words;
}

function plainValue({ shape }: Field<unknown>, word: string): unknown {
  if (shape.kind === "bool" && Object.hasOwn(SWITCHES, word)) return SWITCHES[word];
  if (shape.kind === "number" && Number.isFinite(Number(word))) return Number(word);
  if ((shape.kind === "string" || shape.kind === "oneOf") && !word.startsWith('"')) return word;
  try {
    return JSON.parse(word);
  } catch {
    return word;
  }
}

/** A word as the field would hold it. It throws an error that starts with `name` if the field cannot. */
export function parseWord<T>(field: Field<T>, word: string, name: string): T {
  const value = plainValue(field, word);
  const store = looseStore(field.lanes.length);
  // `parse` refuses entities, since a file cannot name one.
  if (field.shape.kind === "entity" && typeof value === "number") entity().write(store, 0, value, name);
  else field.write(store, 0, field.parse(value, name), name);
  return field.read(store, 0);
}

/** One word for each field, in order. Those left out at the end take their initial value. */
export function parseArguments<F extends Fields>(
  name: string,
  fields: F,
  words: readonly string[],
): Values<F> {
  const layout = new Layout(name, fields);
  const { members } = layout;
  if (words.length > members.length)
    throw new Error(`${name} takes ${members.map(({ key }) => key).join(", ") || "nothing"}`);
  const given = members
    .slice(0, words.length)
    .map(({ key, field }, index) => [key, parseWord(field, words[index] ?? "", `${name}: ${key}`)]);
  return layout.read(layout.loose(Object.fromEntries(given)), 0);
}

/** The words that a field takes, where they can be listed. */
export function wordsFor({ shape }: Field<unknown>): readonly string[] {
  return shape.kind === "oneOf" ? shape.names : shape.kind === "bool" ? ["off", "on"] : [];
}

/** A game's state, described by names so that it can be read without the game. */
import type { LoadedGame } from "../../sim/game.ts";
import type { Schema } from "../../sim/schema.ts";
import { type Field, type Fields, holdsTicks } from "../../wire/field.ts";

/**
 * What a word is coded against: the `line` through its last two values, the `last`, the tick that it is `now`,
 * or `none`. A `text` is coded as text.
 */
export type Guess = "line" | "last" | "now" | "none" | "text";

export type StoredField =
  | { readonly kind: "bool" | "string" | "entity" }
  | { readonly kind: "number"; readonly perUnit: number; readonly guess: Exclude<Guess, "text"> }
  | { readonly kind: "angle" | "quaternion"; readonly bits: number }
  | { readonly kind: "oneOf"; readonly names: readonly string[] }
  | { readonly kind: "struct"; readonly fields: StoredFields }
  | { readonly kind: "array"; readonly item: StoredField; readonly maxLength: number };

export type StoredFields = readonly (readonly [name: string, field: StoredField])[];

export interface StoredLegend {
  readonly field: string;
  readonly names: readonly string[];
  readonly where?: readonly [field: string, name: string];
}

export interface StoredComponent {
  readonly name: string;
  readonly fields: StoredFields;
  readonly legends: readonly StoredLegend[];
}

export interface StoredSchema {
  readonly seatCount: number;
  readonly components: readonly StoredComponent[];
}

function describeField({ shape, lanes: [lane] }: Field<unknown>): StoredField {
  if (shape.kind === "struct") return { ...shape, fields: describeFields(shape.fields) };
  if (shape.kind === "array") return { ...shape, item: describeField(shape.item) };
  if (shape.kind !== "number") return shape;
  if (lane && holdsTicks(lane)) return { ...shape, guess: "now" };
  return { ...shape, guess: lane?.change === "glides" ? "line" : lane?.change === "steps" ? "last" : "none" };
}

function describeFields(fields: Fields): StoredFields {
  return Object.entries(fields).map(([name, field]) => [name, describeField(field)]);
}

/** Whether a view can read a component's values: it is sent them, or runs the rules and so has its own. */
export function isRecorded(schema: Schema, component: number): boolean {
  const clientsRunRules = schema.replicated[schema.indexOf(schema.input)] === true;
  if (component === schema.indexOf(schema.lastInput)) return false;
  return clientsRunRules || schema.replicated[component] === true;
}

/** The components for which `hasValues` is false are described with no fields. */
export function describeSchema(
  { game, content }: LoadedGame,
  hasValues: typeof isRecorded = isRecorded,
): StoredSchema {
  const { schema } = game;
  const legends = game.legends?.(content) ?? [];
  return {
    seatCount: schema.seatCount,
    components: schema.components.map((component, index) => ({
      name: component.name,
      fields: hasValues(schema, index) ? describeFields(component.fields) : [],
      legends: legends
        .filter((legend) => legend.component === component)
        .map(({ field, names, where }) => ({ field, names, where })),
    })),
  };
}

/** How many words a field takes. */
export function sizeOf(field: StoredField): number {
  if (field.kind === "struct") return field.fields.reduce((sum, [, member]) => sum + sizeOf(member), 0);
  if (field.kind === "array") return 1 + field.maxLength * sizeOf(field.item);
  return field.kind === "quaternion" ? 4 : field.kind === "entity" ? 2 : 1;
}

/** Each field with the word at which it starts. */
export function placed(fields: StoredFields): Map<string, { field: StoredField; offset: number }> {
  let end = 0;
  return new Map(
    fields.map(([name, field]) => {
      const offset = end;
      end += sizeOf(field);
      return [name, { field, offset }];
    }),
  );
}

/** Something for each word of a field. The items of an array share theirs. */
export function perWord<T>(field: StoredField, make: (guess: Guess) => T): T[] {
  switch (field.kind) {
    case "struct":
      return field.fields.flatMap(([, member]) => perWord(member, make));
    case "array": {
      const item = perWord(field.item, make);
      const items = Array.from({ length: item.length > 0 ? field.maxLength : 0 }, () => item);
      return [make("last"), ...items.flat()];
    }
    case "quaternion":
      return [make("none"), make("line"), make("line"), make("line")];
    case "entity":
      return [make("none"), make("none")];
    case "number":
      return [make(field.guess)];
    default:
      return [make(field.kind === "string" ? "text" : field.kind === "angle" ? "line" : "none")];
  }
}

import { bool, oneOf } from "../wire/choice-fields.ts";
import type { Field } from "../wire/field.ts";
import { int } from "../wire/number-fields.ts";
import { LONGEST_CHOICE } from "../wire/room-limits.ts";
import { string } from "../wire/string-field.ts";
import { type AnyComponent, type Component, component } from "./component.ts";

type Labels = Readonly<Record<string, string>>;
// As a method, it may name the type of its own game's content.
type LabelsFrom = { among(content: unknown): Labels }["among"];

/** One thing that players choose: a name from a list, a whole number, or a switch. */
export type Choice = {
  /** As players see it. */
  readonly label: string;
  /** For a pick that matters to only one kind of player. The other kind has it too, but is not asked. */
  readonly only?: "bots" | "people";
} & (
  | {
      /** Each name with its label, or a function from the game's content to those. */
      readonly among: Labels | LabelsFrom;
      /** The default is the first. */
      readonly initial?: string;
    }
  | { readonly min: number; readonly max: number; readonly step?: number; readonly initial?: number }
  | { readonly initial: boolean }
);

type ChoiceSpec = Readonly<Record<string, Choice>>;

type ValueOf<C> = C extends { among: infer Among }
  ? Among extends (content: never) => unknown
    ? string
    : `${Exclude<keyof Among, symbol>}`
  : C extends { min: number }
    ? number
    : boolean;

type FieldsOf<S extends ChoiceSpec> = { readonly [K in keyof S]: Field<ValueOf<S[K]>> };

/** Choices of any shape. */
export interface AnyChoices extends AnyComponent {
  readonly choices: ChoiceSpec;
}

/** A component whose values players choose before a match. */
export interface Choices<S extends ChoiceSpec = ChoiceSpec> extends Component<FieldsOf<S>> {
  readonly choices: S;
}

/** Menus step through a number's values one by one. */
const MOST_NUMBERS = 1000;

function fieldFor(choice: Choice, path: string): Field<unknown> {
  if ("among" in choice) {
    const { among, initial } = choice;
    const field = typeof among === "function" ? string(LONGEST_CHOICE) : oneOf(Object.keys(among));
    return initial === undefined ? field : { ...field, initial: field.parse(initial, `${path}.initial`) };
  }
  if ("min" in choice) {
    const { min, max, step = 1, initial = min } = choice;
    const field = int(min, max);
    field.parse(initial, `${path}.initial`);
    if (!Number.isInteger(step) || step < 1 || (initial - min) % step !== 0) {
      throw new Error(`${path}.step must be a whole number that leads from min to initial, not ${step}`);
    }
    if ((max - min) / step >= MOST_NUMBERS) {
      throw new Error(`${path} has more than ${MOST_NUMBERS} values; give it a larger step`);
    }
    return { ...field, initial };
  }
  if (typeof choice.initial === "boolean") return { ...bool(), initial: choice.initial };
  throw new Error(`${path} needs among, or min and max, or an initial value of true or false`);
}

/**
 * Declares what players choose before a match. Give it to `defineGame` as `options`, which the room's leader
 * sets and `world.root` has, or as `picks`, which each player sets and `player.entity` has.
 */
export function choices<const S extends ChoiceSpec>(name: string, spec: S): Choices<S> {
  const entries = Object.entries(spec).map(([key, choice]) => [key, fieldFor(choice, `${name}.${key}`)]);
  const fields: FieldsOf<S> = Object.fromEntries(entries);
  return Object.assign(component(name, fields), { choices: spec });
}

import { LONGEST_CHOICE } from "../wire/room-limits.ts";
import { suggest } from "../wire/suggest.ts";
import type { AnyChoices, Choice } from "./choices.ts";
import type { LoadedGame } from "./game.ts";
import type { Random } from "./random.ts";

/** What a choice may be set to. */
export type ChoiceValue = string | number | boolean;

/** Options or picks, by key. */
export type Chosen = Readonly<Record<string, ChoiceValue>>;

/** One choice with every value that it may take, as a menu shows it. */
export interface ChoiceList {
  readonly key: string;
  readonly label: string;
  readonly only?: "bots" | "people";
  readonly values: readonly { readonly value: ChoiceValue; readonly label: string }[];
  readonly initial: ChoiceValue;
}

/** An option or a pick that the game does not have. Its message is fit to show a player. */
export class RefusedChoice extends Error {}

const SWITCH_WORDS = new Map([
  ["1", "true"],
  ["on", "true"],
  ["0", "false"],
  ["off", "false"],
]);

function valuesOf(choice: Choice, content: unknown): ChoiceList["values"] {
  if ("among" in choice) {
    const labels = typeof choice.among === "function" ? choice.among(content) : choice.among;
    return Object.entries(labels).map(([value, label]) => ({ value, label }));
  }
  if ("min" in choice) {
    const { min, max, step = 1 } = choice;
    const numbers = Array.from({ length: Math.floor((max - min) / step) + 1 }, (_, at) => min + at * step);
    return numbers.map((value) => ({ value, label: String(value) }));
  }
  return [
    { value: false, label: "Off" },
    { value: true, label: "On" },
  ];
}

function listOf(key: string, choice: Choice, content: unknown, path: string): ChoiceList {
  const values = valuesOf(choice, content);
  const names = values.map(({ value }) => String(value));
  const initial = choice.initial ?? values[0]?.value;
  if (initial === undefined) throw new Error(`${path} has nothing to choose among`);
  if (!names.includes(String(initial))) {
    throw new Error(`${path}.initial cannot be "${initial}"; ${suggest(String(initial), names)}`);
  }
  const long = names.find((name) => name.length > LONGEST_CHOICE);
  if (long) throw new Error(`${path}: "${long}" is longer than ${LONGEST_CHOICE} characters`);
  return { key, label: choice.label, only: choice.only, values, initial };
}

/** A game's options or picks, filled in from its content. Whatever comes from outside is checked here. */
export class ChoiceForm {
  readonly lists: readonly ChoiceList[];
  readonly defaults: Chosen;
  private readonly noun: string;

  constructor(noun: "option" | "pick", declared: AnyChoices | undefined, content: unknown) {
    this.noun = noun;
    this.lists = Object.entries(declared?.choices ?? {}).map(([key, choice]) =>
      listOf(key, choice, content, `${declared?.name}.${key}`),
    );
    this.defaults = Object.fromEntries(this.lists.map(({ key, initial }) => [key, initial]));
  }

  /** `base` with `given` laid over it. A value may be text, as in an address. It throws a sentence at a bad one. */
  parse(given: Readonly<Record<string, unknown>> = {}, base: Chosen = this.defaults): Chosen {
    const chosen = { ...base };
    for (const [key, value] of Object.entries(given)) {
      if (value !== undefined) chosen[key] = this.parseValue(key, String(value));
    }
    return chosen;
  }

  /** What was chosen under another version of the game, with defaults for all that this one does not offer. */
  salvage(old: Chosen): Chosen {
    return Object.fromEntries(
      this.lists.map(({ key, values, initial }) => [
        key,
        values.find(({ value }) => value === old[key])?.value ?? initial,
      ]),
    );
  }

  /** Any values, all equally likely. */
  draw(random: Random): Chosen {
    return Object.fromEntries(this.lists.map(({ key, values }) => [key, random.pick(values).value]));
  }

  private parseValue(key: string, text: string): ChoiceValue {
    const quoted = (words: string): string => JSON.stringify(words.slice(0, LONGEST_CHOICE));
    const refuse = (words: string): Error => new RefusedChoice(words.endsWith("?") ? words : `${words}.`);
    const list = this.lists.find((each) => each.key === key);
    if (!list) {
      const keys = this.lists.map((each) => each.key);
      throw refuse(`There is no ${this.noun} ${quoted(key)}; ${suggest(key, keys)}`);
    }
    const wanted = (typeof list.initial === "boolean" && SWITCH_WORDS.get(text)) || text;
    const names = list.values.map(({ value }) => String(value));
    const found = list.values[names.indexOf(wanted)];
    if (found) return found.value;
    const step = Number(names[1] ?? 1) - Number(names[0]);
    const advice =
      typeof list.initial === "number"
        ? `it goes from ${names[0]} to ${names.at(-1)}${step > 1 ? ` in steps of ${step}` : ""}`
        : suggest(text, names);
    throw refuse(`The ${this.noun} "${key}" cannot be ${quoted(text)}; ${advice}`);
  }
}

export interface ChoiceForms {
  readonly options: ChoiceForm;
  readonly picks: ChoiceForm;
}

export function choiceForms({ game, content }: LoadedGame): ChoiceForms {
  return {
    options: new ChoiceForm("option", game.options, content),
    picks: new ChoiceForm("pick", game.picks, content),
  };
}

/** Picks for each of `count` seats. A list such as `a,b` is dealt round the seats. */
export function picksBySeat(picks: Readonly<Record<string, string>> = {}, count: number): Chosen[] {
  return Array.from({ length: count }, (_, seat) =>
    Object.fromEntries(
      Object.entries(picks).map(([key, list]) => {
        const values = list.split(",");
        return [key, values[seat % values.length] ?? list];
      }),
    ),
  );
}

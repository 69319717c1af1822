import type { Variable } from "../../sim/console.ts";
import { parseArguments, wordsFor } from "../../sim/console-line.ts";
import type { Fields, Values } from "../../wire/field.ts";

/** What a view adds to the console. These run in the page alone, so anyone may use them. */
export interface ViewConsole {
  /** Returns the variable's live value. */
  variable<T>(name: string, variable: Variable<T>): { readonly value: T };
  /** `fields` are its arguments, in order. What `run` returns is printed. */
  command<F extends Fields>(
    name: string,
    fields: F,
    command: { readonly help: string; run(values: Values<F>): unknown },
  ): void;
}

/** One name that the console knows. */
export interface Entry {
  readonly name: string;
  readonly help: string;
  /** Its arguments, as the list shows them. */
  usage(): string;
  /** What may follow the words that are already there. */
  complete(words: readonly string[]): readonly string[];
  /** It throws the reason if it cannot. What it returns, if anything, is printed. */
  run(words: readonly string[]): unknown;
}

export const shown = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));

export function commandEntry(name: string, fields: Fields, help: string, run: Entry["run"]): Entry {
  const complete = ({ length }: readonly string[]): readonly string[] => {
    const field = Object.values(fields)[length];
    return field ? wordsFor(field) : [];
  };
  return { name, help, run, complete, usage: () => Object.keys(fields).join(" ").toUpperCase() };
}

/** With no value after it, a variable's name prints what it holds. */
export function variableEntry(
  name: string,
  { field, help = "" }: Variable,
  read: () => unknown,
  write: Entry["run"],
): Entry {
  const usage = (): string => `= ${shown(read())}`;
  return {
    ...commandEntry(name, { value: field }, help, (words) =>
      words.length > 0 ? write(words) : `${name} ${usage()}`,
    ),
    usage,
  };
}

/** The console's commands and variables that run in the page. */
export class Entries implements ViewConsole {
  readonly all = new Map<string, Entry>();

  variable<T>(name: string, variable: Variable<T>): { readonly value: T } {
    const live = { value: variable.field.parse(variable.initial, `${name}.initial`) };
    const write = (words: readonly string[]): void => {
      live.value = parseArguments(name, { value: variable.field }, words).value;
    };
    this.add(variableEntry(name, variable, () => live.value, write));
    return live;
  }

  command<F extends Fields>(
    name: string,
    fields: F,
    { help, run }: { readonly help: string; run(values: Values<F>): unknown },
  ): void {
    this.add(commandEntry(name, fields, help, (words) => run(parseArguments(name, fields, words))));
  }

  add(entry: Entry): void {
    this.all.set(entry.name, entry);
  }
}
